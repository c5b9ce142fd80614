"""Plays events out on the board, one after another."""

import math
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import ClassVar, Generic

from pygame import Vector2
from typing_extensions import TypeVar

from game.engine import events
from game.engine.components import Cloud
from game.engine.view import View
from game.grid.cells import Cell
from game.grid.tiles import Passage
from game.render.miniature_sprites import Pose
from game.render.theme import CHOICE, TEXT
from game.text.log import Log
from game.ui.board import effects
from game.ui.board.unit_sprites import UnitSprite, spot
from game.ui.sound import Cue
from rules.aegis.terms import Manner
from rules.terms import Pace

V = TypeVar("V", bound=View, default=View)
Animation = Iterator[None]
"""An animation. It yields once a frame until it is over."""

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
HIT_FREEZE = 0.06
WORDS_LAST = 1.5
BANNER_LASTS = 3.5
BLOOD, ACID, SPARKS = "#FF8A6A", "#A6F046", "#FFD27A"
JUMP_ARC = 5
LOOKS_AHEAD = 3
"""The cells along its path that a vehicle points at, so that it doesn't twitch on a staircase of steps."""
SHAKE_LASTS = 0.4
HEAVY = {Cue.EXPLOSION: 1, Cue.TREAD: 0.6, Cue.CANNON: 0.6, Cue.RUBBLE: 0.5, Cue.RIG_STEP: 0.25}
"""The sounds that shake the screen."""


