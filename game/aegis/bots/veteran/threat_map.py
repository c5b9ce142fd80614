"""This module scores what a unit stands to take, in each cell where it might end its turn."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.aegis.bots.forecast.attack_reach import vantages
from game.aegis.bots.forecast.forecast import AegisForecast
from game.aegis.bots.veteran import damage_value
from game.aegis.bots.veteran.candidate_cells import Cells, Scores, by_cover, metres
from game.aegis.plans.attack_plans import COVER
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.scenario import Controller
from game.grid.areas import Circle
from game.grid.cells import Footprint, distance
from game.grid.line_of_sight import SightLine, lines_between, sees
from game.grid.terrain import Mask
from rules.aegis.actions import initiative_and_ap
from rules.aegis.book import Book
from rules.aegis.chimera.behemoth import is_behemoth
from rules.aegis.combat import attack, attack_costs
from rules.aegis.combat.odds import odds as exact_odds
from rules.aegis.combat.to_hit_modifiers import Situation, band
from rules.aegis.terms import Cover, Location
from rules.aegis.units.combatant import Combatant, Turn
from rules.caches import bounded_cache
from rules.names import RuleError
from rules.terms import FireMode, Pace

MAX_ENEMIES = 7
OUT_OF_REACH = 0.3
"""A beast that is near, but can't get at a cell next turn, still counts for this share of its harm."""
UNSEEN_THREAT = 0.25
"""It expects to lose this share of itself in a turn in the open, knowing of no enemy."""
FORGOTTEN_AFTER = 8
"""An enemy that has not been seen for so many rounds may be dead, and nobody waits for it any longer."""
REMEMBERED = 0.8
"""Its belief that an enemy is where it was shrinks by this, for each round since it was seen."""
FLANKS = 0.7
SEEN_WHILE_HIDDEN, FOUND_WHILE_HIDDEN = 0.75, 0.3
"""Hiding leaves this much of the danger from an enemy who has a line, and from one who must come looking."""


class KnownEnemy(NamedTuple):
    place: Footprint
    state: Combatant
    certainty: float
    seen: bool = True
    home: Circle | None = None
    reach: Mask | None = None
    """The forecast gives these cells for one that follows a script."""


class ThreatMap(NamedTuple):
    standing: Scores
    ducking: Scores
    """This is the danger after Take Cover."""
    hiding: Scores
    """This is infinite where it can't hide."""


def known_enemies(
    view: AegisView, forecast: AegisForecast, last_seen: Mapping[int, Combatant]
) -> list[KnownEnemy]:
    """Return the nearest enemies that can do harm, in sight or lately so."""
    unit = view.actor
    homes = {home.unit: home.circle for home in view.homes}
    found = [
        KnownEnemy(
            each.footprint,
            each.state,
            1,
            True,
            homes.get(each.id),
            forecast.cells(each.id) if forecast.is_scripted(each) else None,
        )
        for each in view.enemies
        if each.acts
    ]
    found += [
        KnownEnemy(
            each.footprint,
            last_seen[each.unit],
            REMEMBERED ** (view.round - each.round),
            False,
            homes.get(each.unit),
        )
        for each in view.last_known
        if each.able and not each.burrowed and each.unit in last_seen
        if view.round - each.round <= FORGOTTEN_AFTER
    ]
    found = [enemy for enemy in found if not (enemy.state.stance.dormant or is_behemoth(enemy.state))]
    return sorted(found, key=lambda enemy: distance(enemy.place, unit.footprint))[:MAX_ENEMIES]


def map_threats(view: AegisView, against: list[KnownEnemy], cells: Cells) -> ThreatMap:
    unit = view.actor
    standing, ducking, hiding = np.zeros((3, len(cells)))
    for enemy in () if unit.shut_in else against:
        melee = enemy.state.loadout.in_hand.weapon.melee
        each = (_melee_threat if melee else _gunfire_threat)(view, enemy, cells)
        weight = enemy.certainty * damage_value.worth(view, unit) / (1 + _other_targets(view, enemy, melee))
        standing += weight * each.standing
        ducking += weight * each.ducking
        hiding += weight * each.hiding
    if expects_gunfire(view) and not unit.shut_in:
        # Whoever has not been seen may be anywhere.
        unknown = UNSEEN_THREAT * damage_value.worth(view, unit) / (1 + len(against))
        shelter = by_cover(view.terrain, cells) * (unit.footprint.size == 1)
        standing += unknown * (1 - 0.2 * shelter)
        ducking += unknown * (1 - 0.35 * shelter)
        hiding += unknown * FOUND_WHILE_HIDDEN
    return ThreatMap(standing, ducking, hiding)


def covered_share(view: AegisView, against: list[KnownEnemy], cells: Cells) -> Scores:
    """Return the share of the known guns from which each cell has cover, leaving out any with no line."""
    here = view.actor.footprint
    guns = [enemy for enemy in against if not enemy.state.loadout.in_hand.weapon.melee]
    if not guns or here.size > 1:
        return np.zeros(len(cells))
    lines = np.array([lines_between(view.terrain, enemy.place, here, cells) for enemy in guns])
    covered, seen = (lines != SightLine.CLEAR) & (lines != SightLine.BLOCKED), lines != SightLine.BLOCKED
    return np.where(
        seen.any(axis=0), covered.sum(axis=0) / np.maximum(1, seen.sum(axis=0)), by_cover(view.terrain, cells)
    )


def expects_gunfire(view: AegisView) -> bool:
    return any(
        side.id != view.side and side.controller is not Controller.CHIMERA for side in view.scenario.sides
    )


