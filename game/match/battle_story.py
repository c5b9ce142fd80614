"""A battle's story says who did what in it, for the debrief."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from game.engine.battle import Battle
from game.engine.components import Identity
from game.engine.events import Afflicted
from game.engine.exploits import Exploits, kills_by_kind, listing_of, timeline
from game.match.known_names import as_remembered
from game.match.match import Match
from game.match.turning_points import TurningPoint, turning_points
from game.match.unit_statistics import EventCounter, UnitStatistics, statistics_by_id


@dataclass(frozen=True)
class PersonStory:
    id: int
    who: Identity
    kills: Mapping[str, int]
    """These are counted by the kind of enemy."""
    rescued: tuple[str, ...]
    statistics: UnitStatistics
    died_in: int | None
    """This is the round of their death, if they died."""

    @property
    def kill_count(self) -> int:
        return sum(self.kills.values())


@dataclass(frozen=True)
class EnemyKind:
    name: str
    example: Identity
    fielded: int
    dropped: int


@dataclass(frozen=True)
class SideStory:
    side: str
    people: tuple[PersonStory, ...]
    """A machine is not among them, as what it did is credited to its crew."""
    enemies: tuple[EnemyKind, ...]


@dataclass(frozen=True, eq=False)
class BattleStory:
    names: Mapping[int, Identity]
    statistics: Mapping[int, UnitStatistics]
    turning_points: Sequence[TurningPoint]
    sides: Sequence[SideStory]
    """These are the sides that people played, or every side if bots played them all. A winner is first."""


def battle_story(
    match: Match, find_exploits: Callable[[Battle], Exploits], count_own: EventCounter
) -> BattleStory:
    battle, config = match.battle, match.config
    names, exploits = as_remembered(battle.steps, config.people), find_exploits(battle)
    statistics = statistics_by_id(battle.history(), count_own)
    deaths: dict[int, int] = {}
    for when, event in timeline(battle.steps):
        if isinstance(event, Afflicted) and event.dead:
            deaths.setdefault(event.unit, when.round)

    def person(id: int) -> PersonStory:
        rescued = tuple(names[each].name for each in exploits.rescued_by(id))
        kills = kills_by_kind(battle, exploits, id)
        return PersonStory(id, names[id], kills, rescued, statistics[id], deaths.get(id))

    def side_story(side: str) -> SideStory:
        own = (id for id, who in names.items() if who.side == side and not listing_of(battle, who).machine)
        return SideStory(side, tuple(map(person, own)), _enemy_kinds(battle, exploits, names, side))

    winner = battle.outcome and battle.outcome.winner
    sides = [side_story(each) for each in sorted(config.people or config.sides, key=lambda id: id != winner)]
    return BattleStory(names, statistics, turning_points(match, exploits, names), sides)


def _enemy_kinds(
    battle: Battle, exploits: Exploits, names: Mapping[int, Identity], side: str
) -> tuple[EnemyKind, ...]:
    """Return a side's enemies by kind, the most numerous first."""
    dropped, kinds = {each.unit for each in exploits.drops}, defaultdict(list)
    for id, who in names.items():
        if who.side != side:
            kinds[listing_of(battle, who).name].append(id)
    found = (
        EnemyKind(name, names[ids[0]], len(ids), len(dropped.intersection(ids)))
        for name, ids in kinds.items()
    )
    return tuple(sorted(found, key=lambda kind: -kind.fielded))
