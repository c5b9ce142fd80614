"""The panel of terms holds what is the same for every side: map, objective, budget, light and rules."""

from functools import partial

import pygame

from game.engine.forces import PricedBook
from game.render.theme import ENEMY, HIGHLIGHT, INK
from game.skirmish.battle_setup import describe_mission
from game.skirmish.choices import Skirmish, SkirmishMission
from game.skirmish.draft import Notice, SkirmishDraft
from game.skirmish.forces import forces_of
from game.skirmish.map_sources import MapListing
from game.ui.screens.skirmish.rule_options import RuleOptionsPopup
from game.ui.shared.difficulty_options import DIFFICULTIES
from game.ui.shared.worn_lettering import Weathered
from game.ui.toolkit.arrow import Arrow
from game.ui.toolkit.buttons import Button, SmallButton
from game.ui.toolkit.canvas import CENTRE, Handler
from game.ui.toolkit.choices_and_sliders import Choices, Option, Stepper
from game.ui.toolkit.layout import END, START, Column, Row, Spacer, Stack, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.pictures import Icon
from game.ui.toolkit.style import LARGE, MUTED, NAME, TIGHT, TITLE, WIDE
from game.ui.toolkit.text import Heading, Paragraph, Text
from game.ui.toolkit.text_prompt import TextPrompt
from game.ui.toolkit.window import Window
from rules.terms import Light


def terms_panel(
    window: Window,
    draft: SkirmishDraft,
    skirmish: Skirmish,
    map: MapListing,
    notice: Notice | None,
    problem: str,
    on_start: Handler,
) -> Widget:
    book, table = draft.book, draft.book.skirmish
    missions = [Option(each, *describe_mission(book, each)) for each in SkirmishMission]
    lights = [Option(each, each.label, _describe_light(book, each)) for each in Light]
    budget_share = sum(each <= skirmish.budget for each in table.budgets) / len(table.budgets)
    usual_rules = draft.with_default_options(skirmish.options) == draft.with_default_options(table.options)

    mission = Choices(missions, skirmish.mission, lambda to: draft.change(mission=to), "mission")
    how_to_win = Paragraph(describe_mission(book, skirmish.mission)[1], MUTED, size=17, height=46)
    budget = Stepper(f"{skirmish.budget} points a side", draft.step_budget, "budget", budget_share)
    light = Choices(lights, skirmish.light, lambda to: draft.change(light=to), "light")
    level = Choices(DIFFICULTIES, skirmish.difficulty, lambda to: draft.change(difficulty=to), "difficulty")
    options = SmallButton("Rule options", lambda: window.open(RuleOptionsPopup(window, draft)), id="options")
    contents = [
        Weathered(Text("Skirmish", TITLE._replace(size=72, tracking=2)), height=72),
        _section("Map", map.note, _map_stepper(draft, map.name)),
        _section("Objective", f"Within {table.rounds} rounds", mission, how_to_win),
        _section("Budget", "", budget),
        _section("Light", "", light),
        _section("Difficulty", "Of the computer’s Chimera", level),
        _section("Rules", "As usual" if usual_rules else "Changed", options),
        _notice(notice or Notice(problem), ENEMY if problem else HIGHLIGHT),
    ]
    spaced = [part for each in contents for part in (Spacer(), each)][1:]
    return Panel(
        Column([*spaced, _buttons(window, draft, not problem, on_start)], TIGHT),
        (WIDE, LARGE, WIDE, WIDE),
        accent=HIGHLIGHT,
    )


def _section(title: str, note: str, *controls: Widget) -> Widget:
    return Column([Heading(title, note, underlined=False), *controls], TIGHT)


def _map_stepper(draft: SkirmishDraft, name: str) -> Widget:
    def arrow(way: int, tip: str) -> Widget:
        button = SmallButton("", partial(draft.step_map, way), id=f"map:{way}", tip=(tip,))
        return Stack([button, Arrow(way)], width=48)

    plate = Panel(Text(name, NAME, align=CENTRE), (TIGHT, 0), fill=INK, cut=6, grow=1)
    return Row([arrow(-1, "Previous map"), plate, arrow(1, "Next map")], TIGHT, height=48)


def _notice(notice: Notice, colour: str) -> Widget:
    """Return room for four lines, so that nothing moves when a notice comes or goes."""
    icon = Icon("done" if notice.success else "warning", colour, 26)
    words = Row([icon, Paragraph(notice.text, size=17, max_lines=4, grow=1)], 10, align=START)
    return Column([words if notice.text else None, Spacer(height=0)], justify=END, height=100)


def _buttons(window: Window, draft: SkirmishDraft, ready: bool, on_start: Handler) -> Widget:
    def ask_for_name() -> None:
        if draft.ever_surveyed and not draft.survey.problem:
            window.open(TextPrompt(window, "The scenario’s name", "", draft.keep_scenario))

    label = "To the briefing" if ready else "Not ready"
    start = Button(
        label, on_start, id="start", key=pygame.K_RETURN, primary=True, dimmed=not ready, height=56
    )
    back = Button("Back", window.go_home, id="back", key=pygame.K_ESCAPE, grow=1)
    # It has no tip, which would hide the notice of where the file went.
    keep = SmallButton("Keep as a scenario", ask_for_name, id="keep-scenario", dimmed=not ready, grow=1)
    return Column([start, Row([back, keep], height=44)])


def _describe_light(book: PricedBook, light: Light) -> str:
    tn, sight = forces_of(book).light_modifier(book, light), book.skirmish.sight.get(light)
    modifier = f"{tn:+} to the TN of an attack." if tn else "No modifier."
    return f"{modifier} Sight ends at {sight:g} m." if sight else modifier
