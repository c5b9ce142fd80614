"""This module plans what is aimed at the ground: grenades, charges, acid and suppressing fire."""

from collections.abc import Iterator

from msgspec import structs

from game.aegis.commands import Launch, Plant, Spray, Suppress, Throw
from game.aegis.plans.attack_plans import COVER, ap_spent
from game.aegis.plans.grenade_landing_and_risk import BlastPlan, Delivery, blast_exposure
from game.aegis.plans.plan_types import AegisPlan, ConePlan, SmashPlan
from game.aegis.plans.warden_hold import holds_position
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.components import ThingKind
from game.grid.areas import Cone
from game.grid.cells import Cell, Footprint, adjacent, distance
from game.grid.line_of_sight import line, sees, through_smoke
from game.grid.terrain import Terrain
from game.grid.throw_scatter_and_jump_paths import arcs_over, is_tall, landing_short_of
from rules.aegis.actions import initiative_and_ap
from rules.aegis.actions.checks import Check, nonzero_modifiers
from rules.aegis.chimera import form_abilities
from rules.aegis.combat import attack, attack_costs, suppressing_fire, throwing
from rules.aegis.combat.blast import HARMFUL
from rules.aegis.combat.to_hit_modifiers import Situation, to_hit, unaimed
from rules.aegis.health.contamination import ACID
from rules.aegis.schema.tables import Blast
from rules.aegis.terms import Cover
from rules.aegis.units.combatant import Combatant
from rules.names import RuleError
from rules.terms import FireMode


def plan_pointed(view: AegisView, command: Throw | Launch | Plant | Spray | Suppress) -> AegisPlan:
    """Plan a command that is aimed at a cell. Raises RuleError."""
    book, unit, at = view.book, view.actor, command.at
    state, rulings = unit.state, book.core.rulings
    if at not in view.terrain:
        raise RuleError("Off the map")
    match command:
        case Throw(item):
            after, name, blast = throwing.throw(book, state, item)
            start = landing_short_of(
                view.terrain,
                unit.footprint.cell,
                _require_landing_cell(view, at),
                attack.throwing_range(book, state),
            )
            check = to_hit(book, state, None, None, _lob_situation(view, start, rulings.throw_apex))
            return _blast_plan(view, after, Delivery.THROWN, name, blast, at, check, start)
        case Launch():
            after, weapon, blast = throwing.launch(book, state, command.weapon)
            check = to_hit(
                book,
                state,
                None,
                weapon,
                _lob_situation(view, _require_landing_cell(view, at), rulings.launch_apex),
            )
            return _blast_plan(view, after, Delivery.LAUNCHED, weapon.name, blast, at, check)
        case Plant():
            after, name, blast, setting = throwing.plant(
                book, state, at in view.terrain.doors, view.light(unit.footprint)
            )
            if (
                view.terrain.tile(at).kind not in book.core.strengths
                or at in view.terrain.wrecks
                or not _is_beside(view, at)
            ):
                raise RuleError("Pick a wall, a door or another obstacle beside you")
            return _blast_plan(view, after, Delivery.PLANTED, name, blast, at, setting)
        case Spray():
            place = Footprint(*_require_landing_cell(view, at))
            after = form_abilities.spray(book, state, distance(unit.footprint, place))
            if not sees(view.terrain, unit.footprint, place):
                raise RuleError("No line of sight")
            _check_not_spared(view, book.core.cards.spray, at)
            return _blast_plan(view, after, Delivery.SPRAYED, ACID, book.core.cards.spray, at, None)
        case Suppress():
            return _suppress(view, at)


def _blast_plan(
    view: AegisView,
    after: Combatant,
    delivery: Delivery,
    name: str,
    blast: Blast,
    at: Cell,
    check: Check | None,
    start: Cell | None = None,
) -> BlastPlan:
    if blast.payload in HARMFUL:
        after = attack.provoke(after, (each.state for each in _in_blast(view, blast, at)))
    return BlastPlan(
        after=after,
        ap=ap_spent(view.actor, after),
        book=view.book,
        terrain=view.terrain,
        units=tuple(view.units.values()),
        thrower=view.actor,
        delivery=delivery,
        name=name,
        blast=blast,
        at=at,
        start=start or at,
        check=check,
    )


def _in_blast(view: AegisView, blast: Blast, at: Cell) -> Iterator[AegisUnit]:
    """Yield the known enemies that a blast would catch if it went off where it is aimed."""
    return (each for each in view.enemies if blast_exposure(view.terrain, blast, at, each))


