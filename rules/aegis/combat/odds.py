"""This module finds an attack's exact odds from the steps that resolve it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.aegis.actions.checks import outcome_chances
from rules.aegis.book import Book
from rules.aegis.combat import frame_system_damage
from rules.aegis.combat.attack import Attack, Damage
from rules.aegis.combat.attack_roll_and_hit_location import part_struck, place_hit, roll_location
from rules.aegis.combat.damage_and_armour import (
    Bypass,
    Loss,
    Pools,
    Wound,
    drain,
    loss,
    outright_wound,
    roll_bullets,
    strike,
)
from rules.aegis.combat.frame_system_damage import FrameInternals
from rules.aegis.terms import BodyType, Location, RigSystem
from rules.aegis.units.body import Body, BodyPart
from rules.aegis.units.combatant import Combatant, Systems
from rules.aegis.units.conditions import drops
from rules.caches import bounded_cache
from rules.odds import distribution

PartStates = dict[BodyPart, dict[Pools, float]]
"""This holds the chance of each state of one location: by its armour, and then by its pools."""


class Odds(Struct, frozen=True):
    hit: float
    drop: float
    damage: float
    """This is the mean net damage, with a miss counted as 0."""
    locations: tuple[tuple[Location, float], ...]


class FrameVulnerability(NamedTuple):
    """This holds what decides whether hits on a Frame's torso put it out."""

    inside: FrameInternals
    capsule: tuple[float, float]
    failures: tuple[tuple[RigSystem, float], ...]
    """Each is the chance that a bypass picks a system, and that its check then fails."""


class TargetSummary(NamedTuple):
    """This is as much of a target as the odds depend on."""

    body: Body
    works: FrameVulnerability | None


def summarise_target(book: Book, target: Combatant) -> TargetSummary:
    if target.frame is None:
        return TargetSummary(target.body, None)
    failures = tuple(
        (each, p * (1 - frame_system_damage.system_check(book, target, each).chance))
        for each, p in _system_chances(book).items()
    )
    return TargetSummary(
        target.body,
        FrameVulnerability(
            frame_system_damage.internals_of(target),
            frame_system_damage.life_support_thresholds(book, target),
            failures,
        ),
    )


@bounded_cache(16)
def _system_chances(book: Book) -> dict[RigSystem, float]:
    return distribution(lambda dice: frame_system_damage.roll_system_struck(book, dice, Location.TORSO))


def odds(book: Book, attack: Attack, target: Combatant) -> Odds:
    """Return an attack's odds before any Overclock."""
    needed, victim = attack.check.tn - attack.check.bonus, summarise_target(book, target)
    harm = _expected_harm(book, needed, attack.aim, attack.choice, attack.damage, victim)
    return Odds(attack.check.chance, *harm)


@bounded_cache(1024)
def _expected_harm(
    book: Book, needed: int, aim: Location | None, choice: Location, damage: Damage, victim: TargetSummary
) -> tuple[float, float, tuple[tuple[Location, float], ...]]:
    """Return the chance to drop, the mean net damage, and the chance of striking each location."""
    drop = mean = 0.0
    locations: dict[Location, float] = defaultdict(float)
    for (aimed_at, critical), chance in landing_chances(book, needed, aim, choice).items():
        for location, share, dropping, net in _location_outcomes(
            book, damage, victim, aimed_at, critical, bool(aim)
        ):
            drop += chance * share * dropping
            mean += chance * share * net
            locations[location] += chance * share
    return drop, mean, tuple(locations.items())


def unaimed_odds(book: Book, damage: Damage, victim: TargetSummary, choice: Location) -> tuple[float, float]:
    """Return the chance to drop and the mean net damage of a hit whose location has a die of its own."""
    results = [
        (chance * share, dropping, net)
        for location, chance in location_chances(book, choice).items()
        for _, share, dropping, net in _location_outcomes(book, damage, victim, location, False, False)
    ]
    return sum(p * dropping for p, dropping, _ in results), sum(p * net for p, _, net in results)


