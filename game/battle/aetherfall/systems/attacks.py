"""An attack takes effect, or its weapon fails."""

from msgspec.structs import replace

from game.battle.aetherfall.plans import spread
from game.battle.aetherfall.plans.plan import AttackPlan
from game.battle.aetherfall.systems.harm import become, delay, record, report, strike
from game.battle.aetherfall.systems.moving import walk
from game.battle.aetherfall.table import AetherTable
from game.battle.events import Attacked, Malfunctioned, Rolled
from game.grid.cells import distance
from rules.aegis.terms import FireMode, Manner
from rules.aetherfall import attack as rules, rolls, timing
from rules.aetherfall.attack import Attack, Result
from rules.aetherfall.damage import Blow, carried_through
from rules.aetherfall.figure import Bearing
from rules.aetherfall.pools import Pool, Thrown
from rules.aetherfall.terms import Fault, Tag
from rules.terms import Pace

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


def attack(table: AetherTable, id: int, plan: AttackPlan) -> None:
    book, target, count = table.book, plan.target.id, table.timing.count
    if plan.step and table.fighting(id):
        walk(table, id, plan.step, Pace.WALK)
    victim = table.unit(target).state
    declared = replace(plan.attack, defence=rules.defence(book, victim, plan.attack.melee, count))
    result = rules.resolve(book, table.dice(id), table.dice(target), declared, victim)
    if declared.reliability and (roll := result.reliability):
        verdict = "Works" if roll.success else "Fails"
        report(table, id, declared.reliability, roll, verdict, roll.success, rolls.share(roll.target))
    if fault := result.malfunction:
        table.emit(Malfunctioned(id, declared.weapon.name, fault.die, fault.severity, fault.fault), id)
    after = rules.after_attacking(table.unit(id).state, plan.index, declared, result)
    become(
        table, id, timing.let_fall(after, plan.index, plan.target.footprint.cell) if plan.thrown else after
    )
    if fault:
        _go_wrong(table, id, declared, fault.fault)
    else:
        _land(table, id, plan, declared, result)
    table.tip(declared.shift * result.fired)


def _land(table: AetherTable, id: int, plan: AttackPlan, declared: Attack, result: Result) -> None:
    book, target, to_hit, defence = table.book, plan.target.id, result.to_hit, declared.defence
    assert to_hit is not None
    event = Attacked(
        unit=id,
        target=target,
        weapon=declared.weapon.name,
        melee=declared.melee,
        mode=FireMode.BURST if declared.rounds > 1 else FireMode.SINGLE,
        chance=sum(rules.landing(book, to_hit.target, defence.target if defence else None)),
        dice=(to_hit.face,),
        bonus=0,
        tn=to_hit.target,
        hit=result.harm is not None,
        critical=to_hit.critical or to_hit.fumble,
        location=None,
        location_die=None,
        ap=0,
        fired=max(1, declared.rounds) * (not declared.melee),
        rounds=table.unit(id).state.harness.arms[plan.index].shots,
        manner=Manner.THROWN if plan.thrown else Manner.STANDARD,
        check=declared.to_hit,
    )
    table.emit(event, id, target)
    if defence and result.defence:
        report(
            table, target, defence, result.defence, "Beaten" if result.harm else "Defends", not result.harm
        )
    if result.harm:
        record(table, target, id, result.target, result.harm)
        _carry_through(table, id, plan, result.harm.thrown, to_hit.critical)
    elif to_hit.fumble and plan.friend is not None:
        strike(table, plan.friend, id, declared.blow)
    if result.defence:
        table.change(target, Bearing, defended=table.timing.count)
    delay(table, target, book.core.counts.defence * bool(result.defence) + declared.stuns * bool(result.harm))


def _carry_through(table: AetherTable, id: int, plan: AttackPlan, thrown: Thrown, critical: bool) -> None:
    """To a neighbour of the target or to whoever is right behind."""
    unit, target, tags = table.unit(id), table.unit(plan.target.id), plan.attack.weapon.tags
    others, close = (
        [each for each in table.units() if each.able and each.id not in (id, target.id)],
        table.book.core.ground.close,
    )
    caught = spread.around(table.terrain, target, close, others)[: Tag.ARCING in tags and critical]
    if Tag.LANCING in tags:
        gap = distance(unit.footprint, target.footprint)
        line = spread.in_line(
            table.book, table.terrain, unit, spread.heading_to(unit, target), gap + close, others
        )
        caught += [each for each in line if distance(unit.footprint, each.footprint) > gap][:1]
    for each in caught:
        strike(table, each.id, id, plan.attack.blow, carried_through(thrown))


def _go_wrong(table: AetherTable, id: int, declared: Attack, fault: Fault) -> None:
    rulebook = table.book.core
    if fault is Fault.CATASTROPHE:
        strike(
            table,
            id,
            id,
            Blow(f"{declared.weapon.name} bursts", Pool.of(rulebook.malfunctions.catastrophe), inward=True),
        )
    elif fault is Fault.STRAY_SHOT:
        face = table.dice(id).roll(len(COMPASS), "Direction")
        name, heading = list(COMPASS.items())[face - 1]
        table.emit(Rolled(id, "Stray shot", face, name), id)
        metres = rulebook.ground.close if declared.melee else rulebook.ground.near
        for each in spread.in_line(table.book, table.terrain, table.unit(id), heading, metres, table.units())[
            :1
        ]:
            strike(table, each.id, id, declared.blow)
