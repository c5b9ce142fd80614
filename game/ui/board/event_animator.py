"""The animator plays events out on the board, one after another."""

import math
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, ClassVar, Generic, cast

from pygame import Vector2
from typing_extensions import TypeVar

from game.engine import events
from game.engine.components import Aboard, Cloud, Identity
from game.engine.enemy_aliases import identities
from game.engine.view import View
from game.grid.cells import Cell
from game.grid.tiles import Passage
from game.render.miniature_sprites import Pose
from game.render.theme import HIGHLIGHT, KEYLINE, SECONDARY, TEXT, unit_mark
from game.render.unit_looks import wears_colours
from game.render.vehicle_sprites import is_vehicle_art
from game.render.wound_marks import WoundMarks
from game.text.log import Log, fall_line
from game.ui.board import effects
from game.ui.board.bite_tally import TALLY_SECONDS, Bite, BiteTally
from game.ui.board.casualty_reports import CasualtyReports
from game.ui.board.figure_motions import STRIKE_SECONDS, TOPPLE_SECONDS, FigureMotions
from game.ui.board.pack_moves import PackMove, Queued, Travel, ViewReached, with_pack_moves_together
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
RESULT_SECONDS = 0.4
"""How long a hit or a miss is left to be read."""
BITE_RESULT_SECONDS = 0.19
"""The same for a pack's bite, whose result stays on the tally."""
PACK_MOVE_SECONDS = 0.45
"""The longest that a pack's move takes, however far it goes."""
CASUALTY_SECONDS, CASUALTY_AMONG_BITES_SECONDS = 0.9, 0.5
"""How long everything stops once one of the viewer's own has fallen."""
HEAVY_BLOW = 12
"""A blow of this much damage has the greatest recoil."""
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
        self._motions = FigureMotions()
        self._last_view: V | None = None
        self._moved_early: set[int] = set()
        self._attacker: UnitSprite | None = None
        self._tally: BiteTally | None = None
        """The tally of the pack's bite that is being played, if one is."""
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
        """Put every figure where the view has it, but for those that have moved early with their pack."""
        self._view, self._sees_all, self._terrain = view, view.side is None, view.terrain
        self.open_doors, self.rubble, self.things = view.terrain.open_doors, view.terrain.rubble, view.things
        self.clouds = dict.fromkeys(view.clouds, 1.0)
        self._mass_roll, self._tally, self.view_after_blow = False, None, None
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
        self._frame_seconds, self._motions.reduced = seconds, self.reduced_motion
        while self.busy:
            self._animation = self._animation or self._start(self._queue.popleft())
            if next(self._animation, True) is None:
                break
            self._animation = None
        self._seat_riders()
        self._motions.update(seconds)
        for effect in self.effects:
            effect.age += seconds
        self.effects = [effect for effect in self.effects if effect.age < effect.lasts]
        self.shake = max(0, self.shake - seconds / SHAKE_SECONDS)
        if math.isinf(seconds):
            self.pending_sounds[:] = [each for each in self.pending_sounds if each[0] is Cue.CASUALTY]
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

    def _together(self, animations: list[Animation]) -> Animation:
        """Run animations side by side, giving each the whole of each frame's time."""
        while animations:
            seconds, running, unused = self._frame_seconds, [], []
            for animation in animations:
                self._frame_seconds = seconds
                if next(animation, True) is None:
                    running.append(animation)
                unused.append(self._frame_seconds)
            self._frame_seconds, animations = min(unused), running
            if running:
                yield

    def _start(self, item: Queued) -> Animation:
        if isinstance(item, PackMove):
            yield from self._move_pack(item)
        elif not isinstance(item, ViewReached):
            yield from self._animate(item)
        elif item.view is not self._view:
            self._moved_early = item.moved_early
            self.on_view_reached(item.view)
            self._moved_early = set()

    def _animate(self, event: events.Event) -> Animation:
        if isinstance(event, events.Attacked):
            yield from self._attack(event)
            return
        self.log.add(event)
        match event:
            case events.RoundBegan():
                self._attacker = self._tally = None
            case events.TurnBegan():
                self._attacker = self._tally = None
                if (sprite := self.sprites.get(event.unit)) and self._is_own(sprite):
                    self.defender = None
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
                yield from self._afflict(self.sprites[event.unit], event)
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

    def _wounds_of(self, unit: Any) -> WoundMarks:
        raise NotImplementedError

    def _hunts_in_pack(self, who: Identity) -> bool:
        return False

    def _is_own(self, sprite: UnitSprite) -> bool:
        """Return whether a unit is the viewer's. With every side on show, all are but the Chimera."""
        who = sprite.identity
        if self._sees_all:
            return is_vehicle_art(who.miniature) or wears_colours(who.miniature)
        return who.side == self._view.side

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
        self._attacker, self._tally = sprite, None
        self.defender = event.target if self._is_own(target) else None
        if event.melee and self._hunts_in_pack(sprite.identity):
            yield from self._bite(sprite, target, event)
            return
        yield from self._roll(event, target)
        yield from self._pause_on_roll(event)
        if self._is_thrown(event):
            yield from self._lob(sprite.at, target.at, "throw-blade", TEXT)
        else:
            yield from (self._lunge if event.melee else self._fire)(sprite, target, event)
        yield from self._wait(0 if event.hit else 0.3)

    def _bite(self, sprite: UnitSprite, target: UnitSprite, event: events.Attacked) -> Animation:
        """Play one of a pack's bites, whose dice go on a tally without tumbling."""
        yield from self._lunge(sprite, target, event)
        entry, self._tally = self.log.entry(event), self._tally_of(target)
        assert entry is not None
        self.log.add(event)
        mark = unit_mark(sprite.colour, sprite.identity.number)
        to_come = sum(
            isinstance(each, events.Attacked) and each.target == event.target for each in self._queue
        )
        self._tally.add(Bite(sprite.colour, mark, entry.dice, entry.verdict), to_come)
        self._tally.lasts = TALLY_SECONDS + self.roll_pause
        self.last_roll = event
        yield from self._wait(self.roll_pause + (0 if event.hit else BITE_RESULT_SECONDS))

    def _tally_of(self, victim: UnitSprite) -> BiteTally:
        for effect in self.effects:
            if isinstance(effect, BiteTally) and effect.victim is victim:
                return effect
        self.effects.append(tally := BiteTally(lasts=TALLY_SECONDS, victim=victim))
        return tally

    def _land_blow(
        self, unit: int, damage: int, health: float, wounds: WoundMarks, text: str, *, metal: bool = False
    ) -> Animation:
        """Flash a figure, knock it back, mark it, and say what the blow did."""
        sprite, colour = self.sprites[unit], BLOOD if damage else SECONDARY
        if self._is_own(sprite):
            self.defender = unit
        self.camera_target, sprite.flashing = sprite.at, not self.reduced_motion
        self._queue_sound(Cue.WOUND if damage and not metal else Cue.ARMOUR, sprite.at)
        yield from self._wait(HIT_FREEZE_SECONDS)
        sprite.flashing, sprite.health, sprite.wounds = False, health, wounds
        views = (cast(V, each.view) for each in self._queue if isinstance(each, ViewReached))
        self.view_after_blow = next(views, self._last_view)
        if self._attacker and sprite.pose is Pose.STANDING:
            self._motions.recoil(sprite, self._attacker.at, min(1, damage / HEAVY_BLOW))
        sparks = KEYLINE if not damage else SPARKS if metal else BLOOD
        self.effects.append(effects.Sparks(lasts=0.35, on=sprite, colour=sparks, count=6 + min(damage, 18)))
        if self._tally and self._tally.victim is sprite:
            self._tally.set_result(text, colour)
            yield from self._wait(BITE_RESULT_SECONDS - HIT_FREEZE_SECONDS if health else 0)
        else:
            self._float_text(sprite, text, colour)
            yield from self._wait(RESULT_SECONDS)

    def _afflict(self, sprite: UnitSprite, event: events.Afflicted) -> Animation:
        falls = not event.able and sprite.pose is not Pose.FALLEN
        casualty = (falls or event.dead) and self._is_own(sprite)
        self._float_text(self._visible_sprite(event.unit), event.condition, HIGHLIGHT)
        if casualty:
            self.casualties.add(event.unit, fall_line(sprite.identity.name, event))
            self.falling, self.defender = sprite, event.unit
            self._queue_sound(Cue.CASUALTY)
            if not self.reduced_motion:
                self.effects.append(effects.ClosingRing(lasts=0.6, on=sprite))
        if falls:
            if sprite.pose is Pose.STANDING:
                self._motions.topple(sprite)
            yield from self._wait(TOPPLE_SECONDS)
            self._motions.stop(sprite)
            sprite.pose = Pose.FALLEN
            self._queue_sound(Cue.FALL, sprite.at)
        elif not self._tally:
            yield from self._wait(0.25)
        if casualty:
            yield from self._wait(CASUALTY_AMONG_BITES_SECONDS if self._tally else CASUALTY_SECONDS)
            self.falling = None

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

    def _shoot(self, cue: Cue, sprite: UnitSprite, toward: Vector2, rounds: int) -> Animation:
        for _ in range(rounds):
            self._queue_sound(cue, sprite.at)
            self._motions.kick(sprite, toward)
            yield from self._wait(effects.SECONDS_BETWEEN_ROUNDS)
        yield from self._wait(effects.TRACER_SECONDS - effects.SECONDS_BETWEEN_ROUNDS)

    def show_banner(self, text: str) -> None:
        self.banner, self._banner_left = text, BANNER_SECONDS

    def _float_text(self, sprite: UnitSprite, text: str, colour: str) -> None:
        self.effects.append(effects.FloatingText(lasts=TEXT_SECONDS, over=sprite, text=text, colour=colour))

    def _move_pack(self, move: PackMove) -> Animation:
        for _ in self._together([self._travel(each) for each in move.by_unit.values()]):
            if places := [self.sprites[id].at for id in move.by_unit if id in self.sprites]:
                self.camera_target = sum(places, Vector2()) / len(places)
            yield

    def _travel(self, journey: list[Travel]) -> Animation:
        """Play one unit's part in a pack's move, hurried if it is long."""
        moves = [each for each in journey if isinstance(each, events.Moved)]
        seconds = sum(
            SECONDS_A_CELL[each.pace] * math.dist(*step) for each in moves for step in pairwise(each.path)
        )
        for event in journey:
            if isinstance(event, events.Moved):
                self.log.add(event)
                yield from self._walk(self.sprites[event.unit], event, max(1, seconds / PACK_MOVE_SECONDS))
            else:
                yield from self._animate(event)

    def _walk(self, sprite: UnitSprite, move: events.Moved, haste: float = 1) -> Animation:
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
            for progress in self._progress(SECONDS_A_CELL[move.pace] * math.dist(here, there) / haste):
                sprite.at = self.camera_target = start.lerp(end, progress)
                sprite.hop = (
                    lifts[0] + (lifts[1] - lifts[0]) * progress + bounce * math.sin(progress * math.pi)
                )
                yield
            sprite.at, sprite.hop = end, 0

    def _vault_height(self, sprite: UnitSprite, cell: Cell) -> float:
        vaulted = self._terrain.tile(cell).passage is Passage.VAULT and cell not in self.rubble
        return 0.5 if vaulted and not sprite.burrowed else 0

    def _lunge(self, sprite: UnitSprite, target: UnitSprite, blow: events.Attacked) -> Animation:
        """Play a blow until it lands. The figure comes back while its result is shown."""
        self._queue_sound(Cue.SWING, sprite.at)
        self._motions.lunge(sprite, target.at)
        yield from self._wait(STRIKE_SECONDS)
        if blow.hit:
            self.effects.append(effects.Slash(lasts=0.22, on=target, leftward=sprite.faces_left))
        elif target.pose is Pose.STANDING and target.size == 1:
            self._motions.dodge(target, sprite.at)

    def _fire(self, sprite: UnitSprite, target: UnitSprite, shot: events.Attacked) -> Animation:
        lasts = effects.TRACER_SECONDS + effects.SECONDS_BETWEEN_ROUNDS * (shot.fired - 1)
        self.effects.append(
            effects.Tracers(lasts=lasts, source=sprite, target=target, rounds=shot.fired, hit=shot.hit)
        )
        yield from self._shoot(self._shot_cue(shot), sprite, target.at, shot.fired)