@bounded_cache(16)
def location_chances(book: Book, choice: Location) -> dict[Location, float]:
    return distribution(lambda dice: roll_location(book, dice, choice))


def _location_outcomes(
    book: Book, damage: Damage, victim: TargetSummary, location: Location, critical: bool, aimed: bool
) -> Iterator[tuple[Location, float, float, float]]:
    """Yield each place that a hit here may strike: its share, the chance to drop, and the mean net damage."""
    body = victim.body
    if damage.outright:
        yield Location.TORSO, 1, 1, outright_wound(body[Location.TORSO]).net
        return
    for struck, share in part_chances(body, location, aimed).items():
        drop, net = _drop_and_damage(book, damage, body[struck], critical, is_vital(book, struck, body.build))
        if victim.works and struck is Location.TORSO and net:
            drop = _shutdown_chance(book, damage, body[struck], victim.works, critical)
        yield struck, share, drop, net


@bounded_cache(64)
def is_vital(book: Book, location: Location, build: BodyType) -> bool:
    return drops(book, location, BodyPart(0, 0, (1, 1), build=build))


@bounded_cache(1024)
def part_chances(body: Body, location: Location, aimed: bool) -> dict[Location, float]:
    return distribution(lambda dice: part_struck(dice, body, location, aimed))


@bounded_cache(1024)
def _shutdown_chance(
    book: Book, damage: Damage, torso: BodyPart, works: FrameVulnerability, critical: bool
) -> float:
    """Return the chance that a hit on a Frame's torso puts it out, by any of the ways that it can."""
    counts, bullet = _bullet_counts(damage)
    states = {(torso, works.inside): 1.0}
    drop = out_so_far = 0.0
    for count in range(1, max(counts) + 1):
        after: dict[tuple[BodyPart, FrameInternals], float] = defaultdict(float)
        for (part, inside), chance in states.items():
            for wound, share in _wound_chances(book, bullet, part, critical):
                for result, p in _frame_outcomes(book, inside, wound, works):
                    after[wound.part, result] += chance * share * p
        states = {state: p for state, p in after.items() if not frame_system_damage.is_out(book, *state)}
        out_so_far += sum(p for state, p in after.items() if state not in states)
        drop += counts.get(count, 0) * out_so_far
    return drop


def _frame_outcomes(
    book: Book, inside: FrameInternals, wound: Wound, works: FrameVulnerability
) -> list[tuple[FrameInternals, float]]:
    if not wound.net:
        return [(inside, 1)]
    after = FrameInternals(
        _worn_systems(inside.systems, wound.part, works.capsule), _pilot_after(book, inside, wound.net)
    )
    return _system_check_outcomes(after, wound.bypass, works.failures) if wound.bypass else [(after, 1)]


@bounded_cache(4096)
def _worn_systems(systems: Systems, torso: BodyPart, capsule: tuple[float, float]) -> Systems:
    return frame_system_damage.after_pool_damage(systems, Location.TORSO, torso.state, torso.share, capsule)


@bounded_cache(4096)
def _pilot_after(book: Book, inside: FrameInternals, net: int) -> BodyPart | None:
    hurt = frame_system_damage.pilot_wound(book, inside, net)
    return hurt.part if hurt else inside.pilot


@bounded_cache(4096)
def _system_check_outcomes(
    inside: FrameInternals, bypass: Bypass, failures: tuple[tuple[RigSystem, float], ...]
) -> list[tuple[FrameInternals, float]]:
    worse = [
        (
            FrameInternals(
                frame_system_damage.after_failed_check(inside.systems, each, bypass), inside.pilot
            ),
            p,
        )
        for each, p in failures
    ]
    return [*worse, (inside, 1 - sum(p for _, p in worse))]


@bounded_cache(1024)
def landing_chances(
    book: Book, needed: int, aim: Location | None, choice: Location
) -> dict[tuple[Location, bool], float]:
    found: dict[tuple[Location, bool], float] = defaultdict(float)
    for (success, critical, lower), chance in outcome_chances(book.core.checks.die, needed).items():
        land = partial(place_hit, book, lower_die=lower, critical=critical, aim=aim, choice=choice)
        for landing, share in distribution(land).items() if success else ():
            found[landing.location, critical] += chance * share
    return found


