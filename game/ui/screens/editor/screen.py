"""The editor's screen puts its panels round the map, and gives the pointer to the tool in hand."""

from functools import partial
from pathlib import Path

import pygame
from pygame import Event, FRect, Rect, Surface, Vector2

from game.editor.checking import Fault
from game.editor.document import MAP, SCENARIO, SIDES, Address
from game.editor.draft import Draft
from game.editor.ground_edits import paints_at
from game.editor.new_documents import document_on
from game.editor.parts import in_words
from game.editor.resizing import resized
from game.engine.scenario import RulesetName
from game.files.reading import BadInput
from game.grid.cells import Area, Cell
from game.render.theme import HIGHLIGHT, side_colours
from game.ui import routes
from game.ui.board.label_placement import Labels
from game.ui.screens.editor import tool_panels
from game.ui.screens.editor.background_work import BackgroundWork
from game.ui.screens.editor.bars import BarHandlers, BarState, Tab, hint_bar, top_bar
from game.ui.screens.editor.field_actions import FieldActions
from game.ui.screens.editor.file_actions import FileActions
from game.ui.screens.editor.findings_panels import faults_panel, report_panel
from game.ui.screens.editor.ground_tools import GroundTools, Tool
from game.ui.screens.editor.inspector import inspector
from game.ui.screens.editor.map_view import MapView
from game.ui.screens.editor.marker_drawing import box_of, draw_falls, draw_markers, outline
from game.ui.screens.editor.overlays import Wash, coloured, draw_grid, is_traced, overlay_wash
from game.ui.screens.editor.placement import Placement, Request
from game.ui.screens.editor.resize_popup import ResizePopup
from game.ui.screens.editor.tool_panels import ViewSettings
from game.ui.toolkit.canvas import Handler
from game.ui.toolkit.input.key_bindings import ARROWS
from game.ui.toolkit.input.shortcuts import SHORTCUT
from game.ui.toolkit.layout import split_columns, split_rows
from game.ui.toolkit.style import SMALL
from game.ui.toolkit.window import SMALLEST_LAYOUT, Screen, Window
from rules.caches import instance_cache

BAR_HEIGHT, HINT_HEIGHT, VIEW_HEIGHT, TOOLS_WIDTH, INSPECTOR_WIDTH, REPORT_WIDTH = 62, 40, 118, 372, 440, 460
GRID_OVERLAP = 20
DRAGGED = (255, 224, 102, 150)
TAB_KEYS = {pygame.K_1: Tab.GROUND, pygame.K_2: Tab.SCENARIO}
THREAT: Address = (*SCENARIO, "threat")
PANNING = "The wheel zooms. The right button or WASD pans."


