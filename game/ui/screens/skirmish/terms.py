"""The terms are what is the same for every side: map, objective, budget, light, difficulty and rules."""

from collections.abc import Mapping
from functools import partial

from pygame import K_ESCAPE, K_RETURN

from game.render.theme import ENEMY, HIGHLIGHT
from game.skirmish.battle_setup import describe_light, describe_mission
from game.skirmish.choices import Skirmish, SkirmishMission
from game.skirmish.draft import SkirmishDraft, Status
from game.skirmish.map_sources import MapListing
from game.ui.shared.difficulty_options import DIFFICULTIES
from game.ui.shared.worn_lettering import Weathered
from game.ui.toolkit.buttons import Button, SmallButton
from game.ui.toolkit.canvas import CENTRE
from game.ui.toolkit.choices_and_sliders import Carousel, Choices, Option, Stepper
from game.ui.toolkit.layout import END, START, Column, Row, Widget
from game.ui.toolkit.panels import Panel, PopupPanel
from game.ui.toolkit.pictures import Divider, Icon
from game.ui.toolkit.style import LARGE, MUTED, SUBHEADING, TIGHT, TITLE, WIDE
from game.ui.toolkit.text import Paragraph, Section, Text
from game.ui.toolkit.text_prompt import TextPrompt
from game.ui.toolkit.window import Popup, Window
from rules.terms import Light

NOTICE_HEIGHT = 100
"""Room is kept for four lines, so that nothing moves when a notice comes or goes."""
OPTIONS_WIDTH, CHOICES_WIDTH = 920, 320


def terms_panel(
    window: Window, draft: SkirmishDraft, skirmish: Skirmish, map: MapListing, status: Status
) -> Widget:
    book, table = draft.book, draft.book.skirmish
    missions = [Option(each, *describe_mission(book, each)) for each in SkirmishMission]
    lights = [Option(each, each.label, describe_light(book, each)) for each in Light]
    budget_share = sum(each <= skirmish.budget for each in table.budgets) / len(table.budgets)

    mission = Choices(missions, skirmish.mission, lambda to: draft.change(mission=to), "mission")
    how_to_win = Paragraph(describe_mission(book, skirmish.mission)[1], MUTED, size=17, height=46)
    budget = Stepper(f"{skirmish.budget} points a side", draft.step_budget, "budget", budget_share)
    light = Choices(lights, skirmish.light, lambda to: draft.change(light=to), "light")
    level = Choices(DIFFICULTIES, skirmish.difficulty, lambda to: draft.change(difficulty=to), "difficulty")
    options = SmallButton("Rule options", lambda: window.open(RuleOptionsPopup(window, draft)), id="options")
    contents = [
        Weathered(Text("Skirmish", TITLE._replace(size=72, tracking=2)), height=72),
        Section("Map", [Carousel(map.name, draft.step_map, "map", id="map")], map.note),
        Section("Objective", [mission, how_to_win], f"Within {table.rounds} rounds"),
        Section("Budget", [budget]),
        Section("Light", [light]),
        Section("Difficulty", [level], "Of the computer’s Chimera"),
        Section("Rules", [options], "As usual" if draft.has_usual_options else "Changed"),
        _notice_and_buttons(window, draft, status),
    ]
    return Panel(Column(contents, TIGHT, spread=True), (WIDE, LARGE, WIDE, WIDE), accent=HIGHLIGHT)


def _notice_and_buttons(window: Window, draft: SkirmishDraft, status: Status) -> Widget:
    def ask_for_name() -> None:
        if draft.ever_surveyed and draft.ready:
            window.open(TextPrompt(window, "The scenario’s name", "", draft.keep_scenario))

    notice, blocked = status
    icon = Icon("done" if notice.success else "warning", ENEMY if blocked else HIGHLIGHT, 26)
    words = Row([icon, Paragraph(notice.text, size=17, max_lines=4, grow=1)], align=START)
    room = Column([words if notice.text else None], justify=END, height=NOTICE_HEIGHT)
    label = "Not ready" if blocked else "To the briefing"
    go = Button(label, draft.ask_to_start, id="start", key=K_RETURN, primary=True, dimmed=blocked, height=56)
    back = Button("Back", window.go_home, id="back", key=K_ESCAPE, grow=1)
    # It has no tip, which would hide the notice of where the file went.
    keep = SmallButton("Keep as a scenario", ask_for_name, id="keep-scenario", dimmed=blocked, grow=1)
    return Column([room, go, Row([back, keep], height=44)])


class RuleOptionsPopup(Popup):
    """This chooses how the rules are read, where the rulebook leaves a doubt."""

    def __init__(self, window: Window, draft: SkirmishDraft) -> None:
        super().__init__(window)
        self._draft = draft

    def lay_out(self) -> None:
        self.place_panel(self._panel, self._draft.options)

    def _panel(self, chosen: Mapping[str, str]) -> Widget:
        rows: list[Widget] = []
        for id, allowed, summary in self._draft.rule_options.values():
            words = Column([Text(_label(id), SUBHEADING), Text(summary, MUTED)], 0, grow=1)
            values = [Option(each, _label(each), f"{summary}.") for each in allowed]
            choices = Choices(
                values, chosen[id], partial(self._draft.set_option, id), id, width=CHOICES_WIDTH
            )
            rows += [Divider(), Row([words, choices], LARGE, align=CENTRE)]
        reset = SmallButton("Usual rules", self._draft.reset_options, id="reset", width=CHOICES_WIDTH)
        body = Column([Column(rows, TIGHT), Row([reset], justify=END)], LARGE)
        return PopupPanel("Rule options", body, self.window.back, "Done", width=OPTIONS_WIDTH)


def _label(id: str) -> str:
    return id.replace("-", " ").capitalize().replace("Ap ", "AP ")
