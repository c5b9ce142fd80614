"""A ram, and a Behemoth's tread and swipe (SRD §18, §19)."""

from itertools import pairwise

from game.battle.aegis.plans.impacts import in_the_way, route, within_swipe
from game.battle.aegis.plans.plan import ImpactPlan
from game.battle.aegis.plans.territory import holds_position
from game.battle.aegis.systems.lace import attempt
from game.battle.aegis.systems.movement import thrust_aside
from game.battle.aegis.systems.steering import wake
from game.battle.aegis.systems.wounds import inflict
from game.battle.aegis.table import AegisSystem, AegisTable
from game.battle.aegis.unit import AegisUnit
from game.battle.commands import Ram, Steer, Swipe, Tread
from game.battle.components import Course
from game.battle.events import Swept
from game.battle.moments import Boundary, Moment, Order
from game.battle.systems.sight import look
from game.battle.systems.walking import travel
from game.grid.cells import Cell, distance
from rules.aegis import behemoth, vehicles
from rules.aegis.impact import impact_hit
from rules.terms import Pace


class Impacts(AegisSystem):
    def process(self, table: AegisTable, moment: Moment) -> None:
        if isinstance(moment, Order) and isinstance(plan := moment.plan, ImpactPlan):
            unit = table.actor
            table.store(unit.id, plan.after)
            match moment.command:
                case Ram(target):
                    _ram(table, unit, plan, target)
                case Swipe(at) if plan.cone:
                    table.emit(Swept(unit.id, plan.weapon.name, at), unit.id)
                    for victim in within_swipe(table.terrain, plan.cone, table.units()):
                        _strike(table, unit, plan, victim.id)
                case Steer(at):
                    table.put(unit.id, Course(at, plan.path))
                case Tread():
                    _tread(table, unit, plan)
        for id, _ in table.world.each(Course):
            if table.fighting(id) and behemoth.aggravated(table.book, table.unit(id).state):
                _call_out(table, table.unit(id))
        for unit in table.units() if moment is Boundary.ROUND_END else ():
            if unit.state.stance.battered_by:
                table.store(unit.id, unit.state.with_stance(battered_by=()))


def _strike(table: AegisTable, unit: AegisUnit, plan: ImpactPlan, id: int) -> bool:
    """Returns whether it landed."""
    blow = plan.blow(table.unit(id))
    if blow.dodge and attempt(table, id, blow.dodge).success:
        return False
    hit = impact_hit(table.book, table.dice(unit.id), blow, table.unit(id).state)
    inflict(table, id, hit, blow.name, source=plan.origin)
    return True


def _ram(table: AegisTable, driver: AegisUnit, plan: ImpactPlan, target: int) -> None:
    table.emit(Swept(driver.mover, plan.weapon.name, table.unit(target).footprint.cell), driver.mover)
    if _strike(table, driver, plan, target):
        recoil = vehicles.recoil(table.book, table.dice(driver.id), table.unit(driver.mover).state)
        inflict(table, driver.mover, recoil, plan.weapon.name)


def _tread(table: AegisTable, unit: AegisUnit, plan: ImpactPlan) -> None:
    ahead = [unit.footprint.at(cell) for cell in plan.path]
    for step in pairwise(plan.path):
        victims = in_the_way(unit, step, table.units())
        if any(behemoth.is_behemoth(victim.state) for victim in victims):
            break
        for victim in victims:
            table.store(victim.id, table.unit(victim.id).state.with_stance(hidden=False))
            look(table)
            _strike(table, unit, plan, victim.id)
            if table.unit(victim.id).takes_room or victim.machine:
                thrust_aside(table, victim.id, clear_of=ahead)
        if in_the_way(unit, step, table.units()):
            break
        travel(table, unit.id, step, Pace.TREAD)
    assert unit.course is not None
    _shake_ground(table, table.unit(unit.id), plan.path)
    table.put(
        unit.id,
        Course(unit.course.goal, route(table.book, table.terrain, table.unit(unit.id), unit.course.goal)),
    )


def _shake_ground(table: AegisTable, unit: AegisUnit, path: tuple[Cell, ...]) -> None:
    """Ground Pressure doesn't reach a roof."""
    book, terrain = table.book, table.terrain
    for other in table.units():
        metres = min(distance(unit.footprint.at(cell), other.footprint) for cell in path)
        grounded = other.takes_room and not terrain.tile(other.footprint.cell).roof
        check = behemoth.pressure_check(book, other.state, holds_position(other, unit.footprint))
        if (
            grounded
            and metres <= book.machinery.behemoth.pressure_metres
            and check
            and not attempt(table, other.id, check).success
        ):
            table.store(other.id, behemoth.destabilised(book, table.unit(other.id).state))
            table.announce(other.id, "reels" if other.machine else "is knocked prone")


def _call_out(table: AegisTable, unit: AegisUnit) -> None:
    for other in table.units():
        near = distance(unit.footprint, other.footprint) <= table.book.machinery.rulings.distress_metres
        if other.dormant and other.side == unit.side and near:
            wake(table, other)
