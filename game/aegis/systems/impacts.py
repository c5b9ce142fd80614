"""A ram, and a Behemoth's tread and swipe (SRD §18, §19)."""

from itertools import pairwise

from game.aegis.commands import Ram, Steer, Swipe, Tread
from game.aegis.components import Course
from game.aegis.context import AegisContext, AegisSystem
from game.aegis.events import Swept
from game.aegis.plans.impacts import in_the_way, route, within_swipe
from game.aegis.plans.plan_types import ImpactPlan
from game.aegis.plans.territory import holds_position
from game.aegis.systems.lace import attempt
from game.aegis.systems.movement import thrust_aside
from game.aegis.systems.steering import wake
from game.aegis.systems.wounds import inflict
from game.aegis.unit import AegisUnit
from game.engine.systems.sight import look
from game.engine.systems.walking import travel
from game.engine.triggers import BattlePhase, PlannedCommand, Trigger
from game.grid.cells import Cell, distance
from rules.aegis.chimera import behemoth
from rules.aegis.combat.impact import impact_hit
from rules.aegis.machines import vehicles
from rules.terms import Pace


class ImpactSystem(AegisSystem):
    def process(self, context: AegisContext, trigger: Trigger) -> None:
        if isinstance(trigger, PlannedCommand) and isinstance(plan := trigger.plan, ImpactPlan):
            unit = context.actor
            context.store(unit.id, plan.after)
            match trigger.command:
                case Ram(target):
                    _ram(context, unit, plan, target)
                case Swipe(at) if plan.cone:
                    context.emit(Swept(unit.id, plan.weapon.name, at), unit.id)
                    for victim in within_swipe(context.terrain, plan.cone, context.units()):
                        _strike(context, unit, plan, victim.id)
                case Steer(at):
                    context.put(unit.id, Course(at, plan.path))
                case Tread():
                    _tread(context, unit, plan)
        for id, _ in context.world.each(Course):
            if context.fighting(id) and behemoth.aggravated(context.book, context.unit(id).state):
                _call_out(context, context.unit(id))
        for unit in context.units() if trigger is BattlePhase.ROUND_END else ():
            if unit.state.stance.battered_by:
                context.store(unit.id, unit.state.with_stance(battered_by=()))


def _strike(context: AegisContext, unit: AegisUnit, plan: ImpactPlan, id: int) -> bool:
    """Returns whether it landed."""
    blow = plan.blow(context.unit(id))
    if blow.dodge and attempt(context, id, blow.dodge).success:
        return False
    hit = impact_hit(context.book, context.dice(unit.id), blow, context.unit(id).state)
    inflict(context, id, hit, blow.name, source=plan.origin)
    return True


def _ram(context: AegisContext, driver: AegisUnit, plan: ImpactPlan, target: int) -> None:
    context.emit(Swept(driver.mover, plan.weapon.name, context.unit(target).footprint.cell), driver.mover)
    if _strike(context, driver, plan, target):
        recoil = vehicles.recoil(context.book, context.dice(driver.id), context.unit(driver.mover).state)
        inflict(context, driver.mover, recoil, plan.weapon.name)


def _tread(context: AegisContext, unit: AegisUnit, plan: ImpactPlan) -> None:
    ahead = [unit.footprint.at(cell) for cell in plan.path]
    for step in pairwise(plan.path):
        victims = in_the_way(unit, step, context.units())
        if any(behemoth.is_behemoth(victim.state) for victim in victims):
            break
        for victim in victims:
            context.store(victim.id, context.unit(victim.id).state.with_stance(hidden=False))
            look(context)
            _strike(context, unit, plan, victim.id)
            if context.unit(victim.id).takes_room or victim.machine:
                thrust_aside(context, victim.id, clear_of=ahead)
        if in_the_way(unit, step, context.units()):
            break
        travel(context, unit.id, step, Pace.TREAD)
    assert unit.course is not None
    _shake_ground(context, context.unit(unit.id), plan.path)
    context.put(
        unit.id,
        Course(
            unit.course.goal, route(context.book, context.terrain, context.unit(unit.id), unit.course.goal)
        ),
    )


def _shake_ground(context: AegisContext, unit: AegisUnit, path: tuple[Cell, ...]) -> None:
    """Ground Pressure doesn't reach a roof."""
    book, terrain = context.book, context.terrain
    for other in context.units():
        metres = min(distance(unit.footprint.at(cell), other.footprint) for cell in path)
        grounded = other.takes_room and not terrain.tile(other.footprint.cell).roof
        check = behemoth.pressure_check(book, other.state, holds_position(other, unit.footprint))
        if (
            grounded
            and metres <= book.machinery.behemoth.pressure_metres
            and check
            and not attempt(context, other.id, check).success
        ):
            context.store(other.id, behemoth.destabilised(book, context.unit(other.id).state))
            context.announce(other.id, "reels" if other.machine else "is knocked prone")


def _call_out(context: AegisContext, unit: AegisUnit) -> None:
    for other in context.units():
        near = distance(unit.footprint, other.footprint) <= context.book.machinery.rulings.distress_metres
        if other.dormant and other.side == unit.side and near:
            wake(context, other)
