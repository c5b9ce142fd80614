"""The animator plays events out on the board, one after another."""

import math
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import ClassVar, Generic

from pygame import Vector2
from typing_extensions import TypeVar

from game.engine import events
from game.engine.components import Aboard, Cloud
from game.engine.view import View
from game.grid.cells import Cell
from game.grid.tiles import Passage
from game.render.miniature_sprites import Pose
from game.render.theme import HIGHLIGHT, TEXT
from game.text.log import Log
from game.ui.board import effects
from game.ui.board.unit_sprites import UnitSprite, map_position
from game.ui.sound import Cue
from rules.terms import Pace

V = TypeVar("V", bound=View, default=View)
Animation = Iterator[None]
"""An animation yields once a frame until it is over."""

SECONDS_A_CELL = {
    Pace.DRIVE: 0.035,
    Pace.TREAD: 0.16,
    Pace.JUMP: 0.05,
    Pace.CRAWL: 0.16,
    Pace.WALK: 0.07,
    Pace.RUN: 0.05,
    Pace.SPRINT: 0.035,
    Pace.BURROW: 0.05,
}
HIT_FREEZE_SECONDS = 0.06
TEXT_SECONDS = 1.5
BANNER_SECONDS = 3.5
BLOOD, ACID, SPARKS = "#FF8A6A", "#A6F046", "#FFD27A"
JUMP_ARC = 5
STEERING_CELLS = 3
"""The cells along its path that a vehicle points at, so that it doesn't twitch on a staircase of steps."""
SHAKE_SECONDS = 0.4
SHAKE_BY_SOUND = {Cue.EXPLOSION: 1, Cue.TREAD: 0.6, Cue.CANNON: 0.6, Cue.RUBBLE: 0.5, Cue.RIG_STEP: 0.25}
"""How hard each of the heavy sounds shakes the screen."""


