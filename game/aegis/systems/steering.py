"""Sovereign steering (SRD §19): triggers, lures, the sleepers that they wake, and a Harvester's pearls."""

from itertools import cycle

from msgspec.structs import replace

from game.aegis.components import Spent, dropped_gear
from game.aegis.context import AegisContext, AegisSystem
from game.aegis.plans.plan_types import SmashPlan
from game.aegis.systems.lace import attempt
from game.aegis.unit import AegisUnit
from game.engine.components import Thing, ThingKind
from game.engine.events import Announced, Attacked
from game.engine.systems.sight import look
from game.engine.triggers import PlannedCommand, Trigger
from game.grid.cells import Footprint, distance
from game.grid.sight import sees
from rules.aegis.chimera import form_abilities
from rules.aegis.combat import reactions


class SteeringSystem(AegisSystem):
    def process(self, context: AegisContext, trigger: Trigger) -> None:
        if isinstance(trigger, PlannedCommand) and isinstance(trigger.plan, SmashPlan):
            _smash(context, context.actor, trigger.plan)
        spring_triggers(context)
        for unit in context.units():
            if unit.dormant and _disturbed(context, unit):
                wake(context, unit)
            elif unit.dead and context.world.find(unit.id, Spent) is None:
                _leave_pearls(context, unit)


def spring_triggers(context: AegisContext) -> bool:
    """Returns whether any went off."""
    sprung = False
    for id, thing in context.world.each(Thing):
        if thing.kind is not ThingKind.TRIGGER:
            continue
        enemies = (unit for unit in context.units() if unit.side != thing.side and unit.threat)
        place = Footprint(*thing.cell)
        if intruders := {unit.side for unit in enemies if distance(unit.footprint, place) <= thing.radius}:
            sprung = True
            context.put(id, replace(thing, kind=ThingKind.LURE))
            told = [
                side for side in context.sides if side in intruders or _watches_over(context, side, thing)
            ]
            context.tell(Announced("A pheromone trigger bursts. Whatever slept here is awake."), told)
            for unit in context.units():
                if unit.side == thing.side and unit.dormant:
                    wake(context, unit)
    return sprung


def destroy(context: AegisContext, id: int) -> None:
    thing = context.world.get(id, Thing)
    told = [side for side in context.sides if _watches_over(context, side, thing)]
    context.remove(id, Thing)
    context.tell(Announced(f"The {thing.kind} is destroyed."), told)


def _watches_over(context: AegisContext, side: str, thing: Thing) -> bool:
    return side == thing.side or context.watches(side)(thing.cell)


def _smash(context: AegisContext, unit: AegisUnit, plan: SmashPlan) -> None:
    context.store(unit.id, plan.after)
    look(context)
    roll = plan.check and attempt(context, unit.id, plan.check)
    if roll and not roll.success:
        context.store(unit.id, reactions.fumbled(context.unit(unit.id).state, roll))
    else:
        destroy(context, next(id for id, thing in context.world.each(Thing) if thing == plan.thing))


def _disturbed(context: AegisContext, sleeper: AegisUnit) -> bool:
    """By being shot at, or by someone who comes near without hiding."""
    return any(isinstance(event, Attacked) and event.target == sleeper.id for event in context.events) or any(
        unit.side != sleeper.side
        and unit.threat
        and not unit.hidden
        and distance(unit.footprint, sleeper.footprint) <= context.book.core.rulings.wakes_within
        and sees(context.terrain, unit.footprint, sleeper.footprint)
        for unit in context.units()
    )


def wake(context: AegisContext, unit: AegisUnit) -> None:
    context.store(unit.id, unit.state.with_stance(dormant=False))
    context.announce(unit.id, "wakes")


def _leave_pearls(context: AegisContext, unit: AegisUnit) -> None:
    context.put(unit.id, Spent())
    pearls = form_abilities.pearl_yield(context.book, unit.state)
    for item, cell in zip(pearls, cycle(unit.footprint.cells())):
        context.world.create(dropped_gear(item, cell))
    if pearls:
        context.announce(unit.id, "spills its pearls")
