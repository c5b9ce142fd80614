"""This module carries out an attack, or its weapon's malfunction."""

from msgspec.structs import replace

from game.aetherfall.context import AetherfallContext
from game.aetherfall.events import Malfunctioned
from game.aetherfall.plans import affected_units
from game.aetherfall.plans.plan_types import AttackPlan
from game.aetherfall.systems.balance_shifts import shift_balance
from game.aetherfall.systems.moving_and_halting import walk
from game.aetherfall.systems.wound_resolution import change_state, delay, record_wound, report_check, strike
from game.engine.events import Attacked, Rolled
from game.grid.cells import distance
from rules.aetherfall import attack as rules, d100, timing
from rules.aetherfall.attack import Attack, AttackResult
from rules.aetherfall.damage import Damage, second_victim_damage
from rules.aetherfall.dice_pools import Pool, PoolRoll
from rules.aetherfall.figure import Stance
from rules.aetherfall.terms import Fault, Tag
from rules.terms import AttackKind, FireMode, Pace

COMPASS = {
    "N": (0, -1),
    "NE": (1, -1),
    "E": (1, 0),
    "SE": (1, 1),
    "S": (0, 1),
    "SW": (-1, 1),
    "W": (-1, 0),
    "NW": (-1, -1),
}


def attack(context: AetherfallContext, id: int, plan: AttackPlan) -> None:
    book, target, count = context.book, plan.target.id, context.field.timing.count
    if plan.step and context.units.is_fighting(id):
        walk(context, id, plan.step, Pace.WALK)
    victim = context.units[target].state
    declared = replace(plan.attack, defence=rules.defence(book, victim, plan.attack.melee, count))
    result = rules.resolve(book, context.dice.for_unit(id), context.dice.for_unit(target), declared, victim)
    if declared.reliability and (roll := result.reliability):
        verdict = "Works" if roll.success else "Fails"
        report_check(
            context, id, declared.reliability, roll, verdict, roll.success, d100.flat_chance(roll.target)
        )
    if fault := result.malfunction:
        context.log.emit(Malfunctioned(id, declared.weapon.name, fault.die, fault.severity, fault.fault), id)
    after = rules.after_attacking(context.units[id].state, plan.index, declared, result)
    change_state(
        context,
        id,
        timing.drop_weapon(after, plan.index, plan.target.footprint.cell) if plan.thrown else after,
    )
    if fault:
        _apply_fault(context, id, declared, fault.fault)
    else:
        _land(context, id, plan, declared, result)
    if result.fired:
        shift_balance(context, declared.shift)


def _land(
    context: AetherfallContext, id: int, plan: AttackPlan, declared: Attack, result: AttackResult
) -> None:
    book, target, to_hit, defence = context.book, plan.target.id, result.to_hit, declared.defence
    assert to_hit is not None
    event = Attacked(
        unit=id,
        target=target,
        weapon=declared.weapon.name,
        melee=declared.melee,
        mode=FireMode.BURST if declared.rounds > 1 else FireMode.SINGLE,
        chance=sum(rules.hit_chances(book, to_hit.target, defence.target if defence else None)),
        dice=(to_hit.face,),
        bonus=0,
        tn=to_hit.target,
        hit=result.harm is not None,
        critical=to_hit.critical or to_hit.fumble,
        location=None,
        location_die=None,
        ap=0,
        fired=0 if declared.melee else max(1, declared.rounds),
        rounds=context.units[id].state.loadout.arms[plan.index].shots,
        manner=AttackKind.THROWN if plan.thrown else AttackKind.STANDARD,
        check=declared.to_hit,
    )
    context.log.emit(event, id, target)
    if defence and result.defence:
        report_check(
            context, target, defence, result.defence, "Beaten" if result.harm else "Defends", not result.harm
        )
    if result.harm:
        record_wound(context, target, id, result.target, result.harm)
        _carry_through(context, id, plan, result.harm.thrown, to_hit.critical)
    elif to_hit.fumble and plan.friend is not None:
        strike(context, plan.friend, id, declared.blow)
    counts = declared.stuns if result.harm else 0
    if result.defence:
        context.world.change(target, Stance, defended=context.field.timing.count)
        counts += book.core.counts.defence
    delay(context, target, counts)


def _carry_through(
    context: AetherfallContext, id: int, plan: AttackPlan, thrown: PoolRoll, critical: bool
) -> None:
    """Carry a hit on to a neighbour of the target, or to whoever is right behind."""
    unit, target, tags = context.units[id], context.units[plan.target.id], plan.attack.weapon.tags
    others, close = (
        [each for each in context.units.on_field() if each.able and each.id not in (id, target.id)],
        context.book.core.ground.close,
    )
    caught = []
    if Tag.ARCING in tags and critical:
        caught = affected_units.units_within(context.field.terrain, target, close, others)[:1]
    if Tag.LANCING in tags:
        gap = distance(unit.footprint, target.footprint)
        line = affected_units.in_line(
            context.book,
            context.field.terrain,
            unit,
            affected_units.heading_to(unit, target),
            gap + close,
            others,
        )
        caught += [each for each in line if distance(unit.footprint, each.footprint) > gap][:1]
    for each in caught:
        strike(context, each.id, id, plan.attack.blow, second_victim_damage(thrown))


def _apply_fault(context: AetherfallContext, id: int, declared: Attack, fault: Fault) -> None:
    rulebook = context.book.core
    if fault is Fault.CATASTROPHE:
        strike(
            context,
            id,
            id,
            Damage(f"{declared.weapon.name} bursts", Pool.of(rulebook.malfunctions.catastrophe), inward=True),
        )
    elif fault is Fault.STRAY_SHOT:
        face = context.dice.for_unit(id).roll(len(COMPASS), "Direction")
        name, heading = list(COMPASS.items())[face - 1]
        context.log.emit(Rolled(id, "Stray shot", face, name), id)
        metres = rulebook.ground.close if declared.melee else rulebook.ground.near
        for each in affected_units.in_line(
            context.book, context.field.terrain, context.units[id], heading, metres, context.units.on_field()
        )[:1]:
            strike(context, each.id, id, declared.blow)
