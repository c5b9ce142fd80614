"""What every screen that shows a battle has: the board, the camera, the panels and a cursor."""

import math
from collections.abc import Callable, Iterable, Mapping

import pygame
from pygame import Event, Surface, Vector2

from game.content.settings import AnimationSpeed
from game.engine import events
from game.engine.scenario import Setup
from game.engine.unit import Unit
from game.engine.view import View
from game.grid.cells import Cell
from game.match.planner import Planning
from game.ui.board.board import BoardRenderer, cell_at, unit_at
from game.ui.board.camera_controller import CameraController
from game.ui.board.event_animator import EventAnimator
from game.ui.board.ground_marks import draw_cursor
from game.ui.board.scenery import ground_for
from game.ui.board.terrain import TerrainView
from game.ui.board.unit_sprites import spot
from game.ui.hud.control_hints import Hints
from game.ui.hud.handlers import HudHandlers
from game.ui.hud.hud import Hud
from game.ui.hud.minimap import Minimap
from game.ui.rulesets import PRESENTATIONS
from game.ui.screens.reference.screen import ReferencePopup
from game.ui.sound import Cue
from game.ui.toolkit.canvas import Canvas, Point
from game.ui.toolkit.input.keys import ARROWS, PANELS, RULES
from game.ui.toolkit.layer import scale_for
from game.ui.toolkit.window import SMALLEST_LAYOUT, Screen, Window

NOTICE_LASTS = 2.5
TEMPOS = {
    AnimationSpeed.SLOW: 0.6,
    AnimationSpeed.NORMAL: 1,
    AnimationSpeed.FAST: 2,
    AnimationSpeed.FASTEST: 4,
}
SHAKE = 6
"""Pixels at most."""
CURSOR_STRIDE = 13
"""The fewest pixels that the cursor goes in a step, however far out the camera is."""
LOG_STEP = 5


