"""The viewport shows a battle: its board, camera, cursor, animations and panels.

The battle screen, the replay screen and the kiosk's attract loop each have one.
"""

import math
from collections.abc import Callable, Iterable, Mapping

import pygame
from pygame import Event, Rect, Surface, Vector2

from game.content.settings import AnimationSpeed
from game.engine import events
from game.engine.forecast import Forecast
from game.engine.scenario import Setup
from game.engine.unit import Unit
from game.engine.view import View
from game.grid.cells import Cell
from game.match.click_planner import Planning
from game.ui import routes
from game.ui.board.board_renderer import BoardRenderer, cell_at, unit_at
from game.ui.board.camera import Camera
from game.ui.board.camera_controller import ZOOM_KEYS, CameraController
from game.ui.board.camera_director import CameraDirector
from game.ui.board.clouds_hazards_and_items import ground_for
from game.ui.board.edge_markers import EdgeMarkers
from game.ui.board.event_animator import EventAnimator
from game.ui.board.ground_marks import draw_cursor
from game.ui.board.label_placement import Labels
from game.ui.board.out_of_sight import Interests, Unseen
from game.ui.board.terrain import TerrainView
from game.ui.board.unit_sprites import map_position
from game.ui.hud.clear_area import clear_area
from game.ui.hud.control_hints import Hints
from game.ui.hud.handlers import HudHandlers
from game.ui.hud.hud import Hud
from game.ui.hud.minimap import Minimap
from game.ui.rulesets import PRESENTATIONS
from game.ui.shared.battle_mood import BattleMood
from game.ui.shared.forecast_source import ForecastSource
from game.ui.sound import Cue
from game.ui.toolkit.canvas import Canvas, Hotspot, Point
from game.ui.toolkit.input.key_bindings import ARROWS, CARD, PANELS, RULES
from game.ui.toolkit.layer import PanelLayer, scale_for
from game.ui.toolkit.window import Window

NOTICE_SECONDS = 2.5
ANIMATION_RATES = {
    AnimationSpeed.SLOW: 0.6,
    AnimationSpeed.NORMAL: 1,
    AnimationSpeed.FAST: 2,
    AnimationSpeed.FASTEST: 4,
}
MAX_SHAKE_PIXELS = 6
CURSOR_STRIDE = 13
"""The fewest pixels that the cursor goes in a step, however far out the camera is."""
LOG_STEP = 5


