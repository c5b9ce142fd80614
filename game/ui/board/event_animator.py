"""The animator plays events out on the board, one after another."""

import math
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, Generic, cast

from pygame import Vector2
from typing_extensions import TypeVar

from game.engine import events
from game.engine.components import Aboard, Cloud, Identity
from game.engine.enemy_aliases import identities
from game.engine.view import View
from game.grid.cells import Cell
from game.render.theme import HIGHLIGHT, TEXT
from game.render.wound_marks import WoundMarks
from game.text.log import Log, bonus_line
from game.ui.board import effects
from game.ui.board.animation_clock import Animation, AnimationClock
from game.ui.board.casualty_reports import CasualtyReports
from game.ui.board.pack_moves import PackMove, Queued, Travel, ViewReached, with_pack_moves_together
from game.ui.board.speech_bubble import SpeechBubble
from game.ui.board.unit_sprites import UnitSprite, map_position
from game.ui.board.walks import usual_seconds, walk
from game.ui.sound import Cue

V = TypeVar("V", bound=View, default=View)

PACK_MOVE_SECONDS = 0.45
"""The longest that a pack's move takes, however far it goes."""
TEXT_SECONDS = 1.5
BANNER_SECONDS = 3.5
SHAKE_SECONDS = 0.4
SHAKE_BY_SOUND = {Cue.EXPLOSION: 1, Cue.TREAD: 0.6, Cue.CANNON: 0.6, Cue.RUBBLE: 0.5, Cue.RIG_STEP: 0.25}
"""How hard each of the heavy sounds shakes the screen."""


