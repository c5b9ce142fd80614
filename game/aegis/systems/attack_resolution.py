"""This module rolls a planned attack, whether it is ordered or drawn by Overwatch."""

from game.aegis.components import Suppressing, dropped_gear
from game.aegis.context import AegisContext, AegisSystem
from game.aegis.events import Scattered
from game.aegis.plans.attack_plans import suppressed
from game.aegis.plans.grenade_landing_and_risk import scattered_to
from game.aegis.plans.plan_types import AttackPlan
from game.aegis.systems.check_rolls import roll_check
from game.aegis.systems.overclock_resolution import overclocks_to_reroll
from game.aegis.systems.state_changes import change_state
from game.aegis.systems.wound_resolution import inflict
from game.aegis.unit import AegisUnit
from game.engine.events import Attacked
from game.engine.plans import OTHER_UNIT
from game.engine.system import handles
from game.engine.systems.fog_of_war import update_sight
from game.grid.cells import distance
from game.grid.throw_scatter_and_jump_paths import heading
from rules.aegis.actions import item_use
from rules.aegis.actions.checks import Roll
from rules.aegis.chimera import behemoth, form_abilities
from rules.aegis.combat import attack_roll_and_hit_location, jams_and_follow_ups
from rules.aegis.combat.attack_roll_and_hit_location import Hit
from rules.aegis.combat.scatter_dice import roll_scatter
from rules.aegis.terms import BodyType, Instinct
from rules.aegis.units import anatomy
from rules.terms import AttackKind


class AttackSystem(AegisSystem):
    @handles(AttackPlan)
    def attack(self, context: AegisContext, plan: AttackPlan) -> None:
        resolve_attack(context, context.units.actor, plan)


def resolve_attack(context: AegisContext, unit: AegisUnit, plan: AttackPlan) -> None:
    book, target, attack = context.book, plan.target.id, plan.attack
    context.units.store(unit.id, plan.after)
    if unit.hidden:
        update_sight(context)
    if Instinct.MOB_STRIKE in unit.state.character.instincts and not (
        context.world.ids_with(Suppressing) and suppressed(context.views.build(unit.side), unit)
    ):
        context.units.store(target, form_abilities.mob(unit.id, unit.state, context.units[target].state))
    roll, hit = _roll(context, unit, plan)
    if overclocks_to_reroll(context, unit.id, attack.check, roll):
        roll, hit = _roll(context, unit, plan, again=True)
    if hit:
        inflict(
            context,
            target,
            hit,
            outright_stagger=attack.damage.staggers(hit.wounds[0].die),
            source=unit.footprint,
        )
        change_state(
            context, target, behemoth.struck_by(book, context.units[target].state, unit.id, unit.state, hit)
        )
    elif jams_and_follow_ups.hits_friend(unit.state, roll) and plan.friend is not None:
        friend = context.units[plan.friend]
        context.log.announce(unit.id, f"hits {OTHER_UNIT}", friend.id, naming=friend.id)
        stray = attack_roll_and_hit_location.stray_hit(
            book, context.dice.for_unit(unit.id), attack, friend.state
        )
        inflict(context, friend.id, stray, source=unit.footprint)
    _after_attack(context, unit, plan, roll)


def _roll(
    context: AegisContext, unit: AegisUnit, plan: AttackPlan, again: bool = False
) -> tuple[Roll, Hit | None]:
    book, target, attack = context.book, plan.target.id, plan.attack
    roll, landing, hit = attack_roll_and_hit_location.resolve(
        book, context.dice.for_unit(unit.id), attack, context.units[target].state.body
    )
    event = Attacked(
        unit=unit.id,
        target=target,
        weapon=attack.weapon.name,
        melee=attack.weapon.melee and attack.manner is not AttackKind.THROWN,
        mode=attack.mode,
        chance=attack.check.chance,
        dice=roll.dice,
        bonus=roll.bonus,
        tn=roll.tn,
        hit=roll.success,
        critical=roll.critical,
        location=hit.location if hit else None,
        location_die=landing.die if landing else None,
        ap=plan.after.turn.ap,
        fired=0 if attack.weapon.melee else book.core.fire_modes[attack.mode].rounds,
        rounds=next((each.rounds for each in plan.after.loadout.weapons if each.weapon == attack.weapon), 0),
        manner=attack.manner,
        check=attack.check,
        rerolled=again,
        location_name=anatomy.own_name(book, context.units[target].state, hit.location) if hit else "",
    )
    context.log.emit(event, unit.id, target)
    return roll, hit


def _after_attack(context: AegisContext, unit: AegisUnit, plan: AttackPlan, roll: Roll) -> None:
    book, attack, target = context.book, plan.attack, context.units[plan.target.id]
    who, victim = jams_and_follow_ups.after_shot(context.units[unit.id].state, target.state, attack, roll)
    if roll.success:
        others = (each for each in context.units.on_field() if each.side != unit.side and each.threat)
        near = {
            each.id: distance(each.footprint, target.footprint)
            for each in others
            if context.fog.knows(unit.side, each.id)
        }
        who = jams_and_follow_ups.follow_up(who, attack, target.id, not target.able, near)
    if lunged := form_abilities.is_critical_lunge(attack, roll):
        who, victim = form_abilities.after_critical_lunge(book, who, victim)
    context.units.store(unit.id, who)
    context.units.store(target.id, victim)
    if lunged and victim.stance.prone:
        context.log.announce(target.id, "is knocked prone")
    steady = victim.conscious and victim.body.build is BodyType.FLESH and not victim.body.staggered
    if roll.success and plan.situation.defending and steady:
        check = form_abilities.territorial_check(book, victim, plan.situation.trespassing)
        shaken = not roll_check(context, target.id, check).success
        change_state(context, target.id, victim.with_body(staggered=shaken))
    if attack.manner is AttackKind.THROWN:
        start, scatter = (
            target.footprint.cell,
            roll_scatter(book, context.dice.for_unit(unit.id), roll),
        )
        cell = scattered_to(context.field.terrain, start, heading(unit.footprint.cell, start), scatter)
        if scatter:
            context.log.emit(Scattered(attack.weapon.name, start, cell, *scatter), unit.id, target.id)
        blade = next(item for item in item_use.items(unit.state) if item.name == attack.weapon.name)
        context.world.create(dropped_gear(blade, cell))
