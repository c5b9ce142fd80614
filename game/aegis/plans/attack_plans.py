"""This module gathers what the rules need to know about an attack: range, line, cover and who is nearby."""

import math

from game.aegis.plans.plan_types import AttackPlan
from game.aegis.plans.warden_hold import holds_position
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.commands import Attack
from game.grid.cells import Footprint, distance, offset
from game.grid.line_of_sight import SightLine, line, sees, through_smoke
from game.grid.terrain import Terrain
from rules.aegis.book import Book
from rules.aegis.chimera import form_abilities
from rules.aegis.combat import attack, attack_costs
from rules.aegis.combat.to_hit_modifiers import Situation, cover_of
from rules.aegis.terms import Cover
from rules.aegis.units.combatant import Combatant
from rules.caches import bounded_cache
from rules.names import RuleError
from rules.terms import AttackKind, FireMode

COVER = {
    SightLine.CLEAR: Cover.NONE,
    SightLine.LOWER_HALF_HIDDEN: Cover.PARTIAL,
    SightLine.LEANING: Cover.FULL,
}


def within_reach(book: Book, terrain: Terrain, a: AegisUnit, b: AegisUnit) -> bool:
    """Say whether two units are near enough to strike or to treat, with no wall or cliff between."""
    if a.shut_in or b.shut_in:
        return a.mover == b.mover
    return not (a.burrowed or b.burrowed) and touches(book, terrain, a.footprint, b.footprint)


@bounded_cache(1024)
def touches(book: Book, terrain: Terrain, here: Footprint, there: Footprint) -> bool:
    dx, dy = offset(here, there)
    return (
        attack.melee_reach(book, dx <= 1 and dy <= 1, math.hypot(dx, dy), here.size > 1 or there.size > 1)
        and abs(terrain.level(here.cell) - terrain.level(there.cell)) <= book.core.rulings.climb
        and sees(terrain, here, there)
    )


def ap_spent(unit: AegisUnit, after: Combatant) -> int:
    return unit.state.turn.ap - after.turn.ap


def require_enemy(view: AegisView, id: int) -> AegisUnit:
    target = view.units.get(id)
    if target is None:
        raise RuleError("No such target in sight")
    if target.side == view.side:
        raise RuleError("Not an enemy")
    if target.dead:
        raise RuleError("Already dead")
    return target


def cover_from(view: AegisView, viewer: AegisUnit, target: AegisUnit) -> Cover | None:
    """Return the target's cover against the viewer, or None with no line between them. A wreck's is full."""
    ends, ground = (viewer.footprint, target.footprint), view.terrain
    terrain = COVER.get(line(ground, *ends))
    if terrain is Cover.PARTIAL and ground.wrecks:
        cleared = ground.changed(ground.changes._replace(wrecks=frozenset()))
        terrain = Cover.FULL if line(cleared, *ends) is SightLine.CLEAR else terrain
    return terrain and cover_of(target.state, terrain)


def attack_kind(book: Book, who: Combatant, command: Attack, target: int | None) -> AttackKind:
    """Return how an attack is made. With no target, it is as it would be against the most favourable."""
    if command.thrown or command.snap:
        return AttackKind.THROWN if command.thrown else AttackKind.SNAP_SHOT
    ready = command.weapon in (None, who.loadout.ready)
    taps = ready and attack_costs.can_double_tap(
        book, who, who.loadout.in_hand.weapon, command.mode, bool(command.aim)
    )
    return AttackKind.DOUBLE_TAP if taps and target in (None, *who.turn.follow_up) else AttackKind.STANDARD


def plan_attack(view: AegisView, command: Attack, manner: AttackKind | None = None) -> AttackPlan:
    book, unit, target = view.book, view.actor, require_enemy(view, command.target)
    manner = manner or attack_kind(book, unit.state, command, target.id)
    index = unit.state.loadout.ready if command.weapon is None else command.weapon
    after = after_paying(view, index, command.mode, command.aim is not None, manner)
    weapon = unit.state.loadout.weapons[index].weapon
    attack.require_attackable(unit.state, target.state)
    ranged = not weapon.melee or command.thrown
    if (found := situation_of(view, target, ranged)) is None:
        raise RuleError("No line of sight" if ranged else "Not within reach")
    situation, friend = found
    declared = attack.declare(
        book, unit.state, target.state, weapon, situation, command.mode, command.aim, manner
    )
    return AttackPlan(
        after=attack.provoke(after, [target.state]),
        ap=ap_spent(unit, after),
        book=book,
        target=target,
        attack=declared,
        situation=situation,
        friend=friend,
    )


def after_paying(view: AegisView, index: int, mode: FireMode, aimed: bool, manner: AttackKind) -> Combatant:
    """Return the actor once it has paid for an attack. Raises RuleError."""
    return attack_costs.pay_for_attack(view.book, view.actor.state, index, mode, aimed, manner)


def situation_of(view: AegisView, target: AegisUnit, ranged: bool) -> tuple[Situation, int | None] | None:
    """Return an attack's situation and the friend whom a double 1 would hit, or None if out of reach."""
    if (key := ("situation", target.id, ranged)) not in view.notes:
        view.notes[key] = _situation(view, target, ranged)
    found: tuple[Situation, int | None] | None = view.notes[key]
    return found


def _situation(view: AegisView, target: AegisUnit, ranged: bool) -> tuple[Situation, int | None] | None:
    book, unit = view.book, view.actor
    here, there = unit.footprint, target.footprint
    cover = cover_from(view, unit, target) if ranged else Cover.NONE
    if cover is None or not (ranged or within_reach(book, view.terrain, unit, target)):
        return None
    friend = _friend_in_melee(view, target) if ranged and target.able else None
    situation = Situation(
        distance(here, there),
        cover,
        into_melee=friend is not None,
        mob=form_abilities.joins_mob(unit.id, target.state) and not suppressed(view, unit),
        light=view.light(there),
        smoke=ranged and through_smoke(view.terrain, here, there),
        defending=holds_position(unit, there),
        trespassing=holds_position(target, here),
        small=there.size == 1,
    )
    return situation, friend


def _friend_in_melee(view: AegisView, target: AegisUnit) -> int | None:
    mover = view.actor.mover
    others = (ally for ally in view.allies if ally.threat and mover not in (ally.id, ally.mover))
    return next((ally.id for ally in others if within_reach(view.book, view.terrain, ally, target)), None)


def suppressed(view: AegisView, unit: AegisUnit) -> bool:
    cones = (other.cone for other in view.units.values() if other.cone and other.side != unit.side)
    return any(cone.covers(view.terrain, unit.footprint) for cone in cones)
