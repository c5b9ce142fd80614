"""The director keeps the camera on the fight, except while the player has taken it over."""

from collections.abc import Mapping
from typing import NamedTuple

from pygame import Event, FRect, Vector2

from game.engine.forecast import Forecast
from game.engine.view import View
from game.ui.board.camera import CLOSE_ZOOM, CLOSEST_ZOOM
from game.ui.board.camera_controller import CameraController, nearest_zoom, zooms_between
from game.ui.board.event_animator import EventAnimator
from game.ui.board.figure_size import FITTING_ZOOM
from game.ui.board.framing import (
    Fight,
    Frame,
    best_frame,
    fight_around,
    frame_at,
    ground_under,
    is_crowded,
    is_good_enough,
)
from game.ui.board.unit_sprites import UnitSprite
from game.ui.toolkit.canvas import Point

WIDEST_FIGHT = 20
"""Pixels a metre, at 1920×1080, beyond which the camera doesn't draw back by itself."""
CLOSEST_AIM = 40
"""Pixels a metre, at 1920×1080, to which it draws back while a blast or a cone is aimed."""
WORTH_SHOWING = 0.1
"""The camera tries to show whoever is in most danger, if it is at least this."""
HOLD_SECONDS = 5
"""A camera that is moved during someone else's turn is left alone for at least this long."""
DWELL_SECONDS = 6
"""Outside the player's turn, the camera draws back no sooner than this after a zoom or a brawl."""


class _Hold(NamedTuple):
    turn: object
    until: float


class _Settled(NamedTuple):
    """The zoom of a player's turn was chosen for this much of a fight."""

    brawl: bool
    figures: int


