"""This module plays a ram, and a Behemoth's tread and swipe (SRD §18, §19)."""

from itertools import pairwise

from game.aegis.commands import Ram, Steer, Swipe, Tread
from game.aegis.components import Course
from game.aegis.context import AegisContext, AegisSystem
from game.aegis.events import Swept
from game.aegis.plans.plan_types import ImpactPlan
from game.aegis.plans.ram_and_tread_plans import in_the_way, route, within_swipe
from game.aegis.plans.warden_hold import holds_position
from game.aegis.systems.lures_and_sleepers import wake
from game.aegis.systems.moving_and_halting import thrust_aside
from game.aegis.systems.overclock_resolution import roll_with_overclock
from game.aegis.systems.wound_resolution import inflict
from game.aegis.unit import AegisUnit
from game.engine.system import handles, runs_on, runs_while_any
from game.engine.systems.fog_of_war import update_sight
from game.engine.systems.step_along_path import travel
from game.engine.triggers import BattlePhase, Trigger
from game.grid.cells import Cell, distance
from rules.aegis.chimera import behemoth
from rules.aegis.machines import vehicles
from rules.aegis.movement.rams_and_treads import impact_hit
from rules.aegis.units.combatant import Stance
from rules.terms import Pace


class ImpactSystem(AegisSystem):
    @handles(Ram, ImpactPlan)
    def ram(self, context: AegisContext, command: Ram, plan: ImpactPlan) -> None:
        driver = _pay_for(context, plan)
        cell = context.units[command.target].footprint.cell
        context.log.emit(Swept(driver.mover, plan.weapon.name, cell), driver.mover)
        if _strike(context, driver, plan, command.target):
            dice, vehicle = context.dice.for_unit(driver.id), context.units[driver.mover]
            inflict(
                context, vehicle.id, vehicles.ram_recoil(context.book, dice, vehicle.state), plan.weapon.name
            )

    @handles(Swipe, ImpactPlan)
    def swipe(self, context: AegisContext, command: Swipe, plan: ImpactPlan) -> None:
        unit = _pay_for(context, plan)
        if plan.cone:
            context.log.emit(Swept(unit.id, plan.weapon.name, command.at), unit.id)
            for victim in within_swipe(context.field.terrain, plan.cone, context.units.on_field()):
                _strike(context, unit, plan, victim.id)

    @handles(Steer, ImpactPlan)
    def steer(self, context: AegisContext, command: Steer, plan: ImpactPlan) -> None:
        unit = _pay_for(context, plan)
        context.world.put(unit.id, Course(command.at, plan.path))

    @handles(Tread, ImpactPlan)
    def tread(self, context: AegisContext, command: Tread, plan: ImpactPlan) -> None:
        _tread(context, _pay_for(context, plan), plan)

    @runs_while_any(Course)
    def call_for_help(self, context: AegisContext, trigger: Trigger) -> None:
        for id in context.world.ids_with(Course):
            if context.units.is_fighting(id) and behemoth.aggravated(context.book, context.units[id].state):
                _wake_nearby_allies(context, context.units[id])

    @runs_on(BattlePhase.ROUND_END)
    def forget_battering(self, context: AegisContext) -> None:
        for unit in context.units.where(Stance, lambda stance: stance.battered_by):
            context.world.change(unit.id, Stance, battered_by=())


def _pay_for(context: AegisContext, plan: ImpactPlan) -> AegisUnit:
    """Take a plan's cost from the actor, and return the actor as it was before."""
    unit = context.units.actor
    context.units.store(unit.id, plan.after)
    return unit


def _strike(context: AegisContext, unit: AegisUnit, plan: ImpactPlan, id: int) -> bool:
    """Strike a unit unless it dodges, and say whether the blow landed."""
    blow = plan.blow(context.units[id])
    if blow.dodge and roll_with_overclock(context, id, blow.dodge).success:
        return False
    hit = impact_hit(context.book, context.dice.for_unit(unit.id), blow, context.units[id].state)
    inflict(context, id, hit, blow.name, source=plan.origin)
    return True


def _tread(context: AegisContext, unit: AegisUnit, plan: ImpactPlan) -> None:
    ahead = [unit.footprint.at(cell) for cell in plan.path]
    for step in pairwise(plan.path):
        victims = in_the_way(unit, step, context.units.on_field())
        if any(behemoth.is_behemoth(victim.state) for victim in victims):
            break
        for victim in victims:
            context.units.store(victim.id, context.units[victim.id].state.with_stance(hidden=False))
            update_sight(context)
            _strike(context, unit, plan, victim.id)
            if context.units[victim.id].takes_room or victim.machine:
                thrust_aside(context, victim.id, clear_of=ahead)
        if in_the_way(unit, step, context.units.on_field()):
            break
        travel(context, unit.id, step, Pace.TREAD)
    assert unit.course is not None
    _apply_ground_pressure(context, context.units[unit.id], plan.path)
    context.world.put(
        unit.id,
        Course(
            unit.course.goal,
            route(context.book, context.field.terrain, context.units[unit.id], unit.course.goal),
        ),
    )


def _apply_ground_pressure(context: AegisContext, unit: AegisUnit, path: tuple[Cell, ...]) -> None:
    """Unbalance those near a path. Ground Pressure doesn't reach a roof."""
    book, terrain = context.book, context.field.terrain
    for other in context.units.on_field():
        metres = min(distance(unit.footprint.at(cell), other.footprint) for cell in path)
        grounded = other.takes_room and not terrain.tile(other.footprint.cell).roof
        check = behemoth.pressure_check(book, other.state, holds_position(other, unit.footprint))
        if (
            grounded
            and metres <= book.machinery.behemoth.pressure_metres
            and check
            and not roll_with_overclock(context, other.id, check).success
        ):
            context.units.store(other.id, behemoth.destabilised(book, context.units[other.id].state))
            context.log.announce(other.id, "reels" if other.machine else "is knocked prone")


def _wake_nearby_allies(context: AegisContext, unit: AegisUnit) -> None:
    for other in context.units.where(Stance, lambda stance: stance.dormant):
        near = distance(unit.footprint, other.footprint) <= context.book.machinery.rulings.distress_metres
        if other.side == unit.side and near:
            wake(context, other)
