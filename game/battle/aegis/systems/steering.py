"""Sovereign steering (SRD §19): triggers, lures, the sleepers that they wake, and a Harvester's pearls."""

from itertools import cycle

from msgspec.structs import replace

from game.battle.aegis.plans.plan import SmashPlan
from game.battle.aegis.systems.lace import attempt
from game.battle.aegis.table import AegisSystem, AegisTable
from game.battle.aegis.unit import AegisUnit
from game.battle.components import Spent, Thing, ThingKind
from game.battle.events import Announced, Attacked
from game.battle.moments import Moment, Order
from game.battle.systems.sight import look
from game.grid.cells import Footprint, distance
from game.grid.sight import sees
from rules.aegis import chimera, reactions


class Steering(AegisSystem):
    def process(self, table: AegisTable, moment: Moment) -> None:
        if isinstance(moment, Order) and isinstance(moment.plan, SmashPlan):
            _smash(table, table.actor, moment.plan)
        spring_triggers(table)
        for unit in table.units():
            if unit.dormant and _disturbed(table, unit):
                wake(table, unit)
            elif unit.dead and table.world.find(unit.id, Spent) is None:
                _leave_pearls(table, unit)


def spring_triggers(table: AegisTable) -> bool:
    """Returns whether any went off."""
    sprung = False
    for id, thing in table.world.each(Thing):
        if thing.kind is not ThingKind.TRIGGER:
            continue
        enemies = (unit for unit in table.units() if unit.side != thing.side and unit.threat)
        place = Footprint(*thing.cell)
        if intruders := {unit.side for unit in enemies if distance(unit.footprint, place) <= thing.radius}:
            sprung = True
            table.put(id, replace(thing, kind=ThingKind.LURE))
            told = [side for side in table.sides if side in intruders or _watches_over(table, side, thing)]
            table.tell(Announced("A pheromone trigger bursts. Whatever slept here is awake."), told)
            for unit in table.units():
                if unit.side == thing.side and unit.dormant:
                    wake(table, unit)
    return sprung


def destroy(table: AegisTable, id: int) -> None:
    thing = table.world.get(id, Thing)
    told = [side for side in table.sides if _watches_over(table, side, thing)]
    table.remove(id, Thing)
    table.tell(Announced(f"The {thing.kind} is destroyed."), told)


def _watches_over(table: AegisTable, side: str, thing: Thing) -> bool:
    return side == thing.side or table.watches(side)(thing.cell)


def _smash(table: AegisTable, unit: AegisUnit, plan: SmashPlan) -> None:
    table.store(unit.id, plan.after)
    look(table)
    roll = plan.check and attempt(table, unit.id, plan.check)
    if roll and not roll.success:
        table.store(unit.id, reactions.fumbled(table.unit(unit.id).state, roll))
    else:
        destroy(table, next(id for id, thing in table.world.each(Thing) if thing == plan.thing))


def _disturbed(table: AegisTable, sleeper: AegisUnit) -> bool:
    """By being shot at, or by someone who comes near without hiding."""
    return any(isinstance(event, Attacked) and event.target == sleeper.id for event in table.events) or any(
        unit.side != sleeper.side
        and unit.threat
        and not unit.hidden
        and distance(unit.footprint, sleeper.footprint) <= table.book.core.rulings.wakes_within
        and sees(table.terrain, unit.footprint, sleeper.footprint)
        for unit in table.units()
    )


def wake(table: AegisTable, unit: AegisUnit) -> None:
    table.store(unit.id, unit.state.with_stance(dormant=False))
    table.announce(unit.id, "wakes")


def _leave_pearls(table: AegisTable, unit: AegisUnit) -> None:
    table.put(unit.id, Spent())
    pearls = chimera.pearl_yield(table.book, unit.state)
    for item, cell in zip(pearls, cycle(unit.footprint.cells())):
        table.world.create(Thing.dropped(item, cell))
    if pearls:
        table.announce(unit.id, "spills its pearls")
