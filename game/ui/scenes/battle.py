"""The battle screen: turns clicks and keys into commands, and lets the bots take their turns."""

import math
import time

import pygame
from pygame import Event, Surface, Vector2

from game.battle.commands import (
    Answer,
    Attack,
    Command,
    Concede,
    EndTurn,
    IllegalCommand,
    Pointed,
    Rend,
    Undo,
)
from game.battle.unit import Unit
from game.battle.view import View
from game.grid.cells import Cell
from game.ui.board.board import Board, cell_at, unit_at
from game.ui.board.puppets import spot
from game.ui.board.rig import CameraRig
from game.ui.board.scenery import ground_for
from game.ui.board.stage import Stage
from game.ui.board.terrain import Ground
from game.ui.canvas import Point
from game.ui.dangers import threats
from game.ui.hud.actions import SHELVES
from game.ui.hud.hud import Hud
from game.ui.hud.minimap import Minimap
from game.ui.layer import MIDDLE, Layer, scale_for
from game.ui.match import Match
from game.ui.narration import Log
from game.ui.planner import MOVE, Forecast, Planner, Planning
from game.ui.scenes import dialogs
from game.ui.scenes.dialogs import Dialog, paint_dialog
from game.ui.seating import Seating
from game.ui.theme import INK
from game.ui.window import Scene, Window
from rules.aegis.terms import Location

BOT_SLICE = 0.012
"""Seconds of a frame that bots may use for commands with nothing to show."""
NOTICE_LASTS = 2.0
DIMMED = (110, 110, 125)