class CameraDirector:
    def __init__(self, controller: CameraController) -> None:
        self.controller = controller
        self._seconds = 0.0
        self._dwelling_from = -float(DWELL_SECONDS)
        self._turn: object = None
        self._players_turn: object = None
        self._framed: View | None = None
        self._size = controller.camera.viewport
        self._started = False
        self._hold: _Hold | None = None
        self._settled: _Settled | None = None
        self._target: UnitSprite | None = None
        """The last that the player attacked in this turn."""
        self._brawl = False
        self._aiming = False
        self._player_zoomed = False
        self._player_zoomed_in_brawl = False
        """A zoom that the player chose gives way to the next brawl, unless it was chosen during one."""

    def handle(self, event: Event, pointer: Point | None) -> None:
        """Give an event to the controller, and leave the camera to the player if it moves it."""
        zoom = self.controller.zoom
        self.controller.handle(event, pointer)
        if zoomed := self.controller.zoom != zoom:
            self._player_zoomed, self._player_zoomed_in_brawl = True, self._brawl
        if zoomed or self.controller.panning:
            self.hold()

    def hold(self) -> None:
        """Leave the camera where it is put, at least until the turn ends."""
        self._hold = _Hold(self._turn, self._seconds + HOLD_SECONDS)

    def look_at(self, point: Vector2, zoom: int | None = None) -> None:
        self.hold()
        self.controller.glide_to(point, None if self._player_zoomed else zoom)

    def resume(self) -> None:
        """Take the camera back from the player, zoom and all."""
        self._hold = self._framed = self._settled = None
        self._player_zoomed = False

    def show_target(
        self, view: View, animator: EventAnimator, target: int, forecast: Forecast | None
    ) -> None:
        """Bring a target between the panels if it isn't there, with its victim and the actor if they fit."""
        sprites = animator.sprites
        sprite, attacks = sprites[target], _attacks(forecast, sprites)
        victim = next((victim for attacker, victim in attacks if attacker is sprite), None)
        fight = fight_around(sprite, _living(view, animator), sprites[view.actor.mover], attacks, victim)
        if not self._is_shown(fight, ground_under(sprite).union(ground_under(victim or sprite))):
            self._frame(fight)

    def note_players_turn(self, turn: object, aiming: bool = False) -> None:
        """Say that a person is giving orders, and perhaps aiming at the ground.

        A hold then lasts for just their turn.
        """
        began, self._aiming = aiming and not self._aiming, aiming
        if began and not (self._hold or self._player_zoomed) and self.controller.zoom > self._close_zoom:
            self.controller.show(self.controller.clear_ground, self._close_zoom)
        if self._players_turn != turn:
            self._players_turn, self._framed, self._settled = turn, None, None
        if self._hold:
            self._hold = _Hold(turn, 0) if self._hold.turn == turn else None

    def update(self, seconds: float, view: View, animator: EventAnimator, forecast: Forecast | None) -> None:
        if self._turn != view.turn:
            self._target, self._aiming = None, False
        self._seconds, self._turn = self._seconds + seconds, view.turn
        if self._size != self.controller.camera.viewport:
            self._size, self._framed, self._settled = self.controller.camera.viewport, None, None
        if self.controller.panning:
            self.hold()
        elif self._hold and self._hold.turn != view.turn and self._seconds >= self._hold.until:
            self._hold = self._framed = None
        if not self._hold:
            self._follow(view, animator, forecast)
        animator.camera_target = animator.exchange = None
        self._started = True

    def _follow(self, view: View, animator: EventAnimator, forecast: Forecast | None) -> None:
        sprites = animator.sprites
        if animator.exchange and not self._watching and view.active is not None:
            attacker, attacked = animator.exchange
            if attacker is sprites.get(view.active) or attacker is sprites.get(view.units[view.active].mover):
                self._target = attacked
        if animator.falling:
            self._close_in_on(animator.falling)
        elif animator.exchange:
            self._show_exchange(*animator.exchange, _living(view, animator))
        elif view is not self._framed and view.active is not None and not view.deploying:
            actor = view.units[view.active]
            if sprite := sprites.get(actor.mover):
                living = _living(view, animator)
                target = next((each for each in living if each is self._target), None)
                endangered = None if self._watching else sprites.get(_most_endangered(view, forecast))
                self._frame(fight_around(sprite, living, target, _attacks(forecast, sprites), endangered))
        self._framed = view
        if animator.camera_target is not None:
            self.controller.keep_in_sight(animator.camera_target)

    def _show_exchange(self, attacker: UnitSprite, target: UnitSprite, living: list[UnitSprite]) -> None:
        """Frame an attack. In the player's turn the camera holds still for one that it already shows."""
        fight, both = (
            fight_around(target, living, attacker),
            ground_under(target).union(ground_under(attacker)),
        )
        if (fight.brawl and self._watching) or not self._is_shown(fight, both):
            self._frame(fight)

    @property
    def _watching(self) -> bool:
        return self._turn != self._players_turn

    @property
    def _close_zoom(self) -> int:
        zoom = CLOSEST_AIM if self._aiming else CLOSE_ZOOM
        return max(nearest_zoom(zoom * self.controller.window_scale), self.controller.usual_zoom)

    def _close_in_on(self, sprite: UnitSprite) -> None:
        self._dwelling_from, self._settled = self._seconds, None
        zoom = None if self._player_zoomed else max(self._close_zoom, self.controller.zoom)
        self.controller.show(FRect(sprite.at, (0, 0)), zoom)

    def _frame(self, fight: Fight) -> None:
        controller, self._brawl = self.controller, fight.brawl
        if fight.brawl and not self._player_zoomed_in_brawl:
            self._player_zoomed = False
        frame = self._choose(fight)
        if not self._watching:
            brawled = self._settled is not None and self._settled.brawl
            self._settled = _Settled(brawled or fight.brawl, len(fight.everyone))
        if frame.zoom != controller.zoom or fight.brawl:
            self._dwelling_from = self._seconds
        if frame.zoom == controller.zoom and self._is_shown(fight, frame.ground):
            return
        controller.show(frame.ground, frame.zoom)
        if not self._started:
            controller.finish()

    def _is_shown(self, fight: Fight, ground: FRect) -> bool:
        """Return whether the camera already has some ground between the panels, with nobody hidden."""
        controller, clear = self.controller, self.controller.clear_ground
        if not clear.contains(ground):
            return False
        fixed = self._player_zoomed or not fight.contact
        return fixed or not is_crowded(fight, clear, controller.zoom, controller.window_scale)

    def _choose(self, fight: Fight) -> Frame:
        controller = self.controller
        current, room, scale = controller.zoom, controller.clear.size, controller.window_scale
        close = self._close_zoom
        if self._player_zoomed:
            zooms = [current]
        elif fight.brawl:
            most = (
                max(close, nearest_zoom(CLOSEST_ZOOM * scale))
                if fight.big_brawl and not self._aiming
                else close
            )
            zooms = zooms_between(min(FITTING_ZOOM * scale, close), most)
        elif fight.contact:
            zooms = zooms_between(nearest_zoom(WIDEST_FIGHT * scale), close)
        else:
            zooms = [controller.usual_zoom]
        frame = best_frame(fight, zooms, room, scale, current)
        if frame.zoom < current and self._watching and self._seconds < self._dwelling_from + DWELL_SECONDS:
            return frame_at(fight, current, room)
        if frame.zoom != current and self._is_settled(fight):
            kept = frame_at(fight, current, room)
            return kept if is_good_enough(fight, kept, frame, room, scale) else frame
        return frame

    def _is_settled(self, fight: Fight) -> bool:
        """Return whether the player's turn has its zoom, and no brawl has begun and nobody appeared since."""
        if self._watching or (settled := self._settled) is None:
            return False
        return settled.brawl >= fight.brawl and settled.figures >= len(fight.everyone)


def _attacks(
    forecast: Forecast | None, sprites: Mapping[int, UnitSprite]
) -> list[tuple[UnitSprite, UnitSprite]]:
    return [
        (sprites[threat.enemy], sprites[threat.victim])
        for threat in (forecast.attacks if forecast else ())
        if threat.enemy in sprites and threat.victim is not None and threat.victim in sprites
    ]


def _most_endangered(view: View, forecast: Forecast | None) -> int:
    """Return the id of the figure that is in most danger, or 0 if none is in much."""
    dangers = forecast.dangers if forecast else {}
    worst = max(dangers, key=dangers.__getitem__, default=0)
    return view.units[worst].mover if worst in view.units and dangers[worst] >= WORTH_SHOWING else 0


def _living(view: View, animator: EventAnimator) -> list[UnitSprite]:
    return [
        sprite
        for id, sprite in animator.sprites.items()
        if not sprite.aboard and not (id in view.units and view.units[id].dead)
    ]
