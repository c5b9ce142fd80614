"""The objective panel names the scenario and the round, and lists what a side must do."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import pygame

from game.engine.objective_progress import Progress
from game.engine.scenario import Goal
from game.engine.view import View
from game.grid.cells import Cell
from game.render.theme import DISABLED, HIGHLIGHT, PADDING, SECONDARY, TEXT
from game.ui.hud.bonus_list import bonuses_in_play
from game.ui.hud.handlers import HudHandlers
from game.ui.hud.parts import FIGURE, HEADLINE, LINE, SIDE_WIDTH, BareButton, outline
from game.ui.toolkit.buttons import Pressable, Tooltip
from game.ui.toolkit.canvas import RIGHT, Handler
from game.ui.toolkit.input import key_labels
from game.ui.toolkit.input.key_bindings import MENU
from game.ui.toolkit.input.key_labels import InputDevice, key_name
from game.ui.toolkit.layout import END, Column, Row, Spacer, Widget, Wrapper
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.style import BODY, LABEL, MEDIUM, NOTE, STRONG, TIGHT
from game.ui.toolkit.text import KeyCap, Text

EXPLANATIONS = {
    Goal.ELIMINATE: "Leave none of them standing, nor any who come later.",
    Goal.REACH: "End a move inside the marked ground.",
    Goal.HOLD: "Scores at the end of each round in which you are inside the marked ground and no enemy is. "
    "The hidden count for neither side.",
    Goal.SURVIVE: "Scores at the end of each round in which one of yours still stands.",
    Goal.EXTRACT: "Move into the marked ground, then use Get out.",
    Goal.RETRIEVE: "Take it from beside it, carry it to the marked ground, then use Get out.",
    Goal.RESCUE: "Drag them to the marked ground alive, then use Get out.",
}


def objective_panel(
    view: View, side: str | None, colours: Mapping[str, str], handlers: HudHandlers
) -> Widget:
    """Return one side's objectives, and its rivals' progress with any that mark ground."""
    scenario = view.scenario
    if side is None or (scenario.solo and side == scenario.sides[0].id):
        heading, accent = "Objective", HIGHLIGHT
    else:
        heading, accent = scenario.side(side).title, colours[side]
    round = f"Round {view.round} of {scenario.rounds}" if view.round else "Mustering"
    rivals = [each for each in view.objectives if each.side != side and each.objective.area and each.open]
    rows = [
        Row([Text(heading, LABEL, accent, grow=1), Text(round, LABEL, TEXT, align=RIGHT)], height=LINE),
        Row([Text(scenario.name, HEADLINE, size=28, grow=1), _menu_button(handlers.open_menu)], height=32),
        Spacer(height=TIGHT),
        objective_list([each for each in view.objectives if each.side == side], handlers.look_at),
        *(_rival_row(scenario.side(each.side).title, each, colours[each.side]) for each in rivals),
        *(
            _queue_row(scenario.side(each.side).title, each.forces, colours[each.side])
            for each in view.queues
        ),
        bonuses_in_play([each for each in view.bonuses if each.side == side]),
    ]
    return Panel(Column(rows, gap=0), (PADDING, 10), accent=accent, width=SIDE_WIDTH)


def objective_list(objectives: Sequence[Progress], on_look: Callable[[Cell], object] | None = None) -> Widget:
    """Return a checklist. With `on_look`, an objective that marks ground can be pressed to see it."""
    return Column([_objective_row(progress, on_look) for progress in objectives], gap=0)


def _menu_button(on_press: Handler) -> Widget:
    key = key_name(MENU if key_labels.current.device is InputDevice.PAD else pygame.K_ESCAPE) or "Menu"
    tip = "Menu", "Save, settings, the rules, and ways to stop."
    return BareButton(Row([KeyCap(key)], justify=END, min_width=44), on_press, id="menu", tip=tip)


def _objective_row(progress: Progress, on_look: Callable[[Cell], object] | None) -> Widget:
    objective = progress.objective
    check_box = outline(HIGHLIGHT if progress.unlocked else DISABLED, thickness=0 if progress.met else 2)
    cells = [
        Wrapper(check_box, width=MEDIUM, height=MEDIUM),
        Text(objective.title, BODY, TEXT if progress.open else SECONDARY, grow=1),
        Text(f"{_score(progress)} rounds" if objective.terms.timed else _score(progress), STRONG, SECONDARY),
    ]
    row, tip = Row(cells, gap=10, height=LINE), [objective.title, EXPLANATIONS[objective.kind]]
    if objective.kind is Goal.HOLD and objective.target:
        tip.append(f"{objective.target} must be there.")
    if progress.at_least:
        tip.append("The count is of those that you have seen. There may be more.")
    if not progress.unlocked:
        tip.append("Opens once the objective before it is met.")
    if on_look and objective.area:
        x, y = middle = objective.area.middle
        return Pressable(
            row, partial(on_look, middle), id=f"place:{x},{y}", tip=(*tip, "Click to look at it.")
        )
    return Tooltip(row, tuple(tip), "objective")


def _rival_row(side_title: str, progress: Progress, colour: str) -> Widget:
    title = Text(f"{side_title}: {progress.objective.title}", NOTE, colour, grow=1)
    return Row([title, Text(_score(progress), FIGURE, colour)], height=LINE)


def _queue_row(side_title: str, forces: Sequence[str], colour: str) -> Widget:
    text = f"Waiting for room: {', '.join(forces) or side_title}"
    tip = (
        text,
        f"{side_title} has units that will arrive at the start of a round, once there is room for them.",
    )
    return Tooltip(Text(text, NOTE, colour, height=LINE), tip, "queue")


def _score(progress: Progress) -> str:
    if not progress.at_least:
        return f"{progress.have} / {progress.need}"
    return "0 / ?" if progress.need == 1 else f"{progress.have} / {progress.need}+"
