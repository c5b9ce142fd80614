"""Each scenario on the title has a card, which opens out when it is chosen."""

from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Surface

from game.content.own_scenarios import BrokenScenario
from game.content.won_scenarios import Victories
from game.engine.bonus_progress import rank
from game.engine.match_config import Difficulty
from game.engine.scenario import Scenario, Setup
from game.render.theme import DIVIDER_COLOUR, ENEMY, HIGHLIGHT, SECONDARY
from game.rulesets import DEFAULT_RULESET, RULESETS
from game.text.bonus_text import GRADING
from game.ui.shared.grade_marks import grade_mark
from game.ui.shared.threat_mark import threat_mark
from game.ui.toolkit.buttons import Button, Tooltip
from game.ui.toolkit.canvas import CENTRE, Handler
from game.ui.toolkit.layout import Column, Padding, Row, Spacer, Widget, Wrapper
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.pictures import Picture
from game.ui.toolkit.style import BODY, LABEL, MEDIUM, MUTED, NAME, SMALL, TIGHT, WIDE
from game.ui.toolkit.text import Paragraph, Text

CLOSED_HEIGHT, OPEN_HEIGHT, BUTTONS_HEIGHT = 76, 208, 26
LONGEST_REASON = 400
OWN = "Your own"


class ScenarioEntry(NamedTuple):
    setup: Setup | BrokenScenario
    path: Path | None = None
    """Only one of the player's own has this."""

    @property
    def own(self) -> bool:
        return self.path is not None

    @property
    def category(self) -> str:
        if self.own or isinstance(self.setup, BrokenScenario):
            return OWN
        scenario = self.setup.scenario
        if scenario.ruleset != DEFAULT_RULESET:
            return RULESETS[scenario.ruleset].title
        return "Solo" if scenario.solo else "Hot-seat"


def scenario_card(
    entry: ScenarioEntry,
    chosen: bool,
    thumbnail: Surface | None,
    won: Victories,
    on_play: Handler,
    buttons: Widget | None = None,
) -> Widget:
    """Return a card. The `buttons` go along the bottom of it."""
    if isinstance(entry.setup, BrokenScenario):
        contents = Padding(_error(entry.setup, chosen), (SMALL, 0))
    else:
        scenario = entry.setup.scenario
        lines = [_name(scenario, chosen), _facts(scenario, entry.own, _record(entry.setup, won, chosen))]
        if chosen:
            play = Button("Play", on_play, id="deploy", key=pygame.K_RETURN, primary=True)
            summary = scenario.summary or " ".join(scenario.briefing.split())
            lines += [Spacer(), Paragraph(summary, max_lines=1 if buttons else 2), Spacer(), play]
        picture = Picture(thumbnail, width=240 if chosen else 104)
        contents = Padding(Row([picture, Column(lines, gap=0, justify=CENTRE, grow=1)], gap=20), 0)
    edge, height = (HIGHLIGHT, OPEN_HEIGHT) if chosen else (DIVIDER_COLOUR, CLOSED_HEIGHT)
    if buttons:
        return Panel(
            Column([Wrapper(contents, grow=1), buttons]), MEDIUM, edge=edge, height=height + BUTTONS_HEIGHT
        )
    return Panel(contents, MEDIUM, edge=edge, height=height)


def _name(scenario: Scenario, chosen: bool) -> Widget:
    """Return the name and the threat. On an open card the name needs the room of the threat's word."""
    return Row([Text(scenario.name, NAME, grow=1), threat_mark(scenario, worded=not chosen)], height=28)


def _facts(scenario: Scenario, own: bool, record: Widget | None) -> Widget:
    facts = ["Tutorial" if scenario.lessons else "Solo" if scenario.solo else "Hot-seat"]
    if scenario.ruleset != DEFAULT_RULESET:
        facts.append(RULESETS[scenario.ruleset].title)
    if scenario.minutes:
        facts.append(f"{scenario.minutes} min")
    parts = [
        Text(OWN, BODY, HIGHLIGHT) if own else None,
        Text(" · ".join(facts), MUTED, grow=1),
        Padding(record, (TIGHT, 0)) if record else None,
    ]
    return Row(parts, gap=MEDIUM)


def _record(setup: Setup, won: Victories, chosen: bool) -> Widget | None:
    """Return the best grade, at the hardest difficulty that has it. An open card's tooltip has the rest."""
    if not (grades := won.grades(setup)):
        return Text("Won", LABEL, HIGHLIGHT) if won.has_won(setup) else None
    level, best = max(reversed(grades.items()), key=lambda pair: rank(pair[1]))
    mark = grade_mark(best, "" if level is Difficulty.NORMAL else f"{best.label} · {level.capitalize()}")
    lines = (f"{level.capitalize()}: {grade.label}" for level, grade in grades.items())
    return Tooltip(mark, ("Your best grades", *lines, GRADING), "grade") if chosen else mark


def _error(broken: BrokenScenario, chosen: bool) -> Widget:
    name = Text(broken.path.name, NAME._replace(capitals=False), SECONDARY, grow=1)
    heading = Row([name, Text("Can’t be played", LABEL, ENEMY)], gap=WIDE, height=28)
    own, reason = Text(OWN, BODY, HIGHLIGHT), broken.reason[:LONGEST_REASON]
    if chosen:
        return Column([heading, own, Spacer(height=MEDIUM), Paragraph(reason, max_lines=4)], gap=0)
    return Column([heading, Row([own, Text(reason, MUTED, grow=1)], gap=MEDIUM)], gap=0)
