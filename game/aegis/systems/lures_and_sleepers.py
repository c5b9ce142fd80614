"""This module plays Sovereign steering (SRD §19): triggers, lures and sleepers."""

from msgspec.structs import replace

from game.aegis.context import AegisContext, AegisSystem
from game.aegis.plans.plan_types import SmashPlan
from game.aegis.systems.overclock_resolution import roll_with_overclock
from game.aegis.unit import AegisUnit
from game.engine.components import Thing, ThingKind
from game.engine.events import Announced, Attacked
from game.engine.system import handles, runs_always, runs_on, runs_while_any
from game.engine.systems.bonus_scoring import credit_lure
from game.engine.systems.fog_of_war import update_sight
from game.engine.triggers import BattlePhase, Trigger
from game.grid.cells import Footprint, distance
from game.grid.line_of_sight import sees
from rules.aegis.combat import jams_and_follow_ups
from rules.aegis.units.combatant import Stance


class SteeringSystem(AegisSystem):
    @handles(SmashPlan)
    def smash(self, context: AegisContext, plan: SmashPlan) -> None:
        id = context.units.actor.id
        context.units.store(id, plan.after)
        update_sight(context)
        roll = plan.check and roll_with_overclock(context, id, plan.check)
        if roll and not roll.success:
            context.units.store(id, jams_and_follow_ups.jam_on_fumble(context.units[id].state, roll))
        else:
            destroy_thing(
                context, next(id for id, thing in context.world.query(Thing) if thing == plan.thing)
            )

    @runs_while_any(Thing)
    def check_triggers(self, context: AegisContext, trigger: Trigger) -> None:
        spring_triggers(context)

    @runs_on(BattlePhase.ROUND_START)
    def release_pheromones(self, context: AegisContext) -> None:
        """Wake the sleepers of a side whose director has laid a lure."""
        for unit in context.units.where(Stance, lambda stance: stance.dormant):
            if (steering := context.sides.standing(unit.side).steering) and steering.lured:
                wake(context, unit)

    @runs_always
    def wake_sleepers(self, context: AegisContext, trigger: Trigger) -> None:
        for id in [id for id, stance in context.world.query(Stance) if stance.dormant]:
            if context.world.find(id, Footprint) and _is_disturbed(context, context.units[id]):
                wake(context, context.units[id])


def spring_triggers(context: AegisContext) -> bool:
    """Set off each pheromone trigger that has an enemy near it, and say whether any went off."""
    sprung = False
    for id, thing in context.world.query(Thing):
        if thing.kind is not ThingKind.TRIGGER:
            continue
        enemies = (unit for unit in context.units.on_field() if unit.side != thing.side and unit.threat)
        place = Footprint(*thing.cell)
        if intruders := {unit.side for unit in enemies if distance(unit.footprint, place) <= thing.radius}:
            sprung = True
            context.world.put(id, replace(thing, kind=ThingKind.LURE))
            witnesses = [
                side for side in context.sides if side in intruders or _owns_or_sees(context, side, thing)
            ]
            context.log.emit_to(
                Announced("A pheromone trigger bursts. Whatever slept here is awake."), witnesses
            )
            for unit in context.units.where(Stance, lambda stance: stance.dormant):
                if unit.side == thing.side:
                    wake(context, unit)
    return sprung


def destroy_thing(context: AegisContext, id: int) -> None:
    thing = context.world.get(id, Thing)
    witnesses = [side for side in context.sides if _owns_or_sees(context, side, thing)]
    context.world.remove(id, Thing)
    context.log.emit_to(Announced(f"The {thing.kind} is destroyed."), witnesses)
    credit_lure(context, thing, witnesses)


def _owns_or_sees(context: AegisContext, side: str, thing: Thing) -> bool:
    return side == thing.side or context.fog.sees_cell(side)(thing.cell)


def _is_disturbed(context: AegisContext, sleeper: AegisUnit) -> bool:
    """Say whether a sleeper has been shot at, or has someone near who is not hiding."""
    return any(
        isinstance(event, Attacked) and event.target == sleeper.id for event in context.log.events
    ) or any(
        unit.side != sleeper.side
        and unit.threat
        and not unit.hidden
        and distance(unit.footprint, sleeper.footprint) <= context.book.core.rulings.wakes_within
        and sees(context.field.terrain, unit.footprint, sleeper.footprint)
        for unit in context.units.on_field()
    )


def wake(context: AegisContext, unit: AegisUnit) -> None:
    context.units.store(unit.id, unit.state.with_stance(dormant=False))
    context.log.announce(unit.id, "wakes")