class EventAnimator(Generic[V]):
    """It animates the events that both games have. Each game's subclass adds its own."""

    LOG: ClassVar[type[Log]]

    def __init__(self, view: V, history: Iterable[events.Event], colours: Mapping[str, str]) -> None:
        self.sprites: dict[int, UnitSprite] = {}
        self.effects: list[effects.VisualEffect] = []
        self.log = self.LOG(history)
        self.clouds: dict[Cloud, float] = {}
        """The opacity of each cloud."""
        self.camera_target: Vector2 | None = None
        """What the camera should keep in sight."""
        self.exchange: tuple[UnitSprite, UnitSprite] | None = None
        """An attacker and its target, for the camera to frame."""
        self.pending_sounds: list[tuple[Cue, Vector2 | None]] = []
        """Sounds not yet played, each with where it comes from."""
        self.shake = 0.0
        """How hard the screen shakes, from 1 down to 0."""
        self.reduced_motion = False
        self.last_roll: events.Event | None = None
        """The last roll to have come to rest."""
        self.roll_pause = 0.0
        """Seconds for which each attack's roll is left to be read."""
        self.banner = ""
        self.count = 0
        """The count that the animation has reached, in a game with a timing track."""
        self._banner_left = 0.0
        self._terrain = view.terrain
        self._colours = colours
        self._queue: deque[events.Event] = deque()
        self._animation: Animation | None = None
        self._frame_seconds = 0.0
        """The part of this frame's time that no animation has used yet."""
        self._mass_roll = False
        """Whether many are rolling against one thing, so that their dice don't tumble."""
        self.sync(view)

    @property
    def busy(self) -> bool:
        return bool(self._animation or self._queue)

    def sync(self, view: V) -> None:
        """Put every figure where the view has it."""
        self._view, self._sees_all, self._terrain = view, view.side is None, view.terrain
        self.open_doors, self.rubble, self.things = view.terrain.open_doors, view.terrain.rubble, view.things
        self.clouds = dict.fromkeys(view.clouds, 1.0)
        self._mass_roll = False
        self.sprites = {
            id: self.sprites.get(id)
            or UnitSprite.placed(
                self._terrain, unit.identity, self._colours[unit.side], unit.footprint, unit.able
            )
            for id, unit in view.units.items()
        }
        for id, unit in view.units.items():
            self.sprites[id].sync(self._terrain, unit, self._is_carried(unit.aboard))
        self._seat_riders()

    @property
    def visible_sprites(self) -> dict[int, UnitSprite]:
        """Return the sprites of the units that are not shut inside another."""
        return {id: sprite for id, sprite in self.sprites.items() if not sprite.shut_in}

    def _seat_riders(self) -> None:
        places: Counter[int] = Counter()
        for sprite in self.sprites.values():
            if sprite.aboard and (carrier := self.sprites.get(sprite.aboard.carrier)):
                sprite.ride(carrier, places[sprite.aboard.carrier], self._is_carried(sprite.aboard))
                places[sprite.aboard.carrier] += 1

    def _visible_sprite(self, id: int) -> UnitSprite:
        """Return a unit's own sprite, or that of whatever it is shut inside."""
        sprite = self.sprites[id]
        return self.sprites.get(sprite.aboard.carrier, sprite) if sprite.aboard and sprite.shut_in else sprite

    def play(self, new_events: Iterable[events.Event]) -> None:
        self._queue.extend(new_events)

    def update(self, seconds: float) -> None:
        """Play on for some seconds, or to the end if they are infinite."""
        self._frame_seconds = seconds
        while self.busy:
            self._animation = self._animation or self._animate(self._queue.popleft())
            if next(self._animation, True) is None:
                break
            self._animation = None
        self._seat_riders()
        for effect in self.effects:
            effect.age += seconds
        self.effects = [effect for effect in self.effects if effect.age < effect.lasts]
        self.shake = max(0, self.shake - seconds / SHAKE_SECONDS)
        if math.isinf(seconds):
            self.pending_sounds.clear()
        self._banner_left -= min(seconds, 0.1)
        self.banner = self.banner if self._banner_left > 0 else ""

    def _progress(self, seconds: float) -> Iterator[float]:
        """Yield how far through a span of time each frame is. Time left over goes to the next span."""
        elapsed = 0.0
        while elapsed + self._frame_seconds < seconds:
            elapsed += self._frame_seconds
            self._frame_seconds = 0
            yield elapsed / seconds
        self._frame_seconds = max(0, self._frame_seconds - (seconds - elapsed))

    def _wait(self, seconds: float) -> Animation:
        return (None for _ in self._progress(seconds))

    def _animate(self, event: events.Event) -> Animation:
        if isinstance(event, events.Attacked):
            yield from self._attack(event)
            return
        self.log.add(event)
        match event:
            case events.Appeared() if event.unit not in self.sprites:
                colour = self._colours[event.identity.side]
                sprite = UnitSprite.placed(
                    self._terrain, event.identity, colour, event.footprint, event.able, event.burrowed
                )
                sprite.board(event.aboard, event.footprint.size, self._is_carried(event.aboard))
                self.sprites[event.unit] = sprite
            case events.Rolled():
                self._float_text(
                    self.sprites[event.unit], f"{event.purpose}: {event.face}, {event.result}", HIGHLIGHT
                )
                yield from self._wait(0.6)
            case events.Vanished() if not self._sees_all:
                self.sprites.pop(event.unit, None)
            case events.Extracted():
                self.sprites.pop(event.unit, None)
            case events.DoorWorked():
                self._queue_sound(Cue.DOOR, self._spot(event.cell))
                self.open_doors = (
                    self.open_doors | {event.cell} if event.open else self.open_doors - {event.cell}
                )
            case events.Announced():
                self._queue_sound(Cue.ALERT)
                self.show_banner(event.text)
                yield from self._wait(1)
            case events.Progressed() if event.have == event.need:
                self._queue_sound(Cue.OBJECTIVE)
                self.show_banner(f"{event.side_name}: {event.label}, done")
            case events.Moved():
                yield from self._walk(self.sprites[event.unit], event)
            case events.Afflicted():
                sprite = self.sprites[event.unit]
                if not event.able:
                    sprite.pose = Pose.FALLEN
                    self._queue_sound(Cue.FALL, sprite.at)
                self._float_text(self._visible_sprite(event.unit), event.condition, HIGHLIGHT)
                yield from self._wait(0.25)
            case events.Acted():
                self._float_text(self._visible_sprite(event.unit), event.deed, TEXT)
                yield from self._wait(0.15)
            case events.Shifted():
                sprite = self.sprites[event.unit]
                sprite.at = map_position(self._terrain, event.to, sprite.size)
            case events.Ended():
                yield from self._wait(1.2)
            case _:
                yield from self._animate_own(event)

    def _animate_own(self, event: events.Event) -> Animation:
        """Animate an event that only this game has, once it is in the log."""
        raise NotImplementedError

    def _shot_cue(self, shot: events.Attacked) -> Cue:
        raise NotImplementedError

    def _is_thrown(self, attack: events.Attacked) -> bool:
        raise NotImplementedError

    def _is_carried(self, aboard: Aboard | None) -> bool:
        """Return whether a unit is borne aloft by its carrier, rather than seated in it."""
        return False

    def _step_cue(self, move: events.Moved) -> Cue:
        return Cue.STEP

    def _roll(self, event: events.Event, over: UnitSprite) -> Animation:
        """Tumble the dice over a figure, and then put the roll in the log."""
        entry = self.log.entry(event)
        assert entry is not None
        self.effects = [effect for effect in self.effects if not isinstance(effect, effects.DiceEffect)]
        tumble = 0 if entry.minor or self._mass_roll or self.reduced_motion else effects.TUMBLE_SECONDS
        if not (entry.minor or self._mass_roll):
            self._queue_sound(Cue.DICE)
        lasts = effects.TUMBLE_SECONDS + 1.1 + self.roll_pause
        self.effects.append(
            effects.DiceEffect(lasts=lasts, age=effects.TUMBLE_SECONDS - tumble, over=over, entry=entry)
        )
        yield from self._wait(tumble)
        self.log.add(event)

    def _attack(self, event: events.Attacked) -> Animation:
        sprite, target = self._visible_sprite(event.unit), self.sprites[event.target]
        sprite.face(target.at)
        self.exchange = sprite, target
        yield from self._roll(event, target)
        yield from self._pause_on_roll(event)
        if self._is_thrown(event):
            yield from self._lob(sprite.at, target.at, "throw-blade", TEXT)
        else:
            yield from self._lunge(sprite, target) if event.melee else self._fire(sprite, target, event)
        yield from self._wait(0 if event.hit else 0.3)

    def _pause_on_roll(self, roll: events.Event) -> Animation:
        self.last_roll = roll
        yield from self._wait(self.roll_pause + (effects.TUMBLE_SECONDS if self.reduced_motion else 0))

    def _spot(self, cell: Cell) -> Vector2:
        return map_position(self._terrain, cell)

    def _lob(self, start: Vector2, end: Vector2, icon: str, colour: str = HIGHLIGHT) -> Animation:
        self.camera_target = end
        self._queue_sound(Cue.THROW, start)
        lasts = min(0.8, 0.25 + 0.02 * start.distance_to(end))
        self.effects.append(effects.Lob(lasts=lasts, start=start, end=end, icon=icon, colour=colour))
        yield from self._wait(lasts)

    def _queue_sound(self, cue: Cue, at: Vector2 | None = None) -> None:
        self.pending_sounds.append((cue, at))
        if not self.reduced_motion:
            self.shake = max(self.shake, SHAKE_BY_SOUND.get(cue, 0))

    def _sound_shots(self, cue: Cue, sprite: UnitSprite, rounds: int) -> Animation:
        for _ in range(rounds):
            self._queue_sound(cue, sprite.at)
            yield from self._wait(effects.SECONDS_BETWEEN_ROUNDS)
        yield from self._wait(effects.TRACER_SECONDS - effects.SECONDS_BETWEEN_ROUNDS)

    def show_banner(self, text: str) -> None:
        self.banner, self._banner_left = text, BANNER_SECONDS

    def _float_text(self, sprite: UnitSprite, text: str, colour: str) -> None:
        self.effects.append(effects.FloatingText(lasts=TEXT_SECONDS, over=sprite, text=text, colour=colour))

    def _walk(self, sprite: UnitSprite, move: events.Moved) -> Animation:
        for index, (here, there) in enumerate(pairwise(move.path)):
            start, end = (map_position(self._terrain, cell, sprite.size) for cell in (here, there))
            sprite.face(end)
            self._queue_sound(self._step_cue(move), start)
            sprite.steer(
                map_position(
                    self._terrain, move.path[min(index + STEERING_CELLS, len(move.path) - 1)], sprite.size
                )
            )
            bounce = {Pace.JUMP: JUMP_ARC, Pace.DRIVE: 0}.get(move.pace, 0 if self.reduced_motion else 0.08)
            lifts = [self._vault_height(sprite, cell) for cell in (here, there)]
            for progress in self._progress(SECONDS_A_CELL[move.pace] * math.dist(here, there)):
                sprite.at = self.camera_target = start.lerp(end, progress)
                sprite.hop = (
                    lifts[0] + (lifts[1] - lifts[0]) * progress + bounce * math.sin(progress * math.pi)
                )
                yield
            sprite.at, sprite.hop = end, 0

    def _vault_height(self, sprite: UnitSprite, cell: Cell) -> float:
        vaulted = self._terrain.tile(cell).passage is Passage.VAULT and cell not in self.rubble
        return 0.5 if vaulted and not sprite.burrowed else 0

    def _lunge(self, sprite: UnitSprite, target: UnitSprite) -> Animation:
        home = sprite.at
        self._queue_sound(Cue.SWING, home)
        for progress in self._progress(0.22):
            sprite.at = home.lerp(target.at, 0.6 * math.sin(progress * math.pi))
            yield
        sprite.at = home

    def _fire(self, sprite: UnitSprite, target: UnitSprite, shot: events.Attacked) -> Animation:
        lasts = effects.TRACER_SECONDS + effects.SECONDS_BETWEEN_ROUNDS * (shot.fired - 1)
        self.effects.append(
            effects.Tracers(lasts=lasts, source=sprite, target=target, rounds=shot.fired, hit=shot.hit)
        )
        yield from self._sound_shots(self._shot_cue(shot), sprite, shot.fired)
