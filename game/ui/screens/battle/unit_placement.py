"""These tools set units down by hand, for a side's deployment and for an organiser's staging."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import StrEnum

import pygame

from game.engine.commands import Command, IllegalCommand, Place, Ready
from game.engine.organiser_edit_checks import addable_units
from game.engine.organiser_edits import Edit, Enlist, Heal, Relocate, Withdraw
from game.engine.unit import Unit
from game.grid.cells import Area, Cell
from game.render.theme import HIGHLIGHT, WHITE
from game.ui.board.ground_marks import draw_area
from game.ui.shared.battle_viewport import BattleViewport
from game.ui.shared.match_runner import MatchRunner
from game.ui.toolkit.buttons import BUTTON_HEIGHT, Button, SmallButton
from game.ui.toolkit.canvas import CENTRE, Canvas
from game.ui.toolkit.choices_and_sliders import Choices, Option
from game.ui.toolkit.layout import Column, Row, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.picker import PickerPopup
from game.ui.toolkit.style import LARGE, MEDIUM, MUTED, SMALL, SUBHEADING, TIGHT, WIDE
from game.ui.toolkit.text import Text
from game.ui.toolkit.window import Window

PANEL_WIDTH = 720


class PlacementTool(ABC):
    def __init__(self, viewport: BattleViewport) -> None:
        self.selected: int | None = None
        self._viewport = viewport

    @property
    def _picks_figures(self) -> bool:
        """Return whether a click on a figure means the figure, rather than the ground that it hides."""
        return False

    @abstractmethod
    def _choose(self, cell: Cell | None, unit: Unit | None) -> None: ...

    @abstractmethod
    def panel(self) -> Canvas: ...

    @property
    def _selected_unit(self) -> Unit | None:
        return self._viewport.view.units.get(self.selected or 0)

    def click(self) -> None:
        """Use the tool on whatever is at the cursor or the pointer."""
        viewport, view = self._viewport, self._viewport.view
        viewport.director.hold()
        if not viewport.animator.busy:
            self._choose(*viewport.pick(view, view.units.values() if self._picks_figures else ()))

    def handle_key(self, key: int) -> bool:
        """Answer Tab or Enter, and return whether the key was one of them."""
        if key == pygame.K_TAB:
            self._select_next()
        elif key == pygame.K_RETURN:
            self.click()
        else:
            return False
        return True

    def _select_next(self) -> None:
        view = self._viewport.view
        ids = [unit.id for unit in view.units.values() if view.side in (None, unit.side) and unit.takes_room]
        if ids:
            self.selected = ids[(ids.index(self.selected) + 1) % len(ids) if self.selected in ids else 0]
            self._viewport.cursor = None
            self._viewport.keep_in_sight(self.selected)

    def _footprint_around(self, cell: Cell) -> Area:
        size = unit.footprint.size if (unit := self._selected_unit) else 1
        return Area(cell[0] - (size - 1) // 2, cell[1] - (size - 1) // 2, size, size)

    def _outline(self, area: Area, colour: str, name: str = "") -> None:
        viewport = self._viewport
        draw_area(viewport.labels, viewport.camera, viewport.view.terrain, area, colour, name)

    def draw(self) -> None:
        viewport = self._viewport
        if unit := self._selected_unit:
            x, y, size, _ = unit.footprint
            self._outline(Area(x, y, size, size), WHITE)
        if viewport.pointing_at_board and (cell := viewport.pick(viewport.view)[0]):
            self._outline(self._footprint_around(cell), HIGHLIGHT)


def _tool_panel(rows: list[Widget | None]) -> Widget:
    return Panel(Column(rows, gap=MEDIUM), (WIDE, LARGE, WIDE, 20), accent=HIGHLIGHT, width=PANEL_WIDTH)


class DeploymentTool(PlacementTool):
    def __init__(self, viewport: BattleViewport, submit: Callable[[Command], bool]) -> None:
        super().__init__(viewport)
        self._submit = submit
        self._side = viewport.view.scenario.side(viewport.view.deploying[0])
        self._select_next()

    def _choose(self, cell: Cell | None, unit: Unit | None) -> None:
        if unit:
            self.selected = unit.id
        elif cell and self.selected and self._submit(Place(self.selected, self._footprint_around(cell)[:2])):
            self._select_next()

    def panel(self) -> Canvas:
        unit = self._selected_unit
        return self._viewport.layer.build(self._panel, self._side.title, unit.name if unit else "anyone")

    def _panel(self, side: str, unit: str) -> Widget:
        words = [
            Text(f"{side}: deploy", SUBHEADING, size=26),
            Text(f"Choose a place in your zone for {unit}. No enemy sees it.", MUTED, size=20),
        ]
        next_unit = SmallButton(
            "Next unit", self._select_next, id="placing:next", width=200, height=BUTTON_HEIGHT
        )
        ready = Button(
            "Ready", lambda: self._submit(Ready()), id="placing:done", key=pygame.K_e, primary=True, grow=1
        )
        return _tool_panel([Column(words, gap=TIGHT), Row([next_unit, ready], gap=MEDIUM)])

    def draw(self) -> None:
        if self._side.zone:
            self._outline(self._side.zone, self._viewport.colours[self._side.id], "your zone")
        super().draw()


class StagingMode(StrEnum):
    MOVE = "move"
    ADD = "add"
    HEAL = "heal"
    REMOVE = "remove"


INSTRUCTIONS = {
    StagingMode.MOVE: "Pick a unit, then its new place.",
    StagingMode.ADD: "Pick a side, a unit and its place. It acts from next round.",
    StagingMode.HEAL: "Pick a unit to make it whole.",
    StagingMode.REMOVE: "Pick a unit to take it off the field.",
}


class StagingTool(PlacementTool):
    def __init__(
        self,
        window: Window,
        runner: MatchRunner,
        viewport: BattleViewport,
        on_refused: Callable[[str], None],
        on_done: Callable[[], None],
    ) -> None:
        super().__init__(viewport)
        self._window, self._runner, self._on_refused, self._on_done = window, runner, on_refused, on_done
        setup = runner.match.config.setup
        units = addable_units(setup, viewport.view.book)
        self._names = {id: units[id].name for id in sorted(units, key=lambda id: units[id].name.casefold())}
        self._mode = StagingMode.MOVE
        self._side_to_add = setup.scenario.sides[-1].id
        self._unit_to_add = setup.scenario.sides[-1].possible_forces[0].unit

    @property
    def _picks_figures(self) -> bool:
        return self._mode is not StagingMode.ADD and self.selected is None

    def _set_mode(self, mode: StagingMode) -> None:
        self._mode, self.selected = mode, None

    def _set_side(self, side: str) -> None:
        self._side_to_add = side

    def _set_unit(self, unit: str) -> None:
        self._unit_to_add = unit

    def _open_unit_picker(self) -> None:
        self._viewport.release_input()
        self._window.open(PickerPopup(self._window, "Add a unit", self._names, self._set_unit))

    def _choose(self, cell: Cell | None, unit: Unit | None) -> None:
        if self._mode is StagingMode.ADD and cell:
            self._edit(Enlist(self._side_to_add, self._unit_to_add, cell))
        elif self._mode is StagingMode.MOVE and unit:
            self.selected = unit.id
        elif self._mode is StagingMode.MOVE and cell and self.selected:
            if self._edit(Relocate(self.selected, self._footprint_around(cell)[:2])):
                self.selected = None
        elif self._mode is StagingMode.HEAL and unit:
            for id in (unit.id, *(id for id, _ in unit.crew)):
                self._edit(Heal(id))
        elif unit:
            self._edit(Withdraw(unit.id))

    def _edit(self, edit: Edit) -> bool:
        """Make an edit, or say why it is refused. Return whether it was made."""
        try:
            self._runner.edit(edit)
        except IllegalCommand as error:
            self._on_refused(str(error))
            return False
        return True

    def panel(self) -> Canvas:
        unit = self._names[self._unit_to_add]
        return self._viewport.layer.build(self._panel, self._mode, self._side_to_add, unit)

    def _panel(self, mode: StagingMode, side: str, unit: str) -> Widget:
        heading = Row(
            [Text("Staging", SUBHEADING, HIGHLIGHT, size=26), Text(INSTRUCTIONS[mode], size=20)], LARGE
        )
        sides = [Option(each.id, each.title) for each in self._viewport.view.scenario.sides]
        what_to_add = [
            Choices(sides, side, self._set_side, "placing:side"),
            SmallButton(f"{unit} · press for another", self._open_unit_picker, id="placing:unit"),
        ]
        options = [Option(each, each.capitalize()) for each in StagingMode]
        modes = Choices(options, mode, self._set_mode, "placing:tool", grow=1)
        done = Button("Play on", self._on_done, id="placing:done", key=pygame.K_e, primary=True, width=180)
        adding = Column(what_to_add, gap=SMALL) if mode is StagingMode.ADD else None
        return _tool_panel([heading, adding, Row([modes, done], gap=MEDIUM, align=CENTRE)])
