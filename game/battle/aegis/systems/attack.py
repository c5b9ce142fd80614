"""Rolls a planned attack, whether it is ordered or drawn by Overwatch."""

from dataclasses import replace

from game.battle.aegis.plans.attack import plan_attack, suppressed
from game.battle.aegis.plans.landing import strayed
from game.battle.aegis.plans.plan import AttackPlan
from game.battle.aegis.systems.harm import become
from game.battle.aegis.systems.lace import accepts
from game.battle.aegis.systems.wounds import inflict
from game.battle.aegis.table import AegisSystem, AegisTable
from game.battle.aegis.unit import AegisUnit
from game.battle.commands import Attack
from game.battle.components import Thing
from game.battle.events import Attacked, Scattered
from game.battle.moments import Moment, Order
from game.battle.plans import OTHER
from game.battle.systems.sight import look
from game.grid.cells import distance
from game.grid.flight import heading
from rules.aegis import behemoth, chimera, gear, reactions, resolution, throwing
from rules.aegis.checks import Roll
from rules.aegis.resolution import Hit
from rules.aegis.terms import Build, Instinct, Manner, Spike
from rules.names import RuleError


class Attacks(AegisSystem):
    def process(self, table: AegisTable, moment: Moment) -> None:
        if isinstance(moment, Order) and isinstance(moment.plan, AttackPlan):
            _attack(table, table.actor, moment.plan)


def draws_overwatch(table: AegisTable, id: int) -> bool:
    """Has each enemy on Overwatch that can shoot at a unit do so. Returns whether any did."""
    fired = False
    for watcher in table.units():
        mover = table.unit(id)
        if (
            watcher.state.turn.overwatch
            and watcher.side != mover.side
            and mover.able
            and table.knows(watcher.side, id)
        ):
            try:
                plan = plan_attack(
                    replace(table.view(watcher.side), active=watcher.id), Attack(id), Manner.OVERWATCH
                )
            except RuleError:
                continue
            _attack(table, table.unit(watcher.id), plan)
            fired = True
    return fired


def _attack(table: AegisTable, unit: AegisUnit, plan: AttackPlan) -> None:
    book, target, attack = table.book, plan.target.id, plan.attack
    table.store(unit.id, plan.after)
    if unit.hidden:
        look(table)
    if Instinct.MOB_STRIKE in unit.state.character.instincts and not suppressed(table.view(unit.side), unit):
        table.store(target, chimera.mob(unit.id, unit.state, table.unit(target).state))
    roll, hit = _roll(table, unit, plan)
    if not roll.success and accepts(table, unit.id, Spike.REROLL, attack.check):
        roll, hit = _roll(table, unit, plan, again=True)
    if hit:
        inflict(
            table,
            target,
            hit,
            outright_stagger=attack.damage.staggers(hit.wounds[0].die),
            source=unit.footprint,
        )
        become(table, target, behemoth.struck_by(book, table.unit(target).state, unit.id, unit.state, hit))
    elif reactions.strays(unit.state, roll) and plan.friend is not None:
        friend = table.unit(plan.friend)
        table.announce(unit.id, f"hits {OTHER}", friend.id, naming=friend.id)
        stray = resolution.stray_hit(book, table.dice(unit.id), attack, friend.state)
        inflict(table, friend.id, stray, source=unit.footprint)
    _aftermath(table, unit, plan, roll)


def _roll(
    table: AegisTable, unit: AegisUnit, plan: AttackPlan, again: bool = False
) -> tuple[Roll, Hit | None]:
    book, target, attack = table.book, plan.target.id, plan.attack
    roll, landing, hit = resolution.resolve(book, table.dice(unit.id), attack, table.unit(target).state.body)
    event = Attacked(
        unit=unit.id,
        target=target,
        weapon=attack.weapon.name,
        melee=attack.weapon.melee and attack.manner is not Manner.THROWN,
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
    )
    table.emit(event, unit.id, target)
    return roll, hit


def _aftermath(table: AegisTable, unit: AegisUnit, plan: AttackPlan, roll: Roll) -> None:
    book, attack, target = table.book, plan.attack, table.unit(plan.target.id)
    who, victim = reactions.after_shot(table.unit(unit.id).state, target.state, attack, roll)
    if roll.success:
        others = (each for each in table.units() if each.side != unit.side and each.threat)
        near = {
            each.id: distance(each.footprint, target.footprint)
            for each in others
            if table.knows(unit.side, each.id)
        }
        who = reactions.follow_up(who, attack, target.id, not target.able, near)
    if lunged := chimera.is_critical_lunge(attack, roll):
        who, victim = chimera.after_critical_lunge(book, who, victim)
    table.store(unit.id, who)
    table.store(target.id, victim)
    if lunged and victim.stance.prone:
        table.announce(target.id, "is knocked prone")
    steady = victim.conscious and victim.body.build is Build.FLESH and not victim.body.staggered
    if roll.success and plan.situation.defending and steady:
        check = chimera.territorial_check(book, victim, plan.situation.trespassing)
        shaken = not table.roll(target.id, check).success
        become(table, target.id, victim.with_body(staggered=shaken))
    if attack.manner is Manner.THROWN:
        start, scatter = target.footprint.cell, throwing.roll_scatter(book, table.dice(unit.id), roll)
        cell = strayed(table.terrain, start, heading(unit.footprint.cell, start), scatter)
        if scatter:
            table.emit(Scattered(attack.weapon.name, start, cell, *scatter), unit.id, target.id)
        blade = next(item for item in gear.items(unit.state) if item.name == attack.weapon.name)
        table.world.create(Thing.dropped(blade, cell))
