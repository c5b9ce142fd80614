"""This module picks the few moments of a finished battle that are most worth watching again."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto

from game.engine.components import Identity
from game.engine.events import Afflicted, Attacked, Progressed, TurnBegan
from game.engine.exploits import Drop, Exploits, RescueKind, When, listing_of, timeline
from game.engine.victory_and_defeat import standalone_title
from game.grid.cells import Cell
from game.match.match import Match
from game.match.outcome_text import reader_of

FEWEST, MOST = 3, 5
WORTH_A_PLACE = 25
"""Beyond the fewest, a moment needs this weight. A death weighs 100, and a plain hit 5."""
REPEAT_SHARE = 0.6
"""Each moment that is picked leaves the others of its kind this share of their weight."""
LONG_SHOT, SURE_SHOT = 0.4, 0.85
RESCUE_SENTENCES = {
    RescueKind.STABILISED: "{by} stabilises {unit}.",
    RescueKind.REVIVED: "{by} heals {unit}, who rejoins the fight.",
    RescueKind.BROUGHT_OUT: "{by} brings {unit} out alive.",
}


class MomentKind(Enum):
    FALL = auto()
    RESCUE = auto()
    LONG_SHOT = auto()
    SURE_MISS = auto()
    MANY_KILLS = auto()
    AREA_KILLS = auto()
    OBJECTIVE = auto()
    SWING = auto()
    KILL = auto()
    HIT = auto()


@dataclass(frozen=True)
class TurningPoint:
    kind: MomentKind
    when: When
    sentence: str
    weight: float
    side: str
    """This is the side that it is about."""
    unit: int | None = None
    """The camera looks at this unit, unless there is a `cell`."""
    cell: Cell | None = None
    first: When | None = None
    """One that lasts for several steps begins with this one, and ends with `when`."""
    start: int = 0
    """A replay of it begins with the battle as it stood after this step."""


def turning_points(match: Match, exploits: Exploits, names: Mapping[int, Identity]) -> list[TurningPoint]:
    """Return three to five moments in the order in which they came, or fewer if little happened."""
    finder = _MomentFinder(match, exploits, names)
    candidates, picked = list(finder.candidates()), list[TurningPoint]()
    while candidates and len(picked) < MOST:
        best = max(candidates, key=lambda each: each.weight)
        if len(picked) >= FEWEST and best.weight < WORTH_A_PLACE:
            break
        picked.append(replace(best, start=finder.start_of(best.first or best.when)))
        candidates = [
            replace(each, weight=each.weight * REPEAT_SHARE) if each.kind is best.kind else each
            for each in candidates
            if each is not best and not _is_retelling(each, best)
        ]
    return sorted(picked, key=lambda each: (each.first or each.when, each.kind is MomentKind.OBJECTIVE))


def _is_retelling(one: TurningPoint, other: TurningPoint) -> bool:
    """Say whether two moments are one. An objective or a swing may end in the same step as something else."""
    kinds = {one.kind, other.kind}
    if MomentKind.SWING in kinds:
        return (one.first, one.when) == (other.first, other.when)
    if one.kind in (MomentKind.KILL, MomentKind.HIT) and other.first:
        return other.first <= one.when <= other.when
    return one.when == other.when and MomentKind.OBJECTIVE not in kinds


class _MomentFinder:
    def __init__(self, match: Match, exploits: Exploits, names: Mapping[int, Identity]) -> None:
        self._match, self._exploits, self._names = match, exploits, names
        self._sides = match.config.people or match.config.sides[:1]
        """The story is told of these sides, so a fight between two bots is left out."""
        self._timeline = list(timeline(match.battle.steps))
        self._attacks = [(when, event) for when, event in self._timeline if isinstance(event, Attacked)]
        self._attack_times = {id(attack): when for when, attack in self._attacks}
        self._kills = [
            drop
            for drop in exploits.drops
            if drop.by and self._is_ours(drop.by) and names[drop.by].side != names[drop.unit].side
        ]

    def candidates(self) -> Iterator[TurningPoint]:
        yield from self._falls()
        yield from self._rescues()
        yield from self._shots()
        yield from self._many_kills()
        yield from self._single_kills()
        yield from self._objectives()
        yield from self._largest_swing()

    def start_of(self, when: When) -> int:
        """Return the step before a moment, or its turn's start with table dice, as each die is a step."""
        if not self._match.config.table_dice:
            return max(0, when.step - 1)
        turns = (at.step for at, event in self._timeline if isinstance(event, TurnBegan))
        return max((step for step in turns if step < when.step), default=0)

    def _is_ours(self, unit: int) -> bool:
        return self._names[unit].side in self._sides

    def _name(self, unit: int) -> str:
        return self._names[unit].name

    def _is_machine(self, unit: int) -> bool:
        return listing_of(self._match.battle, self._names[unit]).machine

    def _title(self, side: str) -> str:
        config = self._match.config
        return "Your squad" if side == reader_of(config) else config.setup.scenario.side(side).title

    def _is_delayed(self, drop: Drop) -> bool:
        """Say whether a unit fell in a later round than the attack that is credited with it."""
        return drop.attack is not None and self._attack_times[id(drop.attack)].round < drop.when.round

    def _falls(self) -> Iterator[TurningPoint]:
        dead = {event.unit for _, event in self._timeline if isinstance(event, Afflicted) and event.dead}
        for drop in (each for each in self._exploits.drops if self._is_ours(each.unit)):
            name, machine = self._name(drop.unit), self._is_machine(drop.unit)
            if drop.by is None or drop.by == drop.unit:
                cause = f" {'by' if machine else 'to'} {drop.weapon}" if drop.weapon else ""
                sentence = f"{name} {'is wrecked' if machine else 'falls'}{cause}"
            elif self._is_delayed(drop):
                sentence = f"{name} collapses from wounds dealt by {self._name(drop.by)}"
            else:
                verb = "is wrecked by" if machine else "falls to"
                sentence = f"{name} {verb} {self._name(drop.by)}’s {drop.weapon}"
            died = drop.unit in dead and not machine
            sentence += ", and does not survive." if died else "."
            side = self._names[drop.unit].side
            yield TurningPoint(MomentKind.FALL, drop.when, sentence, 100 if died else 70, side, drop.unit)

    def _rescues(self) -> Iterator[TurningPoint]:
        for rescue in (each for each in self._exploits.rescues if self._is_ours(each.by)):
            words = RESCUE_SENTENCES[rescue.kind]
            sentence = words.format(by=self._name(rescue.by), unit=self._name(rescue.unit))
            side = self._names[rescue.by].side
            yield TurningPoint(MomentKind.RESCUE, rescue.when, sentence, 75, side, rescue.unit)

    def _shots(self) -> Iterator[TurningPoint]:
        kills = {id(drop.attack): drop for drop in self._kills if not self._is_delayed(drop)}
        for index, (when, attack) in enumerate(self._attacks):
            rolled_again = any(later.rerolled for _, later in self._attacks[index + 1 : index + 2])
            if rolled_again or not self._is_ours(attack.unit):
                continue
            name, target, chance = self._name(attack.unit), self._name(attack.target), attack.chance
            kill, odds = kills.get(id(attack)), f"with a chance of {chance:.0%}"
            if attack.hit and chance <= LONG_SHOT:
                kind, weight = MomentKind.LONG_SHOT, (1 - chance) * (90 if kill else 50)
                sentence = f"{name} {'drops' if kill else 'hits'} {target}, {odds} to hit."
            elif attack.hit:
                kind, weight, sentence = MomentKind.HIT, 5, f"{name}’s {attack.weapon} hits {target}."
            elif chance >= SURE_SHOT:
                kind, weight = MomentKind.SURE_MISS, 30 + 200 * (chance - SURE_SHOT)
                sentence = f"{name} misses {target}, {odds} to hit."
            else:
                continue
            side = self._names[attack.unit].side
            yield TurningPoint(kind, kill.when if kill else when, sentence, weight, side, attack.target)

    def _many_kills(self) -> Iterator[TurningPoint]:
        runs = defaultdict(list)
        for drop in self._kills:
            if drop.by and not self._is_delayed(drop):
                runs[drop.by, drop.weapon, drop.when.round].append(drop)
        for (by, weapon, _), drops in runs.items():
            if len(drops) > 1:
                sentence = f"{self._name(by)}’s {weapon} drops {len(drops)} enemies."
                first, side = drops[0], self._names[by].side
                kind, each = (MomentKind.MANY_KILLS, 14) if first.attack else (MomentKind.AREA_KILLS, 32)
                when, weight = drops[-1].when, each * len(drops)
                yield TurningPoint(kind, when, sentence, weight, side, first.unit, first=first.when)

    def _single_kills(self) -> Iterator[TurningPoint]:
        for drop in self._kills:
            assert drop.by is not None
            name, target, side = self._name(drop.by), self._name(drop.unit), self._names[drop.by].side
            if self._is_machine(drop.unit):
                sentence, weight = f"{name} wrecks {target}.", 65
            elif drop is self._exploits.drops[0]:
                sentence, weight = f"{name} drops {target}, the first to fall in the battle.", 26
            else:
                sentence, weight = f"{name} drops {target}.", 10
            yield TurningPoint(MomentKind.KILL, drop.when, sentence, weight, side, drop.unit)

    def _objectives(self) -> Iterator[TurningPoint]:
        """Yield each objective that was met. A later one weighs more, as it did more to decide the battle."""
        latest: int | None = None
        for when, event in self._timeline:
            if isinstance(event, TurnBegan) or (isinstance(event, Afflicted) and not event.able):
                latest = event.unit
            elif isinstance(event, Progressed) and event.have >= event.need and event.side in self._sides:
                objectives = self._match.config.setup.scenario.side(event.side).objectives
                areas = (each.area for each in objectives if standalone_title(each) == event.label)
                cell = next((area.middle for area in areas if area), None)
                sentence = f"{self._title(event.side)} meets an objective: {event.label.rstrip('.')}."
                weight = 35 + 30 * when.step / self._timeline[-1][0].step if when.step else 0
                yield TurningPoint(MomentKind.OBJECTIVE, when, sentence, weight, event.side, latest, cell)

    def _largest_swing(self) -> Iterator[TurningPoint]:
        """Yield the round in which one side's losses differed most from its enemies', if by two or more."""
        side, rounds = self._sides[0], defaultdict(list)
        for drop in self._exploits.drops:
            if self._names[drop.unit].side == side or (drop.by and self._names[drop.by].side == side):
                rounds[drop.when.round].append(drop)
        swings = []
        for drops in rounds.values():
            lost = sum(self._names[drop.unit].side == side for drop in drops)
            swings.append((abs(len(drops) - 2 * lost), len(drops) - lost, lost, drops))
        if not swings:
            return
        size, dropped, lost, drops = max(reversed(swings), key=lambda swing: swing[0])
        if size > 1:
            tally = f"drops {dropped or 'none'} and loses {lost or 'none'}"
            sentence = f"{self._title(side)} {tally}, in the battle’s largest swing."
            first, weight = drops[0], min(30 + 8 * size, 68)
            yield TurningPoint(
                MomentKind.SWING, drops[-1].when, sentence, weight, side, first.unit, first=first.when
            )