class EventAnimator(Generic[V]):
    """Each ruleset has its own, for the events that only it has."""

    LOG: ClassVar[type[Log]]

    def __init__(self, view: V, history: Iterable[events.Event], colours: Mapping[str, str]) -> None:
        self.puppets: dict[int, UnitSprite] = {}
        self.effects: list[effects.VisualEffect] = []
        self.log = self.LOG(history)
        self.clouds: dict[Cloud, float] = {}
        """Each with its opacity."""
        self.attention: Vector2 | None = None
        """What the camera should keep in sight."""
        self.heard: list[tuple[Cue, Vector2 | None]] = []
        """Sounds not yet played, each with where it comes from."""
        self.tremble = 0.0
        """From 1 to 0: how hard the screen shakes."""
        self.calm = False
        """For reduced motion."""
        self.latest: events.Event | None = None
        """The last roll to have come to rest."""
        self.dwell = 0.0
        """Seconds for which each attack's roll is left to be read."""
        self.banner = ""
        self.count = 0
        """Of a timing track, as far as it has been played out."""
        self._banner_left = 0.0
        self._terrain = view.terrain
        self._colours = colours
        self._queue: deque[events.Event] = deque()
        self._animation: Animation | None = None
        self._budget = 0.0
        self._volley = False
        """Many are rolling against one thing, so their dice don't tumble."""
        self.match(view)

    @property
    def busy(self) -> bool:
        return bool(self._animation or self._queue)

    def match(self, view: V) -> None:
        """Puts every figure where the view has it."""
        self._view, self._open_table, self._terrain = view, view.side is None, view.terrain
        self.open_doors, self.rubble, self.things = view.terrain.open_doors, view.terrain.rubble, view.things
        self.clouds = dict.fromkeys(view.clouds, 1.0)
        self._volley = False
        self.puppets = {
            id: self.puppets.get(id)
            or UnitSprite.placed(
                self._terrain, unit.identity, self._colours[unit.side], unit.footprint, unit.able
            )
            for id, unit in view.units.items()
        }
        for id, unit in view.units.items():
            self.puppets[id].match(self._terrain, unit)
        self._seat_riders()

    @property
    def figures(self) -> dict[int, UnitSprite]:
        """Those that can be seen from outside."""
        return {id: puppet for id, puppet in self.puppets.items() if not puppet.shut_in}

    def _seat_riders(self) -> None:
        places: Counter[int] = Counter()
        for puppet in self.puppets.values():
            if puppet.aboard and (carrier := self.puppets.get(puppet.aboard.carrier)):
                puppet.ride(carrier, places[puppet.aboard.carrier])
                places[puppet.aboard.carrier] += 1

    def _outside(self, id: int) -> UnitSprite:
        """A unit's own figure, or that of whatever it is shut inside."""
        puppet = self.puppets[id]
        return self.puppets.get(puppet.aboard.carrier, puppet) if puppet.aboard and puppet.shut_in else puppet

    def play(self, happenings: Iterable[events.Event]) -> None:
        self._queue.extend(happenings)

    def update(self, seconds: float) -> None:
        """With infinite seconds, skips to the end."""
        self._budget = seconds
        while self.busy:
            self._animation = self._animation or self._perform(self._queue.popleft())
            if next(self._animation, True) is None:
                break
            self._animation = None
        self._seat_riders()
        for effect in self.effects:
            effect.age += seconds
        self.effects = [effect for effect in self.effects if effect.age < effect.lasts]
        self.tremble = max(0, self.tremble - seconds / SHAKE_LASTS)
        if math.isinf(seconds):
            self.heard.clear()
        self._banner_left -= min(seconds, 0.1)
        self.banner = self.banner if self._banner_left > 0 else ""

    def _over(self, seconds: float) -> Iterator[float]:
        """How far through a span of time each frame is. Time left over goes to the next span."""
        elapsed = 0.0
        while elapsed + self._budget < seconds:
            elapsed += self._budget
            self._budget = 0
            yield elapsed / seconds
        self._budget = max(0, self._budget - (seconds - elapsed))

    def _wait(self, seconds: float) -> Animation:
        return (None for _ in self._over(seconds))

    def _perform(self, event: events.Event) -> Animation:
        if isinstance(event, events.Attacked):
            yield from self._attack(event)
            return
        self.log.add(event)
        match event:
            case events.Appeared() if event.unit not in self.puppets:
                colour = self._colours[event.identity.side]
                puppet = UnitSprite.placed(
                    self._terrain, event.identity, colour, event.footprint, event.able, event.burrowed
                )
                puppet.board(event.aboard, event.footprint.size)
                self.puppets[event.unit] = puppet
            case events.Rolled():
                self._say(self.puppets[event.unit], f"{event.purpose}: {event.face}, {event.result}", CHOICE)
                yield from self._wait(0.6)
            case events.Vanished() if not self._open_table:
                self.puppets.pop(event.unit, None)
            case events.Extracted():
                self.puppets.pop(event.unit, None)
            case events.DoorWorked():
                self._hear(Cue.DOOR, self._spot(event.cell))
                self.open_doors = (
                    self.open_doors | {event.cell} if event.open else self.open_doors - {event.cell}
                )
            case events.Announced():
                self._hear(Cue.ALERT)
                self.proclaim(event.text)
                yield from self._wait(1)
            case events.Progressed() if event.have == event.need:
                self._hear(Cue.OBJECTIVE)
                self.proclaim(f"{event.side_name}: {event.label}, done")
            case events.Moved():
                yield from self._walk(self.puppets[event.unit], event)
            case events.Afflicted():
                puppet = self.puppets[event.unit]
                if not event.able:
                    puppet.pose = Pose.FALLEN
                    self._hear(Cue.FALL, puppet.at)
                self._say(self._outside(event.unit), event.condition, CHOICE)
                yield from self._wait(0.25)
            case events.Acted():
                self._say(self._outside(event.unit), event.deed, TEXT)
                yield from self._wait(0.15)
            case events.Shifted():
                puppet = self.puppets[event.unit]
                puppet.at = spot(self._terrain, event.to, puppet.size)
            case events.Ended():
                yield from self._wait(1.2)
            case _:
                yield from self._stage(event)

    def _stage(self, event: events.Event) -> Animation:
        """What happens only in its own game, once it is in the log."""
        raise NotImplementedError

    def _report(self, shot: events.Attacked) -> Cue:
        raise NotImplementedError

    def _footfall(self, move: events.Moved) -> Cue:
        return Cue.STEP

    def _roll(self, event: events.Event, over: UnitSprite) -> Animation:
        """The dice tumble, and then go into the log."""
        entry = self.log.entry(event)
        assert entry is not None
        self.effects = [effect for effect in self.effects if not isinstance(effect, effects.DiceEffect)]
        tumble = 0 if entry.minor or self._volley or self.calm else effects.TUMBLE
        if not (entry.minor or self._volley):
            self._hear(Cue.DICE)
        lasts = effects.TUMBLE + 1.1 + self.dwell
        self.effects.append(
            effects.DiceEffect(lasts=lasts, age=effects.TUMBLE - tumble, over=over, entry=entry)
        )
        yield from self._wait(tumble)
        self.log.add(event)

    def _attack(self, event: events.Attacked) -> Animation:
        puppet, target = self._outside(event.unit), self.puppets[event.target]
        puppet.face(target.at)
        self.attention = puppet.at.lerp(target.at, 0.7)
        yield from self._roll(event, target)
        yield from self._dwell_on(event)
        if event.manner == Manner.THROWN:
            yield from self._lob(puppet.at, target.at, "throw-blade", TEXT)
        else:
            yield from self._lunge(puppet, target) if event.melee else self._fire(puppet, target, event)
        yield from self._wait(0 if event.hit else 0.3)

    def _dwell_on(self, roll: events.Event) -> Animation:
        self.latest = roll
        yield from self._wait(self.dwell + effects.TUMBLE * self.calm)

    def _spot(self, cell: Cell) -> Vector2:
        return spot(self._terrain, cell)

    def _lob(self, start: Vector2, end: Vector2, icon: str, colour: str = CHOICE) -> Animation:
        self.attention = end
        self._hear(Cue.THROW, start)
        lasts = min(0.8, 0.25 + 0.02 * start.distance_to(end))
        self.effects.append(effects.Lob(lasts=lasts, start=start, end=end, icon=icon, colour=colour))
        yield from self._wait(lasts)

    def _hear(self, cue: Cue, at: Vector2 | None = None) -> None:
        self.heard.append((cue, at))
        self.tremble = max(self.tremble, HEAVY.get(cue, 0) * (not self.calm))

    def _rattle(self, cue: Cue, puppet: UnitSprite, rounds: int) -> Animation:
        for _ in range(rounds):
            self._hear(cue, puppet.at)
            yield from self._wait(effects.BETWEEN_ROUNDS)
        yield from self._wait(effects.TRACER - effects.BETWEEN_ROUNDS)

    def proclaim(self, text: str) -> None:
        self.banner, self._banner_left = text, BANNER_LASTS

    def _say(self, puppet: UnitSprite, text: str, colour: str) -> None:
        rows = {each.row for each in self.effects if isinstance(each, effects.Words) and each.over is puppet}
        row = min(set(range(len(rows) + 1)) - rows)
        self.effects.append(effects.Words(lasts=WORDS_LAST, over=puppet, text=text, colour=colour, row=row))

    def _walk(self, puppet: UnitSprite, move: events.Moved) -> Animation:
        for index, (here, there) in enumerate(pairwise(move.path)):
            start, end = (spot(self._terrain, cell, puppet.size) for cell in (here, there))
            puppet.face(end)
            self._hear(self._footfall(move), start)
            puppet.steer(
                spot(self._terrain, move.path[min(index + LOOKS_AHEAD, len(move.path) - 1)], puppet.size)
            )
            bounce = {Pace.JUMP: JUMP_ARC, Pace.DRIVE: 0}.get(move.pace, 0.08 * (not self.calm))
            lifts = [
                0.5
                * (
                    self._terrain.tile(cell).passage is Passage.VAULT
                    and cell not in self.rubble
                    and not puppet.burrowed
                )
                for cell in (here, there)
            ]
            for through in self._over(SECONDS_A_CELL[move.pace] * math.dist(here, there)):
                puppet.at = self.attention = start.lerp(end, through)
                puppet.hop = lifts[0] + (lifts[1] - lifts[0]) * through + bounce * math.sin(through * math.pi)
                yield
            puppet.at, puppet.hop = end, 0

    def _lunge(self, puppet: UnitSprite, target: UnitSprite) -> Animation:
        home = puppet.at
        self._hear(Cue.SWING, home)
        for through in self._over(0.22):
            puppet.at = home.lerp(target.at, 0.6 * math.sin(through * math.pi))
            yield
        puppet.at = home

    def _fire(self, puppet: UnitSprite, target: UnitSprite, shot: events.Attacked) -> Animation:
        lasts = effects.TRACER + effects.BETWEEN_ROUNDS * (shot.fired - 1)
        self.effects.append(
            effects.Tracers(lasts=lasts, source=puppet, target=target, rounds=shot.fired, hit=shot.hit)
        )
        yield from self._rattle(self._report(shot), puppet, shot.fired)
