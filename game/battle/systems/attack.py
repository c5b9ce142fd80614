"""Rolls a planned attack."""

from game.battle.events import Acted, Attacked
from game.battle.moments import Moment, Order
from game.battle.plans.plan import AttackPlan
from game.battle.systems.sight import look
from game.battle.systems.wounds import inflict
from game.battle.table import System, Table
from rules.aegis import chimera, resolution


class Attacks(System):
    def process(self, table: Table, moment: Moment) -> None:
        if isinstance(moment, Order) and isinstance(moment.plan, AttackPlan):
            _attack(table, moment.plan)


def _attack(table: Table, plan: AttackPlan) -> None:
    unit, target, attack = table.actor, plan.target.id, plan.attack
    table.store(unit.id, plan.after)
    if unit.hidden:
        look(table)
    table.store(target, chimera.mob(unit.id, unit.state, table.unit(target).state))
    dice = table.dice(unit.side)
    roll, landing, hit = resolution.resolve(table.book, dice, attack, table.unit(target).state.body)
    event = Attacked(
        unit=unit.id,
        target=target,
        weapon=attack.weapon.name,
        melee=attack.weapon.melee,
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
        fired=unit.state.loadout.in_hand.rounds - plan.after.loadout.in_hand.rounds,
        rounds=plan.after.loadout.in_hand.rounds,
    )
    table.emit(event, unit.id, target)
    if hit:
        inflict(table, target, hit, outright_stagger=attack.damage.staggers(hit.wounds[0].die))
    elif roll.critical and plan.friend is not None:
        friend = table.unit(plan.friend)
        table.emit(Acted(unit.id, f"hits {friend.name}", plan.after.turn.ap), unit.id, friend.id)
        inflict(table, friend.id, resolution.stray_hit(table.book, dice, attack, friend.state.body))
    if chimera.is_critical_lunge(attack, roll):
        stalker, victim = chimera.after_critical_lunge(table.book, plan.after, table.unit(target).state)
        table.store(unit.id, stalker)
        table.store(target, victim)
        table.emit(Acted(target, "is knocked prone", victim.turn.ap), target)