class BattleViewport:
    """A screen calls `reset` to show the first view, and then `animate`, `follow` and the drawing methods."""

    view: View
    animator: EventAnimator[View]
    camera_controller: CameraController
    director: CameraDirector
    hud: Hud[View]

    def __init__(
        self,
        window: Window,
        layer: PanelLayer,
        pointer: Callable[[], Point | None],
        setup: Setup,
        colours: Mapping[str, str],
        ground: TerrainView | None,
    ) -> None:
        self.layer = layer
        self.pointer = pointer
        """It returns None while a popup or a dialog has the pointer."""
        self.colours = dict(colours)
        self.presentation = PRESENTATIONS[setup.scenario.ruleset]
        self.board = BoardRenderer(ground or ground_for(setup), self.colours, self.presentation)
        self.minimap = Minimap(setup.map)
        self.labels = Labels(window.surface)
        """Each `draw_board` starts these afresh, and `draw_panels` draws them."""
        self.markers = EdgeMarkers(layer, self._look_at_marked)
        self.cursor: Cell | None = None
        """The cell that the arrows have reached. The mouse clears it."""
        self.pinned: int | None = None
        """The unit whose card stays up after a right click."""
        self.handlers = HudHandlers(
            choose_unit=self.look_at_unit,
            look_at=self.look_at,
            next_initiative_page=self._next_initiative_page,
            toggle_log=self._toggle_log,
            scroll_log=self._scroll_log,
            toggle_minimap=self.minimap.toggle,
        )
        """These only change what is shown. A screen adds its own to them before it calls `reset`."""
        self.forecast_source = ForecastSource(window)
        self.repaints = math.inf
        """A frame may repaint so many panels. While bots act, the rest take a few frames to follow."""
        self._window, self._setup = window, setup
        self._viewer: str | None = None
        self._inspected: int | None = None
        self._rubble_drawn: frozenset[Cell] = frozenset()
        self._notice, self._notice_until = "", 0.0

    @property
    def camera(self) -> Camera:
        return self.camera_controller.camera

    @property
    def forecast(self) -> Forecast | None:
        """Return what the enemies will do, if the settings show all of that."""
        return self.forecast_source.whole

    def reset(self, view: View, history: Iterable[events.Event], keep_camera: bool = False) -> None:
        """Show a view from scratch, so that no figure, log line or camera position passes between players."""
        if view.side not in (None, self._viewer) and self._rubble_drawn - view.terrain.rubble:
            # The old picture would show the last viewer's rubble until it had been painted again.
            self.board.ground.close()
            self.board.ground = ground_for(self._setup)
        self.layer.forget_paintings()
        self.view, self._viewer = view, view.side
        self.forecast_source.use(view)
        self.animator = self.presentation.animator(view, history, self.colours)
        self.animator.on_view_reached = self._show_view
        if not keep_camera:
            self._reset_camera()
        self.board.ground.set_fog(view.visible, ease=False)
        self.hud = self.presentation.hud(self.layer, self.colours, self.minimap)
        self.hud.handlers = self.handlers
        self.pinned = self.cursor = None
        self._mood = BattleMood()
        self._notice_until = 0

    def _reset_camera(self) -> None:
        view, size = self.view, self._window.surface.size
        extent = view.terrain.width, view.terrain.height
        own = (unit.id for unit in view.units.values() if unit.able and view.side in (None, unit.side))
        start = next(map(self.position_of, own), Vector2(extent) / 2)
        self.camera_controller = CameraController(extent, size, scale_for(size), start)
        self.camera_controller.clear = clear_area(self.layer, size)
        self.director = CameraDirector(self.camera_controller)

    def catch_up(self, view: View) -> None:
        """Show a later view, once the animator has played all that led to it."""
        self.forecast_source.catch_up(view)
        self._show_view(view)

    def _show_view(self, view: View) -> None:
        self.view = view
        self.animator.sync(view)
        self.board.ground.set_fog(view.visible, ease=not self._window.settings.reduced_motion)

    def close(self) -> None:
        self.board.ground.close()

    @property
    def notice(self) -> str:
        return self._notice if self._window.seconds < self._notice_until else ""

    def notify(self, text: str) -> None:
        self._notice, self._notice_until = text, self._window.seconds + NOTICE_SECONDS

    def show_error(self, reason: str) -> None:
        self._window.sound(Cue.REFUSE)
        self.notify(reason)

    def clear_banner(self) -> None:
        """Take the banner down now, so that what is stacked under it won't jump when it lapses."""
        self._notice_until, self.animator.banner = 0, ""

    def handle(self, event: Event) -> bool:
        """Offer an event to the minimap, the camera and the panels, and return whether it was used up.

        The screen is left with the arrows, the keys that no panel has, and clicks on the board.
        """
        layer, pointer = self.layer, self.pointer()
        key = event.key if event.type == pygame.KEYDOWN else None
        if event.type == pygame.MOUSEWHEEL and self.hud.log_open and pointer and layer.covers(pointer):
            self.hud.log_scroll -= event.y
            return True
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self.cursor = None
        if self.minimap.drag(event):
            self.director.hold()
            self.camera_controller.jump_to(self.minimap.point_at(event.pos))
            return True
        if key in ARROWS or (key == CARD and self.hud.card_size.inspecting):
            return False
        zoom = self.camera_controller.zoom
        self.director.handle(event, None if pointer and self.minimap.covers(pointer) else pointer)
        if key in ZOOM_KEYS and self.camera_controller.zoom == zoom:
            self.notify(f"The camera is as far {'in' if ZOOM_KEYS[event.key] > 0 else 'out'} as it goes")
        if layer.focus and key in (PANELS, pygame.K_ESCAPE):
            layer.focus = None
            return True
        if pressed := layer.pressed_hotspot(event):
            self._window.sound(Cue.PRESS)
            if pressed.on_press:
                pressed.on_press()
            return True
        if event.type == pygame.MOUSEBUTTONDOWN:
            return layer.covers(event.pos)
        return layer.focus is not None and key == pygame.K_RETURN

    def handle_key(self, key: int) -> None:
        """Answer a key that the screen has no other use for."""
        if key in ARROWS:
            self.layer.step(ARROWS[key])
        elif key == PANELS:
            self.layer.focus_on()
        elif key == RULES:
            self.open_rules()
        elif key == pygame.K_n:
            self.minimap.toggle()
        elif key == pygame.K_c and (active := self.view.active) in self.animator.sprites:
            self.cursor = None
            self.handlers.choose_unit(active)

    def release_input(self) -> None:
        """Release held keys and buttons, as a popup or a dialog takes the input."""
        self.camera_controller.release_keys()
        self.minimap.dragging = False

    def open_rules(self) -> None:
        self.release_input()
        routes.reference(self._window, self.view.book)

    def _toggle_log(self) -> None:
        self.hud.log_open = not self.hud.log_open

    def _scroll_log(self, direction: int) -> None:
        self.hud.log_scroll += LOG_STEP * direction

    def _next_initiative_page(self) -> None:
        self.hud.turn_page(self.view)

    def position_of(self, unit: int) -> Vector2:
        return self.animator.sprites[unit].at

    def look_at(self, cell: Cell) -> None:
        self.director.look_at(map_position(self.view.terrain, cell))

    def look_at_unit(self, unit: int) -> None:
        """Look at a unit. Looking at the one whose turn it is hands the camera back to the game."""
        if unit == self.view.active:
            self.director.resume()
        elif unit in self.animator.sprites:
            self.director.look_at(self.position_of(unit))

    def _look_at_marked(self, marked: Unseen) -> None:
        if marked.unit is None:
            self.director.look_at(marked.at)
        else:
            self.look_at_unit(marked.unit)

    def keep_in_sight(self, unit: int) -> None:
        self.camera_controller.keep_in_sight(self.position_of(unit))

    def move_cursor(self, direction: tuple[int, int], start_at: int | None) -> None:
        """Move the cursor a step. If it isn't showing, it starts on a unit, or else mid-screen."""
        terrain, unit = self.view.terrain, self.view.units.get(start_at or 0)
        middle = unit.footprint.centre if unit else (self.camera.x, self.camera.y)
        x, y = self.cursor or (int(middle[0]), int(middle[1]))
        stride = max(1, CURSOR_STRIDE // self.camera.zoom)
        self.cursor = (
            min(max(x + direction[0] * stride, 0), terrain.width - 1),
            min(max(y + direction[1] * stride, 0), terrain.height - 1),
        )
        self.camera_controller.keep_in_sight(map_position(terrain, self.cursor))

    @property
    def pointing_at_board(self) -> bool:
        """Return whether the cursor is showing, or the pointer is on the board and clear of the panels."""
        if self.cursor is not None:
            return True
        if (pointer := self.pointer()) is None or self.minimap.dragging:
            return False
        return self.camera_controller.dragging or not self.layer.covers(pointer)

    def pick(
        self, view: View, figures: Iterable[Unit] = (), wanted: Callable[[Cell], bool] = bool
    ) -> tuple[Cell | None, Unit | None]:
        """Return the cell and the unit at the cursor or the pointer.

        Only `figures` are picked by their miniatures. Where a roof hides a cell, the `wanted` one is meant.
        """
        if self.cursor:
            inside = (unit for unit in view.units.values() if self.cursor in unit.footprint.cells())
            return self.cursor, next((unit for unit in inside if unit.takes_room), None)
        if (pointer := self.pointer()) is None:
            return None, None
        pointer = self.camera_controller.unmagnified(pointer)
        unit = unit_at(self.view, self.animator, self.camera, pointer, figures, self.layer.scale)
        return cell_at(view, self.camera, pointer, wanted), unit

    def pin_card(self) -> None:
        """Keep up the card of the unit that is pointed at, or take the card down if there is none."""
        unit = self.pick(self.view, self.view.units.values())[1]
        self.pinned = unit.id if unit else None

    @property
    def _panel_pointer(self) -> Point | None:
        return None if self.camera_controller.dragging else self.pointer()

    def hovered(self) -> Hotspot | None:
        """Return the part of a panel that has the focus or the pointer."""
        found = self.layer.hovered(self._panel_pointer)
        return found[0] if found else None

    def hovered_portrait(self) -> int | None:
        return self.handlers.unit_of(self.hovered())

    def inspected(self) -> int | None:
        """Return the unit whose card the player has asked for."""
        portrait = self.hovered_portrait()
        return self.pinned if portrait is None else portrait

    def animate(self, seconds: float) -> None:
        settings = self._window.settings
        self.animator.reduced_motion = self.camera_controller.reduced_motion = settings.reduced_motion
        self.animator.update(seconds * ANIMATION_RATES[settings.animation])

    def follow(self, seconds: float) -> None:
        """Keep the camera on the action, and play its sounds."""
        animator, camera = self.animator, self.camera
        self.director.update(seconds, self.view, animator, self.forecast)
        self.camera_controller.update(seconds, self._window.surface.size)
        for cue, at in animator.pending_sounds:
            across = 0 if at is None else (at.x - camera.x) * camera.zoom / camera.viewport[0]
            self._window.sound(cue, max(-0.8, min(0.8, 2 * across)))
        animator.pending_sounds.clear()
        animator.casualties.update(seconds)
        animator.speech.update(seconds)

    def lay_out(
        self,
        planning: Planning | None = None,
        inspected: int | None = None,
        footer: Canvas | None = None,
        control_hints: Hints | None = None,
    ) -> None:
        """Place the panels. A `footer` replaces the action bar, and `control_hints` the preview."""
        camera = self.camera
        camera.viewport, self.camera_controller.scale = self._window.surface.size, self.layer.scale
        if planning:
            self.forecast_source.use(planning.view)
            self.director.note_players_turn(
                self.view.turn, planning.planner.pointing(planning.view) is not None
            )
        self.hud.forecast, self._inspected = self.forecast, inspected
        self.hud.card_size.update(self.layer, self._panel_pointer, inspected is not None)
        self._window.mood = self._mood.at(self.view, self._window.seconds)
        with self.layer.repainting_at_most(self.repaints):
            self.hud.lay_out(
                self.view, self.animator, camera, planning, inspected, self.notice, footer, control_hints
            )

    def draw_board(self, screen: Surface, planning: Planning | None = None) -> None:
        camera, scale, seconds = self.camera, self.layer.scale, self._window.seconds
        camera.viewport, steady = screen.size, (camera.x, camera.y)
        shake = MAX_SHAKE_PIXELS * scale * self.animator.shake / camera.zoom
        camera.x += shake * math.sin(seconds * 71)
        camera.y += shake * math.cos(seconds * 53)
        self.labels = Labels(screen, scale, self.layer.solids())
        self._rubble_drawn = self.animator.rubble
        if self.repaints <= self.layer.repainted:
            self.board.ground.put_off_work()
        self.camera_controller.clear = clear_area(self.layer, screen.size)
        screen.set_clip(self._magnified_part(screen))
        self.board.forecast.show(
            self.forecast_source.for_board(self.animator, self._inspected), planning, camera.zoom, scale
        )
        self.board.draw(self.labels, camera, self._window.ambient_seconds, self.view, self.animator, planning)
        if self._window.settings.spoken_lines:
            self.animator.speech.label(self.labels, camera, self.animator.sprites)
        screen.set_clip(None)
        camera.x, camera.y = steady
        if self.camera_controller.magnification == 1:
            self._mark_the_unseen(planning)
        if self.cursor:
            draw_cursor(screen, camera, scale, self.view.terrain, self.cursor)

    def _magnified_part(self, screen: Surface) -> Rect:
        return screen.get_rect().scale_by(1 / self.camera_controller.magnification)

    def _mark_the_unseen(self, planning: Planning | None) -> None:
        board, (targets, attackable) = (
            self.board,
            (planning.target_ids, planning.attackable_ids) if planning else ((), ()),
        )
        interests = Interests(
            targets, self.forecast, self.presentation.fallen_plate, attackable, board.forecast.plated
        )
        figures = [*board.figure_boxes, *board.aimed_boxes]
        for box in self.markers.lay_out(
            self.view, self.animator.visible_sprites, self.camera, interests, figures
        ):
            self.labels.avoid(box)

    def draw_panels(self, screen: Surface) -> None:
        if self.camera_controller.magnification == 1:
            self.labels.draw()
        else:
            pygame.transform.scale(
                screen.subsurface(self._magnified_part(screen)).copy(), screen.size, screen
            )
        self.layer.draw(screen, self._panel_pointer)

    def remove_panels(self) -> None:
        """Leave nothing that could be pressed, while the screen shows something else."""
        self.layer.placed, self.minimap.box = [], None