class EditorScreen(Screen):
    needs = SMALLEST_LAYOUT
    takes_shortcuts = True

    def __init__(self, window: Window, draft: Draft) -> None:
        super().__init__(window)
        self.draft, self.view = draft, MapView(draft.document.map)
        self.tools, self.placement, self.work = (
            GroundTools(draft),
            Placement(draft),
            BackgroundWork(window, draft),
        )
        self.files = FileActions(window, draft, self.work, partial(window.show, self), self._show_fault)
        self.actions = FieldActions(window, draft, self.placement, self._make_character)
        self._handlers = BarHandlers(
            self._open_tab, self._undo, self._redo, self._ask_where_to_play, self._leave
        )
        self._view_settings = ViewSettings()
        self._scrolled: tuple[Address, float] = (), 0
        self._holding: GroundTools | Placement | None = None
        """The left button went down on the map for this, and is still down."""
        self._wash_for = instance_cache(1)(overlay_wash)
        self._tab = Tab.GROUND
        scenario = draft.document.scenario
        self._open_tab(Tab.SCENARIO if scenario and scenario.sides[0].units else Tab.GROUND)

    @property
    def _hovered(self) -> Cell | None:
        pointer = self.pointer
        return self.view.cell_at(pointer) if pointer and not self.layer.covers(pointer) else None

    @property
    def _in_hand(self) -> GroundTools | Placement:
        drawing = self._tab is Tab.GROUND and self.tools.settings.tool is not Tool.PROPS
        return self.tools if drawing and not self.placement.request else self.placement

    @property
    def _root(self) -> Address:
        return SCENARIO if self._tab is Tab.SCENARIO and self.draft.document.scenario else MAP

    def _open_tab(self, tab: Tab) -> None:
        self._tab = tab
        self._put_down()
        self.placement.select(self._root)

    def _put_down(self) -> bool:
        """Drop whatever is half done, and return whether anything was."""
        self._holding = None
        return any([self.tools.cancel(), self.placement.cancel()])

    def _undo(self) -> None:
        self._put_down()
        self.draft.undo()

    def _redo(self) -> None:
        self._put_down()
        self.draft.redo()

    def _leave(self) -> None:
        def show_title() -> None:
            # Saving on the way out may give it a path, so that is read last.
            routes.title(self.window, showing=self.draft.path if self.draft.document.scenario else None)

        self.files.offer_to_save(show_title)

    def may_quit(self) -> bool:
        if self.window.top_screen is not self:
            # The draft is kept, and is offered when the editor is next opened.
            self.work.finish()
            self.files.stop_test()
            return True
        self.files.offer_to_save(partial(self.window.show, None))
        return False

    def close(self) -> None:
        self.view.close()
        self.view.controller.release_keys()

    def take_file(self, path: Path) -> bool:
        raise BadInput(path.name, "", "to start on this file, go back and drop it on the title screen")

    def _make_character(self, then: Handler) -> None:
        def come_back() -> None:
            self.window.show(self)
            then()

        self.work.finish()
        routes.characters(self.window, come_back)

    def _start_scenario(self, ruleset: RulesetName) -> None:
        self.draft.edit(document_on(self.draft.document.map, ruleset))
        self._open_tab(Tab.SCENARIO)

    def _ask_for_size(self) -> None:
        self._put_down()
        self.window.open(ResizePopup(self.window, self.draft.document.map.size, self._resize))

    def _resize(self, extent: Area) -> None:
        with self.actions.reporting():
            self.draft.edit(resized(self.draft.document, extent, self.draft.units))

    def _ask_where_to_play(self) -> None:
        if self.files.ready_setup():
            self.placement.request = Request(
                "Click where the players are to start. Esc stops.", False, self.files.play
            )

    def _show_fault(self, fault: Fault) -> None:
        self._open_tab(Tab.SCENARIO)
        self.placement.select(fault.address)
        at_fault = (
            each for each in self.placement.markers if each.address[: len(fault.address)] == fault.address
        )
        owned = (each for each in self.placement.markers if each.owner == self.placement.selected)
        if marker := next(at_fault, None) or next(owned, None):
            self.view.controller.show(FRect(marker.area))

    def _set_threat(self, threat: int) -> None:
        """The threat changes no rule, so a test that was up to date still is."""
        if self.draft.document.scenario and self.files.tested:
            self.actions.set(THREAT, threat)
            self.files.tested = self.files.tested.with_part(THREAT, threat)

    def _change_view(self, settings: ViewSettings) -> None:
        self._view_settings = settings

    def _scroll(self, offset: float) -> None:
        self._scrolled = self.placement.selected, offset

    def handle(self, event: Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        if event.type == SHORTCUT:
            self._press_shortcut(event.key, bool(event.mod & pygame.KMOD_SHIFT))
        elif key in ARROWS:
            super().handle(event)
        elif key in TAB_KEYS:
            self._open_tab(TAB_KEYS[key])
        elif key == pygame.K_ESCAPE:
            self._go_back()
        elif self._holding or not self.operate(self.layer, event):
            self._use_map(event)

    def _press_shortcut(self, key: int, shifted: bool) -> None:
        handlers: dict[int, Handler] = {
            pygame.K_z: self._redo if shifted else self._undo,
            pygame.K_y: self._redo,
            pygame.K_s: self.files.save,
        }
        if self._tab is Tab.GROUND:
            handlers |= dict.fromkeys((pygame.K_c, pygame.K_v), self.tools.copy)
        if key in handlers:
            handlers[key]()

    def _go_back(self) -> None:
        """Drop what is half done, or else select what the selection is in. Only the Back button leaves."""
        if not self._put_down() and len(selected := self.placement.selected) > 1:
            self.placement.select(selected[:-1])

    def _use_map(self, event: Event) -> None:
        over_panel = self.pointer is not None and self.layer.covers(self.pointer)
        left = getattr(event, "button", None) == pygame.BUTTON_LEFT
        if not (event.type == pygame.MOUSEWHEEL and over_panel):
            self.view.controller.handle(event, self.pointer)
        if event.type == pygame.MOUSEBUTTONDOWN and left and (cell := self._hovered):
            self._holding = self._in_hand
            if self._holding is self.tools:
                self.tools.press(cell)
            else:
                self.placement.press(cell, self._root)
        elif event.type == pygame.MOUSEMOTION and self._holding:
            self._holding.drag(self.view.nearest_cell(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP and left and (holding := self._holding):
            self._holding = None
            with self.actions.reporting():
                holding.release()

    def update(self, seconds: float) -> None:
        self.view.controller.update(seconds, self.window.surface.size)

    def draw(self, screen: Surface) -> None:
        if self.window.top_screen is not self:
            self.view.controller.release_keys()
        self.work.update()
        findings, hovered = self.work.findings, self._hovered
        if findings and findings.document is self.draft.document and not self._holding:
            self.view.terrain = findings.terrain
        self.view.show(self.draft.document, self._view_settings.lit, self._holding is self.tools)
        self.begin(screen)
        clear = self._lay_out(hovered)
        self.view.frame(screen.size, FRect([each * self.layer.scale for each in clear]), self.layer.scale)
        self._draw_map(screen, hovered)
        self.layer.draw(screen, None if self._holding else self.pointer)

    def _lay_out(self, hovered: Cell | None) -> FRect:
        """Place the panels, and return the room that they leave for the map."""
        layer, draft, placement = self.layer, self.draft, self.placement
        top, below = split_rows(layer.needed_area.inflate(24, 24), BAR_HEIGHT, None)
        left, middle, right = split_columns(below, TOOLS_WIDTH, None, INSPECTOR_WIDTH)
        tools, view = split_rows(left, None, VIEW_HEIGHT)
        clear, hint = split_rows(middle, None, HINT_HEIGHT)
        saved = draft.path is not None and not draft.has_changes
        layer.fill(
            top,
            top_bar,
            BarState(draft.document.name, self._tab, saved, draft.can_undo, draft.can_redo),
            self._handlers,
            self.files,
        )
        self._place_tools(tools)
        layer.fill(view, tool_panels.view_panel, self._view_settings, self._change_view)
        words = self._in_hand.hint if hovered or placement.request else PANNING
        layer.fill(hint, hint_bar, words, bool(placement.request), self._describe(hovered))
        if findings := self.work.findings:
            faults = layer.build(faults_panel, findings, draft.units, INSPECTOR_WIDTH, self._show_fault)
            right, under = split_rows(right, None, faults.height)
            layer.place_at(faults, under.topleft)
        selected = placement.selected
        offset = self._scrolled[1] if self._scrolled[0] == selected else 0
        layer.fill(
            right, inspector, placement.inspected, selected, draft.units, self.actions, offset, self._scroll
        )
        if test := self.files.test:
            report = layer.build(
                report_panel,
                test.report,
                self.files.tested != draft.document,
                draft.document.at(THREAT),
                REPORT_WIDTH,
                self._set_threat,
                self.files.stop_test,
            )
            layer.place_at(report, clear.topleft)
        return clear.inflate(-2 * SMALL, -2 * SMALL)

    def _place_tools(self, box: FRect) -> None:
        document, fill = self.draft.document, self.layer.fill
        if self._tab is Tab.GROUND:
            fill(
                box,
                tool_panels.ground_panel,
                self.tools.settings,
                None if is_traced(document.map) else document.map.theme,
                self.tools,
                self._ask_for_size,
            )
        elif document.scenario:
            side = min(self.placement.side, len(document.at(SIDES)) - 1)
            fill(
                box,
                tool_panels.scenario_panel,
                self.placement.inspected,
                side,
                self.draft.units,
                self.actions,
            )
        else:
            fill(box, tool_panels.no_scenario_panel, self._start_scenario)

    def _describe(self, cell: Cell | None) -> str:
        if cell is None or cell not in self.view.terrain:
            return f"{self.view.terrain.width} × {self.view.terrain.height} m"
        tile, level = paints_at(self.draft.document.map, cell)
        name = in_words(tile.tile or "") + ("" if tile.metres is None else f" {tile.metres:g} m")
        return f"{cell[0]}, {cell[1]} · {name}" + (f" · level {level.metres:g} m" if level.metres else "")

    def _draw_map(self, screen: Surface, hovered: Cell | None) -> None:
        camera, terrain, scale, settings = (
            self.view.camera,
            self.view.terrain,
            self.layer.scale,
            self._view_settings,
        )
        self.view.draw(screen, self.window.ambient_seconds)
        if settings.grid:
            # The panels at either side hide the rest.
            between = self.view.controller.clear.inflate(2 * GRID_OVERLAP * scale, 2 * screen.height)
            size = terrain.width, terrain.height
            draw_grid(screen, Vector2(camera.origin), camera.zoom, size, Rect(between))
        if wash := self._wash_for(terrain, settings.overlay, settings.size, hovered):
            wash.draw(screen, camera)
        if (cells := self.tools.dragged_cells()) is not None:
            Wash(terrain, coloured(cells, DRAGGED)).draw(screen, camera)
        if test := self.files.test:
            draw_falls(screen, camera, terrain, test.report.falls, side_colours(test.sides))
        labels = Labels(screen, scale, self.layer.solids())
        shows_props = self._tab is Tab.GROUND and self._in_hand is self.placement
        markers = [each for each in self.placement.markers if shows_props or each.address[:1] != MAP]
        draw_markers(labels, camera, terrain, markers, self.draft.units, self.placement.selected)
        labels.draw()
        if area := self._in_hand.outline(hovered):
            outline(screen, box_of(camera, terrain, area), HIGHLIGHT, scale)
