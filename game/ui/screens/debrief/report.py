"""The debrief's report says how the battle ended, above the page of whichever tab is open."""

from collections.abc import Callable
from enum import StrEnum

import pygame

from game.engine.bonus_progress import Grade
from game.match.match import Match
from game.match.outcome_text import describe_match_ending
from game.match.victory_keeping import Keeping
from game.render.theme import ENEMY, HIGHLIGHT, SECONDARY, side_colours
from game.text.bonus_text import GRADING
from game.ui.hud.bonus_list import bonus_list
from game.ui.hud.objective_panel import objective_list
from game.ui.shared.grade_marks import grade_mark
from game.ui.toolkit.buttons import Shortcut, Tooltip
from game.ui.toolkit.canvas import CENTRE
from game.ui.toolkit.choices_and_sliders import Option, Tabs
from game.ui.toolkit.layout import END, Column, Row, Spacer, Stack, Widget, Wrapper
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.style import LABEL, LARGE, MEDIUM, OPAQUE_FILL, STRONG, TIGHT, TITLE
from game.ui.toolkit.text import Heading, KeyCap, Text

WIDTH, PADDING, PAGE_HEIGHT = 1300, 36, 650
KEEPING_NOTES = {
    Keeping.NEW_BEST: ("New best", HIGHLIGHT),
    Keeping.NO_BETTER: ("No better than your best", SECONDARY),
    Keeping.TERMS_CHANGED: ("Not kept: the bots or the rules were changed", SECONDARY),
}


class Tab(StrEnum):
    STORY = "story"
    DICE = "dice"


TABS = (Option(Tab.STORY, "The battle"), Option(Tab.DICE, "The dice"))


def report_panel(
    match: Match, keeping: Keeping | None, tabs: Widget, page: Widget, buttons: Widget
) -> Widget:
    view = match.battle.view(None)
    outcome = view.outcome
    assert outcome is not None
    headline, colour = _headline(match)
    grade = view.grade if outcome.winner in (match.config.people or match.config.sides) else None
    heading = [
        Text(f"Debrief · {view.scenario.name} · round {outcome.rounds}", LABEL),
        Row([Text(headline, TITLE, colour, size=72, grow=1), _grade(grade, keeping) if grade else None]),
        Text(describe_match_ending(match), size=22),
    ]
    contents = Column([Column(heading, 0), tabs, Wrapper(page, height=PAGE_HEIGHT), buttons], LARGE)
    return Panel(contents, (PADDING, 28, PADDING, PADDING), accent=colour, fill=OPAQUE_FILL, width=WIDTH)


def tab_bar(tab: Tab, on_tab: Callable[[Tab], object], note: Widget | None) -> Widget:
    other = Tab.DICE if tab is Tab.STORY else Tab.STORY
    bar = Row([Tabs(TABS, tab, on_tab), KeyCap(pygame.K_TAB), Spacer(), note], MEDIUM)
    return Stack([Shortcut(pygame.K_TAB, lambda: on_tab(other)), bar])


def goal_list(match: Match, side: str) -> Widget:
    view = match.battle.view(None)
    objectives = objective_list([row for row in view.objectives if row.side == side])
    bonuses = bonus_list([row for row in view.bonuses if row.side == side])
    return Column([Heading("Goals", view.scenario.side(side).title), Column([objectives, bonuses], 0)], TIGHT)


def _headline(match: Match) -> tuple[str, str]:
    """Return the result in a word or two, and its colour."""
    outcome, config = match.battle.outcome, match.config
    if outcome is None or outcome.winner is None:
        return "No decision", SECONDARY
    if len(config.people) == 1:
        return ("Victory", HIGHLIGHT) if outcome.winner in config.people else ("Defeat", ENEMY)
    winner = config.setup.scenario.side(outcome.winner)
    return f"{winner.title} wins", side_colours(config.sides)[winner.id]


def _grade(grade: Grade, keeping: Keeping | None) -> Widget:
    lines = [Row([grade_mark(grade, style=TITLE)], justify=END)]
    if keeping:
        note, colour = KEEPING_NOTES[keeping]
        lines.append(Row([Text(note, STRONG, colour)], justify=END))
    return Tooltip(Column(lines, 0, justify=CENTRE), (grade.label, GRADING), "grade")