def _check_not_spared(view: AegisView, blast: Blast, at: Cell) -> None:
    """Raise RuleError if a Chimera would catch only those whom it leaves alone."""
    victims = [each.state for each in _in_blast(view, blast, at)]
    if victims and all(attack.spares(view.actor.state, each) for each in victims):
        raise RuleError(attack.UNPROVOKED)


def _require_landing_cell(view: AegisView, cell: Cell) -> Cell:
    if is_tall(view.terrain, cell):
        raise RuleError("Nothing can land there")
    return cell


def _is_beside(view: AegisView, cell: Cell) -> bool:
    here, there = view.actor.footprint, Footprint(*cell)
    return adjacent(here, there) and sees(view.terrain, here, there)


def _situation_at(view: AegisView, cell: Cell) -> Situation:
    """Return the situation of an attack on a cell, which has the cover that a person in it would."""
    here, there = view.actor.footprint, Footprint(*cell)
    cover = COVER.get(line(view.terrain, here, there)) if distance(here, there) <= view.actor.sight else None
    smoke = cover is not None and through_smoke(view.terrain, here, there)
    return Situation(
        distance(here, there), cover or Cover.NONE, light=view.light(there), smoke=smoke, blind=not cover
    )


def _lob_situation(view: AegisView, cell: Cell, apex: float) -> Situation:
    situation, here = _situation_at(view, cell), view.actor.footprint
    unobstructed = not situation.blind or sees(view.terrain.without_smoke, here, Footprint(*cell))
    if not unobstructed and not arcs_over(view.terrain, here.cell, cell, apex):
        raise RuleError("It won't clear what is in the way")
    return situation


def _suppress(view: AegisView, at: Cell) -> ConePlan:
    book, unit = view.book, view.actor
    after, metres = suppressing_fire.suppress(book, unit.state)
    if not distance(unit.footprint, Footprint(*at)):
        raise RuleError("Pick a direction")
    cone = Cone(unit.footprint, at, metres, book.core.suppression.arc)
    inside = (each for each in view.units.values() if under_fire(view.terrain, cone, unit.side, each))
    checks = tuple((enemy, _pinned_check(view, enemy)) for enemy in inside)
    covered = (each.state for each in view.enemies if cone.covers(view.terrain, each.footprint))
    after = attack.provoke(after, covered)
    return ConePlan(after=after, ap=ap_spent(unit, after), cone=cone, checks=checks)


def _pinned_check(view: AegisView, enemy: AegisUnit) -> Check:
    if (key := ("pinned", enemy.id)) not in view.notes:
        steady = holds_position(enemy, view.actor.footprint)
        view.notes[key] = suppressing_fire.pinned_check(view.book, enemy.state, steady)
    check: Check = view.notes[key]
    return check


def under_fire(terrain: Terrain, cone: Cone, side: str, unit: AegisUnit) -> bool:
    at_risk = (
        unit.side != side and unit.able and not unit.burrowed and suppressing_fire.can_be_pinned(unit.state)
    )
    return at_risk and cone.covers(terrain, unit.footprint)


def plan_smash(view: AegisView, at: Cell) -> SmashPlan:
    """Plan to destroy a lure or a trigger, by hand from beside it, or with one shot from farther off.

    Raises RuleError.
    """
    book, unit, loadout = view.book, view.actor, view.actor.state.loadout
    lures = (thing for thing in view.things if thing.kind is not ThingKind.GEAR and thing.side != view.side)
    thing = next((thing for thing in lures if thing.cell == at), None)
    if thing is None:
        raise RuleError("No lure or trigger there")
    if _is_beside(view, at) and not unit.aboard:
        after, check = initiative_and_ap.simple_task(book, unit.state), None
    else:
        weapon, situation = loadout.in_hand.weapon, _situation_at(view, at)
        if weapon.melee or weapon.blast or situation.blind:
            raise RuleError("No line of sight" if situation.blind else "Not within reach")
        after = attack_costs.pay_for_attack(book, unit.state, loadout.ready, FireMode.SINGLE, aimed=False)
        shot = to_hit(book, unit.state, None, weapon, situation, nonzero_modifiers(unaimed(weapon)))
        check = structs.replace(shot, purpose=f"Shoot the {thing.kind}")
    return SmashPlan(after=after, ap=ap_spent(unit, after), check=check, thing=thing)