def _other_targets(view: AegisView, enemy: KnownEnemy, melee: bool) -> float:
    """Count an enemy's other targets. Keeping away does less good if it can as well attack a friend."""
    others = [ally for ally in view.allies if ally.threat and not ally.hidden and ally.id != view.active]
    if melee:
        near = distance(enemy.place, view.actor.footprint) + view.book.core.paces[Pace.RUN].metres
        return sum(distance(enemy.place, ally.footprint) <= near for ally in others)
    gap = distance(enemy.place, view.actor.footprint)
    return sum(
        1
        if sees(view.terrain, enemy.place, ally.footprint)
        else 0.4 * (distance(enemy.place, ally.footprint) < 1.5 * gap)
        for ally in others
    )


def share_taken_in_a_turn(view: AegisView, enemy: KnownEnemy, victim: AegisUnit) -> float:
    """Return the share that an enemy would take off someone in the open, in a turn."""
    gap = distance(enemy.place, victim.footprint)
    return _best_share(
        view.book,
        enemy.state,
        victim,
        gap,
        Cover.NONE,
        initiative_and_ap.action_points(view.book, enemy.state),
    )


def _best_share(book: Book, who: Combatant, victim: AegisUnit, gap: float, cover: Cover, ap: int) -> float:
    """Return the largest share of a victim that some AP of attacks would take."""
    edge = book.core.bands[band(book, gap)]
    fresh = replace(who, turn=Turn(ap, ap), ride=None)
    target = replace(victim.state, turn=Turn(), ride=None)
    shots = _shots(book, fresh, target, min(edge, 999), cover, victim.footprint.size == 1)
    return max((damage_value.repeated(share, ap // cost) for share, cost in shots if cost <= ap), default=0)


@bounded_cache(2048)
def _shots(
    book: Book, who: Combatant, target: Combatant, gap: float, cover: Cover, small: bool
) -> list[tuple[float, int]]:
    return list(_each_shot(book, who, target, Situation(gap, cover, small=small)))


def _each_shot(
    book: Book, who: Combatant, target: Combatant, situation: Situation
) -> Iterator[tuple[float, int]]:
    weapon = who.loadout.in_hand.weapon
    ways = [(mode, None) for mode in weapon.modes if mode is not FireMode.FULL_AUTO]
    for mode, aim in [*ways, (FireMode.SINGLE, Location.HEAD)]:
        try:
            attack_costs.require_mode(who, weapon, mode, bool(aim))
            declared = attack.declare(book, who, target, weapon, situation, mode, aim)
        except RuleError:
            continue
        share = damage_value.share(target.body, exact_odds(book, declared, target))
        yield share, attack_costs.attack_ap(book, who, weapon, mode, bool(aim))


def _melee_threat(view: AegisView, enemy: KnownEnemy, cells: Cells) -> ThreatMap:
    """Return the threat of a melee enemy, which has fewer blows the farther it must run."""
    book, unit = view.book, view.actor
    ap, cost = initiative_and_ap.action_points(book, enemy.state), book.core.ap.attack
    gaps = metres(cells, enemy.place, unit.footprint.size)
    blows = np.clip((ap - np.maximum(0, gaps - 1.5) / book.core.paces[Pace.RUN].metres) / cost, 0, 2)
    harm = np.where(blows >= 1, blows, 0) * _best_share(book, enemy.state, unit, 1, Cover.NONE, cost)
    if enemy.reach is not None and unit.footprint.size == 1:
        harm *= np.where(enemy.reach[cells[:, 1], cells[:, 0]], 1, OUT_OF_REACH)
    if home := enemy.home:
        harm *= np.hypot(cells[:, 0] - home.x, cells[:, 1] - home.y) <= home.radius + enemy.place.size + 1
    return ThreatMap(harm, harm, np.full(len(cells), np.inf))


def _gunfire_threat(view: AegisView, enemy: KnownEnemy, cells: Cells) -> ThreatMap:
    """Return the threat of an enemy that shoots from where it is, or once from where it can run to."""
    book, unit, terrain = view.book, view.actor, view.terrain
    here, ap = unit.footprint, initiative_and_ap.action_points(book, enemy.state)
    gap = distance(enemy.place, here)

    def by_line(ap: int, ducking: bool) -> Scores:
        covers = [Cover.FULL if ducking and cover is Cover.PARTIAL else cover for cover in COVER.values()]
        return np.array([*(_best_share(book, enemy.state, unit, gap, cover, ap) for cover in covers), 0])

    lines = lines_between(terrain, enemy.place, here, cells)
    run = (ap - book.core.ap.attack) * book.core.paces[Pace.RUN].metres
    posts = map(_eye_at, vantages(terrain.without_smoke, enemy.place, run))
    others = np.array([lines_between(terrain, post, here, cells) for post in posts] or [lines])
    # The more of those places have a line, the likelier it is to find one.
    found = np.minimum(1, 0.4 + 1.5 * (others != SightLine.BLOCKED).mean(axis=0))
    dangers = []
    for ducking in (False, True):
        moving = by_line(ap - 1, ducking)[others].max(axis=0) * found * 0.85
        dangers.append((by_line(ap, ducking)[lines], moving))
    (still, moving), ducked = dangers
    hiding = np.maximum(still * SEEN_WHILE_HIDDEN, moving * FOUND_WHILE_HIDDEN)
    bare = (lines == SightLine.CLEAR) & enemy.seen
    return ThreatMap(_either(still, moving), _either(*ducked), np.where(bare, np.inf, hiding))


def _either(still: Scores, moving: Scores) -> Scores:
    """Return the danger from a gun that may move for a better shot, which costs it its own cover."""
    return np.asarray(still + FLANKS * np.maximum(0, moving - still))


def _eye_at(place: Footprint) -> Footprint:
    return Footprint(place.x + place.size // 2, place.y + place.size // 2, 1, place.height)