class EventAnimator(Generic[V]):
    """It keeps the figures and the queue, and plays moves and news. Subclasses add attacks and the rest."""

    LOG: ClassVar[type[Log]]

    def __init__(self, view: V, history: Iterable[events.Event], colours: Mapping[str, str]) -> None:
        self.sprites: dict[int, UnitSprite] = {}
        self.effects: list[effects.VisualEffect] = []
        history = list(history)
        self.log = self.LOG(history)
        self.speech = SpeechBubble(view.side, history)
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
        self.casualties = CasualtyReports()
        self.falling: UnitSprite | None = None
        """One of the viewer's own who is falling, for the camera to close in on."""
        self.defender: int | None = None
        """The viewer's own unit that is under attack, and whose card is shown."""
        self.view_after_blow: V | None = None
        """The view that the command being played leads to, once a blow has landed. Cards are read from it."""
        self.on_view_reached: Callable[[Any], None] = self.sync
        """It is given each view that `play` had among its events, as the animation reaches it."""
        self.count = 0
        """The count that the animation has reached, in a game with a timing track."""
        self._banner_left = 0.0
        self._terrain = view.terrain
        self._colours = colours
        self._queue: deque[Queued] = deque()
        self._last_view: V | None = None
        self._moved_early: set[int] = set()
        self._animation: Animation | None = None
        self._clock = AnimationClock()
        self.sync(view)

    @property
    def busy(self) -> bool:
        return bool(self._animation or self._queue)

    def sync(self, view: V) -> None:
        """Put every figure where the view has it, but for those that have moved early with their pack."""
        self._view, self._sees_all, self._terrain = view, view.side is None, view.terrain
        self.open_doors, self.rubble, self.things = view.terrain.open_doors, view.terrain.rubble, view.things
        self.clouds = dict.fromkeys(view.clouds, 1.0)
        self.view_after_blow = None
        early = {id: sprite for id, sprite in self.sprites.items() if id in self._moved_early}
        units = {id: unit for id, unit in view.units.items() if id not in self._moved_early}
        self.sprites = {
            id: self.sprites.get(id)
            or UnitSprite.placed(
                self._terrain, unit.identity, self._colours[unit.side], unit.footprint, unit.able
            )
            for id, unit in units.items()
        } | early
        for id, unit in units.items():
            self.sprites[id].sync(self._terrain, unit, self._is_carried(unit.aboard))
            self.sprites[id].wounds = self._wounds_of(unit)
        living = [self.sprites[id] for id, unit in units.items() if not unit.dead]
        for sprite in self.sprites.values():
            sprite.fit_among(living)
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

    def play(self, items: Sequence[events.Event | View], last_view: V | None = None) -> None:
        """Queue the events of one command, or those of several with the view that each began from.

        `last_view` is the one that they all lead to.
        """
        self._last_view = last_view
        if not self.busy:
            self.defender = None
        known = {id: sprite.identity for id, sprite in self.sprites.items()}
        known |= identities(each for each in items if isinstance(each, events.Event))
        pack = {id for id, who in known.items() if self._hunts_in_pack(who)}
        self._queue.extend(with_pack_moves_together(items, pack.__contains__))

    def plays_with_next(self, view: View, last_events: Iterable[events.Event]) -> bool:
        """Return whether to wait for the next command, as it is a pack's or is unseen, before playing."""
        if view.outcome or any(isinstance(each, events.RoundBegan) for each in last_events):
            return False
        return view.active is None or self._hunts_in_pack(view.units[view.active].identity)

    def update(self, seconds: float) -> None:
        """Play on for some seconds, or to the end if they are infinite."""
        self._clock.unused_seconds = seconds
        while self.busy:
            self._animation = self._animation or self._start(self._queue.popleft())
            if next(self._animation, True) is None:
                break
            self._animation = None
        self._seat_riders()
        for effect in self.effects:
            effect.age += seconds
        self.effects = [effect for effect in self.effects if effect.age < effect.lasts]
        self.shake = max(0, self.shake - seconds / SHAKE_SECONDS)
        if math.isinf(seconds):
            self.pending_sounds[:] = [each for each in self.pending_sounds if each[0] is Cue.CASUALTY]
        self._banner_left -= min(seconds, 0.1)
        self.banner = self.banner if self._banner_left > 0 else ""

    def _coming_views(self) -> Iterator[V]:
        yield from (cast(V, each.view) for each in self._queue if isinstance(each, ViewReached))
        if self._last_view:
            yield self._last_view

    def _start(self, item: Queued) -> Animation:
        if isinstance(item, PackMove):
            yield from self._move_pack(item)
        elif not isinstance(item, ViewReached):
            yield from self._animate(item)
            self.speech.hear(item)
        elif item.view is not self._view:
            self._moved_early = item.moved_early
            self.on_view_reached(item.view)
            self._moved_early = set()

    def _animate(self, event: events.Event) -> Animation:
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
                yield from self._clock.wait(0.6)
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
                yield from self._clock.wait(1)
            case events.Progressed() if event.have == event.need:
                self._queue_sound(Cue.OBJECTIVE)
                self.show_banner(f"{event.side_name}: {event.label}, done")
            case events.BonusDecided():
                self._queue_sound(Cue.OBJECTIVE if event.met else Cue.ALERT)
                self.show_banner(bonus_line(event))
                yield from self._clock.wait(0.8)
            case events.Moved():
                yield from self._walk(event)
            case events.Acted():
                self._float_text(self._visible_sprite(event.unit), event.deed, TEXT)
                yield from self._clock.wait(0.15)
            case events.Shifted():
                sprite = self.sprites[event.unit]
                sprite.at = map_position(self._terrain, event.to, sprite.size)
            case events.Ended():
                yield from self._clock.wait(1.2)
            case _:
                yield from self._animate_own(event)

    def _animate_own(self, event: events.Event) -> Animation:
        """Animate an event that only this game has, once it is in the log."""
        raise NotImplementedError

    def _wounds_of(self, unit: Any) -> WoundMarks:
        raise NotImplementedError

    def _hunts_in_pack(self, who: Identity) -> bool:
        return False

    def _is_carried(self, aboard: Aboard | None) -> bool:
        """Return whether a unit is borne aloft by its carrier, rather than seated in it."""
        return False

    def _step_cue(self, move: events.Moved) -> Cue:
        return Cue.STEP

    def _spot(self, cell: Cell) -> Vector2:
        return map_position(self._terrain, cell)

    def _queue_sound(self, cue: Cue, at: Vector2 | None = None) -> None:
        self.pending_sounds.append((cue, at))
        if not self.reduced_motion:
            self.shake = max(self.shake, SHAKE_BY_SOUND.get(cue, 0))

    def show_banner(self, text: str) -> None:
        self.banner, self._banner_left = text, BANNER_SECONDS

    def _float_text(self, sprite: UnitSprite, text: str, colour: str) -> None:
        self.effects.append(effects.FloatingText(lasts=TEXT_SECONDS, over=sprite, text=text, colour=colour))

    def _move_pack(self, move: PackMove) -> Animation:
        for _ in self._clock.together([self._travel(each) for each in move.by_unit.values()]):
            if places := [self.sprites[id].at for id in move.by_unit if id in self.sprites]:
                self.camera_target = sum(places, Vector2()) / len(places)
            yield

    def _travel(self, journey: list[Travel]) -> Animation:
        """Play one unit's part in a pack's move, hurried if it is long."""
        seconds = sum(usual_seconds(each) for each in journey if isinstance(each, events.Moved))
        for event in journey:
            if isinstance(event, events.Moved):
                self.log.add(event)
                self.speech.hear(event)
                yield from self._walk(event, max(1, seconds / PACK_MOVE_SECONDS))
                continue
            arrives = event.unit not in self.sprites
            yield from self._animate(event)
            self.speech.hear(event)
            seen = (view.units[event.unit] for view in self._coming_views() if event.unit in view.units)
            if arrives and (sprite := self.sprites.get(event.unit)) and (unit := next(seen, None)):
                sprite.health, sprite.wounds = unit.health, self._wounds_of(unit)

    def _walk(self, move: events.Moved, haste: float = 1) -> Animation:
        sprite, on_step = self.sprites[move.unit], partial(self._queue_sound, self._step_cue(move))
        bobbing = not self.reduced_motion
        for _ in walk(sprite, move, self._terrain, self._clock, on_step, haste=haste, bobbing=bobbing):
            self.camera_target = sprite.at
            yield