class BattleScene(Scene):
    def __init__(self, window: Window, seating: Seating, ground: Ground | None = None) -> None:
        super().__init__(window)
        self.match = Match(seating)
        self.board = Board(ground or ground_for(seating.setup), seating.colours)
        self.minimap = Minimap(seating.setup.map)
        self._steering = False
        """The pointer went down on the minimap, and has not come up."""
        self.overlay = Layer()
        self.dialog: Dialog | None = None
        self.planner = Planner()
        self._turn: tuple[int, int | None] | None = None
        self._pinned: int | None = None
        self._hovered: tuple[View | None, Cell | None, Unit | None] = None, None, None
        self._skipping = False
        self._notice, self._notice_until = "", 0.0
        self._look_afresh()

    def _look_afresh(self) -> None:
        """Starts from nothing, so that no figure, log line or camera position passes between players."""
        match, size = self.match, self.window.screen.size
        self.view = match.view
        self.stage = Stage(self.view, match.battle.history(match.viewer), match.seating.colours)
        ours = [self.stage.puppets[unit.id].at for unit in self.view.allies]
        extent = match.seating.setup.map.size
        self.rig = CameraRig(extent, size, scale_for(size), ours[0] if ours else Vector2(extent) / 2)
        self.board.ground.set_fog(self.view.visible, ease=False)
        self.hud = Hud(self.layer, match.seating.colours, self.minimap)
        self._pinned = self._turn = None

    @property
    def player(self) -> View | None:
        """The view to take orders against, when the screen is ready for them."""
        ready = not self.stage.busy and self.view is self.match.view and not self.view.decision
        return self.match.player if ready else None

    def close(self) -> None:
        self.board.ground.close()

    def handle(self, event: Event) -> None:
        if self.dialog:
            if pressed := self.overlay.pressed(event):
                self._answer(pressed)
            return
        pointer = self.window.pointer
        if event.type == pygame.MOUSEWHEEL and self.hud.log_open and pointer and self.layer.covers(pointer):
            self.hud.log_scroll -= event.y
            return
        if self._steer(event):
            return
        self.rig.handle(event, None if pointer and self._on_minimap(pointer) else pointer)
        if pressed := self.layer.pressed(event):
            self.press(pressed)
        elif event.type == pygame.KEYDOWN:
            self._key(event.key)
        elif event.type == pygame.MOUSEBUTTONDOWN and not self.layer.covers(event.pos):
            self._click(event.button, event.pos)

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

    def press(self, id: str) -> None:
        kind, _, name = id.partition(":")
        if kind == "log":
            self.hud.log_open = not self.hud.log_open
        elif kind == "minimap":
            self.minimap.shown = not self.minimap.shown
        elif kind == "initiative":
            self.hud.turn_page(self.view)
        elif kind == "menu":
            self._pause()
        elif kind == "unit" and (puppet := self.stage.puppets.get(int(name))):
            self.rig.glide_to(puppet.at)
            if self.player and any(enemy.id == int(name) for enemy in self.player.enemies):
                self.planner.target = int(name)
        elif kind == "place":
            x, y = map(int, name.split(","))
            self.rig.glide_to(spot(self.view.terrain, (x, y)))
        elif kind == "answer" and self.match.player and not self.stage.busy:
            self._order(Answer(int(name)))
        elif kind == "action" and (view := self.player):
            self._act(view, name)

    def _key(self, key: int) -> None:
        view = self.player
        if key == pygame.K_ESCAPE and view and self.planner.shelf:
            self.planner.shelf = None
        elif key == pygame.K_ESCAPE and view and (self.planner.selected != MOVE or self.planner.target):
            self.planner.selected, self.planner.target = MOVE, None
        elif key == pygame.K_ESCAPE:
            self._pause()
        elif key == pygame.K_F1:
            self._ask(dialogs.CONTROLS)
        elif key == pygame.K_n:
            self.press("minimap")
        elif key == pygame.K_SPACE:
            self._skipping = view is None
        elif key == pygame.K_c and self.view.active in self.stage.puppets:
            self.press(f"unit:{self.view.active}")
        elif key == pygame.K_TAB and view and (target := self.planner.next_target(view)):
            self.window.pointer = None
            self.rig.keep_in_sight(self.stage.puppets[target.id].at)
        elif key in (pygame.K_RETURN, pygame.K_KP_ENTER) and view and self.planner.target:
            self._commit(self.planner.forecast(view, None, view.units.get(self.planner.target)))

    def _click(self, button: int, pixel: tuple[int, int]) -> None:
        if button == pygame.BUTTON_RIGHT:
            unit = unit_at(self.view, self.stage, self.rig.camera, pixel, self.view.units.values())
            self._pinned = unit.id if unit else None
        elif button == pygame.BUTTON_LEFT and (view := self.player):
            self._commit(self._forecast(view))
        elif button == pygame.BUTTON_LEFT and self.stage.busy:
            self.stage.update(math.inf)

    def _act(self, view: View, id: str) -> None:
        action = next((each for each in view.actions if each.id == id), None)
        shelf = next((shelf for shelf, button in SHELVES.items() if button.id == id), None)
        if shelf:
            self.planner.shelf = None if self.planner.shelf is shelf else shelf
        elif any(each.group == id for each in view.actions):
            if (action := self.planner.select_from(view, id)).reason:
                self._notify(f"{action.label}: {action.reason}")
        elif id == "undo":
            self._order(Undo())
        elif id.startswith("aim:"):
            self.planner.aim = Location(id.removeprefix("aim:"))
        elif action is None:
            return
        elif action.reason:
            self._notify(f"{action.label}: {action.reason}")
        elif action.aimed or action.pointed or action.pace or id == MOVE:
            self.planner.select(view, action)
        elif action.commands == (EndTurn(),) and (doubt := _second_thoughts(view)):
            self._ask(dialogs.confirm("end-turn", "End turn", doubt))
        else:
            self._order(action.commands[0])

    def _commit(self, forecast: Forecast) -> None:
        if forecast.command:
            self._order(forecast.command)
        elif forecast.objection:
            self._notify(forecast.objection)

    def _order(self, command: Command) -> None:
        try:
            self.stage.play(self.match.play(command))
        except IllegalCommand as error:
            self._notify(str(error))
            return
        self._pinned = None
        if isinstance(command, Pointed):
            self.planner.selected = MOVE
        if isinstance(command, Undo):
            self.stage.log = Log(self.match.battle.history(self.match.viewer))
        self.board.ground.set_fog(self.match.view.visible if not self.match.awaited else self.view.visible)

    def _notify(self, text: str) -> None:
        self._notice, self._notice_until = text, self.window.seconds + NOTICE_LASTS

    def _pause(self) -> None:
        self._ask(dialogs.pause(self.match.battle.seed, self.match.conceder is not None))

    def _ask(self, dialog: Dialog) -> None:
        self.dialog = dialog
        self.overlay.placed = []
        self.rig.let_go()
        self._steering = False

    def _answer(self, id: str) -> None:
        from game.ui.scenes.title import Title

        self.dialog, match = None, self.match
        match id:
            case "controls":
                self._ask(dialogs.CONTROLS)
            case "ask:restart":
                self._ask(dialogs.confirm("restart", "Restart", "This battle will be lost."))
            case "ask:quit":
                self._ask(dialogs.confirm("quit", "Quit to title", "This battle will be lost."))
            case "ask:concede" if match.conceder:
                name = self.view.scenario.side(match.conceder).title
                self._ask(dialogs.confirm("concede", "Concede", f"{name} gives up the field."))
            case "restart":
                self.window.show(BattleScene(self.window, match.seating))
            case "quit":
                self.window.show(Title(self.window))
            case "concede" if match.conceder:
                self._order(Concede(match.conceder))
            case "end-turn":
                self._order(EndTurn())
            case "seated":
                match.take_seat()
                self._look_afresh()

    def update(self, seconds: float) -> None:
        if self.dialog:
            return
        self.stage.update(math.inf if self._skipping else seconds)
        deadline = time.perf_counter() + BOT_SLICE
        while not self.stage.busy:
            self._catch_up()
            if not self.match.bot_to_act or time.perf_counter() > deadline:
                break
            self.stage.play(self.match.play_bot())
            self.stage.update(math.inf if self._skipping else 0)
        if self.stage.attention is not None:
            self.rig.keep_in_sight(self.stage.attention)
            self.stage.attention = None
        self.rig.update(seconds, self.window.screen.size)
        if not self.stage.busy and not self.match.bot_to_act:
            self._hand_over()

    def _catch_up(self) -> None:
        if self.view is self.match.view:
            return
        self.view = self.match.view
        self.stage.match(self.view)
        self.board.ground.set_fog(self.view.visible)
        if (view := self.match.player) and not view.decision:
            self.planner.settle(view)

    def _hand_over(self) -> None:
        """To the next person, or to the debrief."""
        from game.ui.scenes.debrief import Debrief

        self._skipping, match = False, self.match
        if match.battle.outcome:
            self.window.show(Debrief(self.window, match, self.rig.camera))
        elif match.awaited:
            self._ask(dialogs.curtain(self.view.scenario.side(match.awaited).title))
        elif (view := self.player) and self._turn != (view.round, view.active):
            self._turn, self.planner = (view.round, view.active), Planner()
            self.rig.keep_in_sight(self.stage.puppets[view.actor.id].at)

    def _forecast(self, view: View) -> Forecast:
        pointer, camera = self.window.pointer, self.rig.camera
        covered = pointer and self.layer.covers(pointer) and not self.rig.dragging
        if pointer is None or self.dialog or covered or self._steering:
            return self.planner.forecast(view, None, None)
        # While the map slides under the pointer, the preview stays with the ground that it was on.
        if not self.rig.panning or self._hovered[0] is not view:
            # A figure hides the cells behind it. With a pace fixed, or Shift held, the ground comes first.
            moving = self.planner.selected == MOVE and self.planner.pace is not None
            moving = moving or self.planner.pointing(view) is not None
            targets = [] if moving or pygame.key.get_mods() & pygame.KMOD_SHIFT else view.enemies
            unit = unit_at(self.view, self.stage, camera, pointer, targets)
            self._hovered = view, cell_at(view, camera, pointer), unit
        return self.planner.forecast(view, *self._hovered[1:])

    def draw(self, screen: Surface) -> None:
        if self.match.awaited and not self.stage.busy:
            screen.fill(INK)
            self.layer.placed, self.minimap.box = [], None
        else:
            self._draw_battle(screen)
        if self.dialog:
            screen.fill(DIMMED, special_flags=pygame.BLEND_RGB_MULT)
            self.overlay.begin(screen.size)
            self.overlay.place(self.overlay.paint(paint_dialog, self.dialog), MIDDLE)
            self.overlay.draw(screen, self.window.pointer)

    def _draw_battle(self, screen: Surface) -> None:
        pointer = None if self.dialog or self.rig.dragging else self.window.pointer
        found = self.layer.at(pointer) if pointer else None
        kind, _, name = (found[0].id if found else "").partition(":")
        inspected = int(name) if kind == "unit" else self._pinned
        planning = None
        if view := self.player:
            aimed_at = self.view.units.get(inspected) if kind == "unit" and inspected else None
            forecast = self.planner.forecast(view, None, aimed_at) if aimed_at else self._forecast(view)
            planning = Planning(view, self.planner, forecast, name if kind == "action" else None)
        self.layer.begin(screen.size)
        notice = self._notice if self.window.seconds < self._notice_until else ""
        self.rig.camera.viewport = screen.size
        self.hud.lay_out(self.view, self.stage, self.rig.camera, planning, inspected, notice)
        self.board.draw(
            screen, self.rig.camera, self.layer.scale, self.window.seconds, self.view, self.stage, planning
        )
        self.layer.draw(screen, pointer)


def _second_thoughts(view: View) -> str | None:
    """Why ending the turn may be a mistake."""
    name = view.actor.name
    if (dangers := threats(view)) and not next(action for action in view.actions if action.id == MOVE).reason:
        return f"{name} is {dangers[0][0].lower()}{dangers[0][1:]}, and can still move."
    shots = [each for action in view.actions for each in action.commands if isinstance(each, Attack | Rend)]
    return f"{name} can still attack." if any(view.units[shot.target].threat for shot in shots) else None
