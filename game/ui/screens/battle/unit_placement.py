"""Setting units down by hand: a side's deployment, and an organiser's staging."""

from collections.abc import Callable, Sequence
from enum import StrEnum

import pygame
from pygame import Surface

from game.engine.commands import Command, IllegalCommand, Place, Ready
from game.engine.edit_checks import enlistable
from game.engine.edits import Edit, Enlist, Heal, Relocate, Withdraw
from game.engine.scenario import Side
from game.engine.unit import Unit
from game.grid.cells import Area, Cell
from game.match.match import Match
from game.render.theme import CHOICE, SECONDARY, TEXT, WHITE, Typeface
from game.ui.board.ground_marks import draw_area
from game.ui.board.viewport import BattleViewport
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.picker import PickerPopup

WIDTH, INSET = 720, 24
INNER = WIDTH - 2 * INSET


class PlacementTool:
    def __init__(self, scene: BattleViewport, match: Match) -> None:
        self.chosen: int | None = None
        self._scene, self._match = scene, match

    @property
    def picks_figures(self) -> bool:
        """Whether a click on a figure means it, rather than the ground that it hides."""
        return False

    def press(self, id: str) -> None:
        raise NotImplementedError

    def choose(self, cell: Cell | None, unit: Unit | None) -> None:
        """Answers a click on the board."""
        raise NotImplementedError

    def paint(self) -> Canvas:
        raise NotImplementedError

    def _movable(self) -> list[int]:
        view = self._scene.view
        return [unit.id for unit in view.units.values() if view.side in (None, unit.side) and unit.takes_room]

    def next(self) -> None:
        if ids := self._movable():
            self.chosen = ids[(ids.index(self.chosen) + 1) % len(ids) if self.chosen in ids else 0]
            self._scene.cursor = None
            self._scene.rig.keep_in_sight(self._scene.stage.puppets[self.chosen].at)

    def _centred(self, cell: Cell) -> Area:
        unit = self._scene.view.units.get(self.chosen or 0)
        size = unit.footprint.size if unit else 1
        return Area(cell[0] - (size - 1) // 2, cell[1] - (size - 1) // 2, size, size)

    def _outline(self, screen: Surface, area: Area, colour: str, name: str = "") -> None:
        scene = self._scene
        draw_area(screen, scene.rig.camera, scene.layer.scale, scene.view.terrain, area, colour, name)

    def draw(self, screen: Surface, cell: Cell | None) -> None:
        if unit := self._scene.view.units.get(self.chosen or 0):
            x, y, size, _ = unit.footprint
            self._outline(screen, Area(x, y, size, size), WHITE)
        if cell:
            self._outline(screen, self._centred(cell), CHOICE)


class DeploymentTool(PlacementTool):
    def __init__(self, scene: BattleViewport, match: Match, order: Callable[[Command], bool]) -> None:
        super().__init__(scene, match)
        self._order = order
        self._side = scene.view.scenario.side(scene.view.deploying[0])
        self.next()

    def press(self, id: str) -> None:
        self._order(Ready()) if id == "done" else self.next()

    def choose(self, cell: Cell | None, unit: Unit | None) -> None:
        if unit:
            self.chosen = unit.id
        elif cell and self.chosen and self._order(Place(self.chosen, self._centred(cell)[:2])):
            self.next()

    def paint(self) -> Canvas:
        unit = self._scene.view.units.get(self.chosen or 0)
        return self._scene.layer.paint(_paint_deployment, self._side.title, unit.name if unit else "anyone")

    def draw(self, screen: Surface, cell: Cell | None) -> None:
        if self._side.zone:
            self._outline(screen, self._side.zone, self._scene.colours[self._side.id], "your zone")
        super().draw(screen, cell)


def _paint_deployment(scale: float, side: str, unit: str) -> Canvas:
    canvas = Canvas(scale, WIDTH, 164)
    canvas.plate(accent=CHOICE)
    canvas.text(f"{side}: deploy", INSET, 45, 26, TEXT, Typeface.HEADING, room=INNER)
    canvas.text(
        f"Choose a place in your zone for {unit}. No enemy sees it.", INSET, 76, 20, SECONDARY, room=INNER
    )
    widgets.tab(canvas, "placing:next", "Next unit", (INSET, 96, 200, 48))
    canvas.button("placing:done", "Ready", (INSET + 212, 96, INNER - 212, 48), pygame.K_e, primary=True)
    return canvas


class Tool(StrEnum):
    MOVE = "move"
    ADD = "add"
    HEAL = "heal"
    REMOVE = "remove"


INSTRUCTIONS = {
    Tool.MOVE: "Pick a unit, then its new place.",
    Tool.ADD: "Pick a side, a unit and its place. It acts from next round.",
    Tool.HEAL: "Pick a unit to make it whole.",
    Tool.REMOVE: "Pick a unit to take it off the field.",
}


class StagingTool(PlacementTool):
    def __init__(self, scene: BattleViewport, match: Match, done: Callable[[], None]) -> None:
        super().__init__(scene, match)
        self._done = done
        self._tool = Tool.MOVE
        self._side = match.config.setup.scenario.sides[-1].id
        units = enlistable(setup := match.config.setup, scene.view.book)
        self._names = {id: units[id].name for id in sorted(units, key=lambda id: units[id].name.casefold())}
        self._unit = setup.scenario.sides[-1].forces[0].unit

    @property
    def picks_figures(self) -> bool:
        return self._tool is not Tool.ADD and self.chosen is None

    def press(self, id: str) -> None:
        kind, _, value = id.partition(":")
        if kind == "done":
            self._done()
        elif kind == "tool":
            self._tool, self.chosen = Tool(value), None
        elif kind == "side":
            self._side = value
        else:
            self._scene.let_go()
            self._scene.window.open(PickerPopup(self._scene.window, "Add a unit", self._names, self._pick))

    def _pick(self, unit: str) -> None:
        self._unit = unit

    def choose(self, cell: Cell | None, unit: Unit | None) -> None:
        if self._tool is Tool.ADD and cell:
            self._edit(Enlist(self._side, self._unit, cell))
        elif self._tool is Tool.MOVE and unit:
            self.chosen = unit.id
        elif self._tool is Tool.MOVE and cell and self.chosen:
            if self._edit(Relocate(self.chosen, self._centred(cell)[:2])):
                self.chosen = None
        elif unit and self._tool is Tool.HEAL:
            for id in (unit.id, *(id for id, _ in unit.crew)):
                self._edit(Heal(id))
        elif unit:
            self._edit(Withdraw(unit.id))

    def _edit(self, edit: Edit) -> bool:
        """Returns whether it was made."""
        try:
            self._scene.stage.play(self._match.edit(edit))
        except IllegalCommand as error:
            self._scene.refuse(str(error))
            return False
        return True

    def paint(self) -> Canvas:
        view = self._scene.view
        unit = self._names[self._unit]
        return self._scene.layer.paint(_paint_staging, self._tool, view.scenario.sides, self._side, unit)


def _paint_staging(scale: float, tool: Tool, sides: Sequence[Side], side: str, unit: str) -> Canvas:
    adding = 2 * widgets.ROW * (tool is Tool.ADD)
    canvas = Canvas(scale, WIDTH, 132 + adding)
    canvas.plate(accent=CHOICE)
    end = canvas.text("Staging", INSET, 45, 26, CHOICE, Typeface.HEADING)
    canvas.text(INSTRUCTIONS[tool], end + 16, 45, 20)
    if adding:
        options = {each.id: (each.title, "") for each in sides}
        widgets.choices(canvas, "placing:side", "", options, side, (INSET, 64, INNER, 0))
        box = INSET, 64 + widgets.ROW, INNER, widgets.ROW - 8
        widgets.tab(canvas, "placing:unit", f"{unit} · press for another", box)
    tools = {each.value: (each.capitalize(), "") for each in Tool}
    widgets.choices(canvas, "placing:tool", "", tools, tool, (INSET, 71 + adding, INNER - 192, 0))
    canvas.button(
        "placing:done", "Play on", (WIDTH - INSET - 180, 64 + adding, 180, 48), pygame.K_e, primary=True
    )
    return canvas