@bounded_cache(4096)
def _drop_and_damage(
    book: Book, damage: Damage, part: BodyPart, critical: bool, fatal: bool
) -> tuple[float, float]:
    """Return the chance to drop and the mean net damage of a hit here."""
    return _emptying_chance(book, damage, part, critical) if fatal else 0, _mean_net_damage(
        book, damage, _armour_only(part), critical
    )


def _emptying_chance(book: Book, damage: Damage, part: BodyPart, critical: bool) -> float:
    """Return the chance that both pools are emptied. It goes a bullet at a time, merging equal states."""
    counts, bullet = _bullet_counts(damage)
    states, emptied, so_far = states_of(part), 0.0, 0.0
    for count in range(1, max(counts) + 1):
        states = _states_after_bullet(book, bullet, states, critical)
        so_far += sum([chances.pop((0, 0), 0.0) for chances in states.values()])
        emptied += counts.get(count, 0) * so_far
    return emptied


def states_of(part: BodyPart) -> PartStates:
    return {_armour_only(part): {(part.first, part.second): 1.0}}


def states_after_hit(book: Book, damage: Damage, states: PartStates, critical: bool) -> PartStates:
    """Return what a location may come to after a hit, over each number of bullets."""
    counts, bullet = _bullet_counts(damage)
    total: PartStates = defaultdict(lambda: defaultdict(float))
    for count in range(1, max(counts) + 1):
        states = _states_after_bullet(book, bullet, states, critical)
        for armour, chances in states.items():
            for pools, chance in chances.items():
                total[armour][pools] += counts.get(count, 0) * chance
    return total


def _states_after_bullet(book: Book, bullet: Damage, states: PartStates, critical: bool) -> PartStates:
    after: PartStates = defaultdict(dict)
    for armour, chances in states.items():
        for _, lost, worn, share in _armour_outcomes(book, bullet, armour, critical):
            into = after[worn]
            for pools, chance in chances.items():
                left = drain(pools, lost)
                into[left] = into.get(left, 0.0) + chance * share
    return after


@bounded_cache(1024)
def _mean_net_damage(book: Book, damage: Damage, armour: BodyPart, critical: bool) -> float:
    counts, bullet = _bullet_counts(damage)
    armours, net, so_far = {armour: 1.0}, 0.0, 0.0
    for count in range(1, max(counts) + 1):
        after: dict[BodyPart, float] = defaultdict(float)
        for before, chance in armours.items():
            for points, _, worn, share in _armour_outcomes(book, bullet, before, critical):
                so_far += chance * share * points
                after[worn] += chance * share
        armours = after
        net += counts.get(count, 0) * so_far
    return net


@bounded_cache(4096)
def _armour_outcomes(
    book: Book, bullet: Damage, armour: BodyPart, critical: bool
) -> list[tuple[int, Loss, BodyPart, float]]:
    """Return each result of a bullet on armour: its net damage, its loss, the armour then, and the chance."""
    return [
        (wound.net, loss(book, armour.build, wound.net, wound.bypass), _armour_only(wound.part), share)
        for wound, share in _wound_chances(book, bullet, armour, critical)
    ]


def _armour_only(part: BodyPart) -> BodyPart:
    """Return what protects a part, without what it has left.

    Net damage depends on no more, so few states differ.
    """
    return BodyPart(1, 1, (1, 1), part.layers, part.natural_dr, build=part.build, cushion=part.cushion)


@bounded_cache(256)
def _bullet_counts(damage: Damage) -> tuple[dict[int, float], Damage]:
    """Return the chance of each count of bullets, and one of them, which is the same in any fire mode."""
    return distribution(lambda dice: roll_bullets(dice, damage)), replace(damage, bullets=(0, 0))


@bounded_cache(16384)
def _wound_chances(book: Book, damage: Damage, part: BodyPart, critical: bool) -> list[tuple[Wound, float]]:
    return list(distribution(lambda dice: strike(book, dice, damage, part, critical)).items())