class BattleViewport(Screen):
    needs = SMALLEST_LAYOUT

    def __init__(
        self, window: Window, setup: Setup, colours: Mapping[str, str], ground: TerrainView | None
    ) -> None:
        super().__init__(window)
        self.colours = dict(colours)
        self.look = PRESENTATIONS[setup.scenario.ruleset]
        self.board = BoardRenderer(ground or ground_for(setup), self.colours, self.look)
        self._setup = setup
        self._viewer: str | None = None
        self._rubble_drawn: frozenset[Cell] = frozenset()
        self.minimap = Minimap(setup.map)
        self.cursor: Cell | None = None
        """The cell that the arrows have reached. The mouse puts it away."""
        self.pinned: int | None = None
        self._steering = False
        """The pointer went down on the minimap, and has not come up."""
        self._notice, self._notice_until = "", 0.0

    def look_afresh(self, view: View, history: Iterable[events.Event], keep_camera: bool = False) -> None:
        """Starts from nothing, so that no figure, log line or camera position passes between players."""
        if view.side not in (None, self._viewer) and self._rubble_drawn - view.terrain.rubble:
            # The old picture would show the last viewer's rubble until it had been painted again.
            self.board.ground.close()
            self.board.ground = ground_for(self._setup)
        self._viewer = view.side
        self.view, size = view, self.window.screen.size
        self.stage: EventAnimator[View] = self.look.stage(view, history, self.colours)
        if not keep_camera:
            extent = view.terrain.width, view.terrain.height
            first = next(
                (unit for unit in view.units.values() if unit.able and view.side in (None, unit.side)), None
            )
            at = self.stage.puppets[first.id].at if first else Vector2(extent) / 2
            self.rig = CameraController(extent, size, scale_for(size), at)
        self.board.ground.set_fog(view.visible, ease=False)
        self.hud: Hud[View] = self.look.hud(self.layer, self.colours, self.minimap)
        self.hud.handlers = self.hud_handlers()
        self.pinned = self.cursor = None
        self._notice_until = 0

    def hud_handlers(self) -> HudHandlers:
        return HudHandlers(
            choose_unit=lambda id: self.press(f"unit:{id}"),
            look_at=lambda cell: self.rig.glide_to(spot(self.view.terrain, cell)),
            next_initiative_page=lambda: self.press("initiative"),
            toggle_log=lambda: self.press("log"),
            scroll_log=lambda way: self.press(f"scroll:{way}"),
            toggle_minimap=lambda: self.press("minimap"),
            open_menu=lambda: self.press("menu"),
            choose_action=lambda id: self.press(f"action:{id}"),
            toggle_action_group=lambda group: self.press(f"group:{group.name}"),
            aim_at=lambda location: self.press(f"action:aim:{location}"),
            undo=lambda: self.press("action:undo"),
            hint=lambda: self.press("advice"),
            toggle_reasons=lambda: self.press("action:reasons"),
            ride_on=lambda: self.press("action:ride-on"),
            answer=lambda choice: self.press("answer:" if choice is None else f"answer:{choice}"),
            roll_the_rest=lambda: self.press("roll-rest"),
        )

    def catch_up(self, view: View) -> None:
        """Once the stage has played all that led to a view."""
        self.view = view
        self.stage.match(view)
        self.board.ground.set_fog(view.visible, ease=not self.window.settings.reduced_motion)

    def close(self) -> None:
        self.board.ground.close()

    def notify(self, text: str) -> None:
        self._notice, self._notice_until = text, self.window.seconds + NOTICE_LASTS

    def hush(self) -> None:
        """Takes the banner down now, so that what is stacked under it won't jump when it lapses."""
        self._notice_until, self.stage.banner = 0, ""

    def refuse(self, reason: str) -> None:
        self.window.sound(Cue.REFUSE)
        self.notify(reason)

    def handle(self, event: Event) -> None:
        pointer = self.pointer
        if event.type == pygame.MOUSEWHEEL and self.hud.log_open and pointer and self.layer.covers(pointer):
            self.hud.log_scroll -= event.y
            return
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self.cursor = None
        if self._steer(event):
            return
        if event.type == pygame.KEYDOWN and event.key in ARROWS:
            self.step(ARROWS[event.key])
            return
        self.rig.handle(event, None if pointer and self._on_minimap(pointer) else pointer)
        if event.type == pygame.KEYDOWN and self.layer.focus and event.key in (PANELS, pygame.K_ESCAPE):
            self.layer.focus = None
        elif pressed := self.layer.pressed_hotspot(event):
            self.window.sound(Cue.PRESS)
            pressed.on_press() if pressed.on_press else self.press(pressed.id)
        elif event.type == pygame.KEYDOWN and not (self.layer.focus and event.key == pygame.K_RETURN):
            self.key(event.key)
        elif event.type == pygame.MOUSEBUTTONDOWN and not self.layer.covers(event.pos):
            self.click(event.button, event.pos)

    def step(self, way: tuple[int, int]) -> None:
        self.layer.step(way)

    def move_cursor(self, way: tuple[int, int], start: Cell) -> None:
        (x, y), terrain = self.cursor or start, self.view.terrain
        stride = max(1, CURSOR_STRIDE // self.rig.camera.zoom)
        self.cursor = (
            min(max(x + way[0] * stride, 0), terrain.width - 1),
            min(max(y + way[1] * stride, 0), terrain.height - 1),
        )
        self.rig.keep_in_sight(spot(terrain, self.cursor))

    def _on_minimap(self, pixel: Point) -> bool:
        return self.minimap.box is not None and self.minimap.box.collidepoint(pixel)

    def _steer(self, event: Event) -> bool:
        """Whether the event moved the camera by the minimap."""
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._steering = self._on_minimap(event.pos)
        elif event.type == pygame.MOUSEMOTION:
            self._steering = self._steering and bool(event.buttons[0]) and self.minimap.box is not None
        else:
            self._steering &= event.type != pygame.MOUSEBUTTONUP
            return False
        if self._steering:
            self.rig.jump_to(self.minimap.point_at(event.pos))
        return self._steering

    def let_go(self) -> None:
        """Of whatever is held down, as something else takes the input."""
        self.rig.let_go()
        self._steering = False

    def press(self, id: str) -> None:
        kind, _, name = id.partition(":")
        if kind == "log":
            self.hud.log_open = not self.hud.log_open
        elif kind == "scroll":
            self.hud.log_scroll += LOG_STEP * int(name)
        elif kind == "minimap":
            self.minimap.shown = not self.minimap.shown
        elif kind == "initiative":
            self.hud.turn_page(self.view)
        elif kind == "unit" and (puppet := self.stage.puppets.get(int(name))):
            self.rig.glide_to(puppet.at)
        elif kind == "place":
            x, y = map(int, name.split(","))
            self.rig.glide_to(spot(self.view.terrain, (x, y)))

    def key(self, key: int) -> None:
        if key == PANELS:
            self.layer.focus_on()
        elif key == RULES:
            self.let_go()
            self.window.open(ReferencePopup(self.window, self.view.book))
        elif key == pygame.K_n:
            self.press("minimap")
        elif key == pygame.K_c and self.view.active in self.stage.puppets:
            self.cursor = None
            self.press(f"unit:{self.view.active}")

    def click(self, button: int, pixel: Point) -> None:
        if button == pygame.BUTTON_RIGHT:
            unit = self.under(self.view, self.view.units.values())[1]
            self.pinned = unit.id if unit else None

    @property
    def off_the_board(self) -> bool:
        """Whether neither the cursor nor the pointer is on it."""
        pointer = self.pointer
        covered = pointer is None or (self.layer.covers(pointer) and not self.rig.dragging) or self._steering
        return self.cursor is None and covered

    def under(
        self, view: View, figures: Iterable[Unit], wanted: Callable[[Cell], bool] = bool
    ) -> tuple[Cell | None, Unit | None]:
        """What is at the cursor or the pointer. Only `figures` are picked by their miniatures."""
        camera = self.rig.camera
        if self.cursor:
            inside = (unit for unit in view.units.values() if self.cursor in unit.footprint.cells())
            return self.cursor, next((unit for unit in inside if unit.takes_room), None)
        if self.pointer is None:
            return None, None
        unit = unit_at(self.view, self.stage, camera, self.pointer, figures, self.layer.scale)
        return cell_at(view, camera, self.pointer, wanted), unit

    def animate(self, seconds: float) -> None:
        self.stage.calm = self.rig.calm = self.window.settings.reduced_motion
        self.stage.update(seconds * TEMPOS[self.window.settings.animation])

    def follow(self, seconds: float) -> None:
        """Keeps the camera on the action, and plays what it sounds like."""
        stage, camera = self.stage, self.rig.camera
        if stage.attention is not None:
            self.rig.keep_in_sight(stage.attention)
            stage.attention = None
        self.rig.update(seconds, self.window.screen.size)
        for cue, at in stage.heard:
            across = 0 if at is None else (at.x - camera.x) * camera.zoom / camera.viewport[0]
            self.window.sound(cue, max(-0.8, min(0.8, 2 * across)))
        stage.heard.clear()

    def inspected(self) -> int | None:
        """The unit whose card is asked for."""
        kind, _, name = self.hovered().partition(":")
        return int(name) if kind == "unit" else self.pinned

    def hovered(self) -> str:
        found = self.layer.hovered(None if self.rig.dragging else self.pointer)
        return found[0].id if found else ""

    def lay_out(
        self, planning: Planning | None, inspected: int | None, footer: Canvas | None, advice: Hints | None
    ) -> None:
        notice = self._notice if self.window.seconds < self._notice_until else ""
        self.rig.camera.viewport, self.rig.scale = self.window.screen.size, self.layer.scale
        self.hud.lay_out(self.view, self.stage, self.rig.camera, planning, inspected, notice, footer, advice)

    def draw_board(self, screen: Surface, planning: Planning | None) -> None:
        camera, scale, seconds = self.rig.camera, self.layer.scale, self.window.seconds
        camera.viewport, steady = screen.size, (camera.x, camera.y)
        reach = SHAKE * scale * self.stage.tremble / camera.zoom
        camera.x, camera.y = (
            camera.x + reach * math.sin(seconds * 71),
            camera.y + reach * math.cos(seconds * 53),
        )
        seconds, panels = self.window.ambient_seconds, self.layer.solids()
        self._rubble_drawn = self.stage.rubble
        self.board.draw(screen, camera, scale, seconds, self.view, self.stage, planning, panels)
        camera.x, camera.y = steady
        if self.cursor:
            draw_cursor(screen, camera, scale, self.view.terrain, self.cursor)

    def draw_panels(self, screen: Surface) -> None:
        self.layer.draw(screen, None if self.rig.dragging else self.pointer)
