"""This module plays what follows a machine's damage or a Behemoth's death: skids, breaches and remains."""

from collections.abc import Callable

from game.aegis.components import RemainsLeft
from game.aegis.context import AegisContext, AegisSystem
from game.aegis.plans.move_plans import mobility
from game.aegis.systems.blast_resolution import detonate
from game.aegis.systems.boarding_resolution import bail_out, disembark
from game.aegis.systems.check_rolls import roll_check
from game.aegis.systems.overclock_resolution import sever_link
from game.aegis.systems.smoke_and_fire_clouds import lay_cloud
from game.aegis.systems.state_changes import change_state
from game.aegis.systems.wound_resolution import inflict
from game.aegis.unit import AegisUnit
from game.aegis.wound_causes import WoundCause, cause_text
from game.engine.components import CloudKind
from game.engine.events import Rolled
from game.engine.system import runs_always
from game.engine.systems.ground_sight import leave_wreck
from game.engine.systems.step_along_path import travel
from game.engine.triggers import Trigger
from game.engine.unit import stopping_places
from game.grid.areas import cells_within
from game.grid.cells import distance
from game.grid.pathfinding import HEADINGS, step
from rules.aegis.health import injury
from rules.aegis.machines import frames, vehicles
from rules.aegis.schema.tables import Blast
from rules.aegis.terms import Seat
from rules.aegis.units import link_states
from rules.terms import Pace

REACTOR, CELL = "Reactor breach", "Telluric Cell breach"


class MachineDamageSystem(AegisSystem):
    def __init__(self) -> None:
        super().__init__()
        self._resolved: dict[int, AegisUnit] = {}
        """These units had nothing to resolve, and need no second look until they change."""

    @runs_always
    def resolve_damage(self, context: AegisContext, trigger: Trigger) -> None:
        """Go on until nothing is left to resolve, as one thing may set off another."""
        while self._resolve_first(context):
            pass

    def _resolve_first(self, context: AegisContext) -> bool:
        for unit in context.units.on_field():
            if self._resolved.get(unit.id) is not unit:
                if consequence := _next_consequence(context, unit):
                    consequence(context, unit)
                    return True
                self._resolved[unit.id] = unit
        return False


def _next_consequence(
    context: AegisContext, unit: AegisUnit
) -> Callable[[AegisContext, AegisUnit], None] | None:
    state = unit.state
    if unit.aboard and not unit.able and unit.aboard.seat is not Seat.PILOT:
        return _fall_off
    if not (unit.machine or unit.behemoth):
        return None
    if unit.dead:
        if context.world.find(unit.id, RemainsLeft):
            return None
        return _wreck if unit.machine else _leave_corpse
    if state.frame is None:
        return _check_stability if state.stance.jolted else None
    if not state.mind.conscious:
        return _shut_down
    if state.frame.link and state.frame.link > link_states.deepest_state(context.book, state):
        return _lose_link
    return _risk_cells if state.frame.cells_shaken else None


def _fall_off(context: AegisContext, unit: AegisUnit) -> None:
    disembark(context, unit.id)


def _shut_down(context: AegisContext, unit: AegisUnit) -> None:
    change_state(context, unit.id, injury.wreck(unit.state))


def _lose_link(context: AegisContext, unit: AegisUnit) -> None:
    state = link_states.deepest_state(context.book, unit.state)
    context.log.announce(unit.id, f"is forced to Link State {state}")
    sever_link(context, unit.id, state)


def _risk_cells(context: AegisContext, unit: AegisUnit) -> None:
    context.units.store(unit.id, unit.state.with_frame(cells_shaken=False))
    if _roll_breach(context, unit, CELL, context.book.machinery.rulings.cell_breach):
        context.units.store(unit.id, context.units[unit.id].state.with_frame(jumps=0, cells_shaken=False))


def _roll_breach(context: AegisContext, unit: AegisUnit, name: str, blast: Blast) -> bool:
    face, breached = frames.roll_breach(context.book, context.dice.for_unit(unit.id), name)
    context.log.emit(Rolled(unit.id, name, face, "Breach" if breached else "Holds"), unit.id)
    if breached:
        x, y = unit.footprint.centre
        detonate(context, name, blast, (int(x), int(y)), unit.id)
    return breached


def _wreck(context: AegisContext, unit: AegisUnit) -> None:
    """Wreck a machine.

    A capsule shields its pilot from the reactor. A vehicle's crew are out before its cells go.
    """
    rulings, state = context.book.machinery.rulings, unit.state
    context.world.put(unit.id, RemainsLeft())
    if frames.reactor_failed(state):
        _roll_breach(context, unit, REACTOR, rulings.reactor_breach)
    count = vehicles.crash_dice(context.book, state) if state.character.vehicle else 0
    for id, seat in unit.crew:
        if seat is Seat.PILOT:
            bail_out(context, unit.id, id)
            continue
        disembark(context, id)
        context.units.store(id, injury.knock_down(context.units[id].state))
        _crash(context, id, count)
    if state.character.vehicle and state.character.vehicle.hover:
        _roll_breach(context, unit, CELL, rulings.cell_breach)
    if not any(
        other.takes_room and not distance(other.footprint, unit.footprint)
        for other in context.units.on_field()
    ):
        leave_wreck(context, unit.footprint)


def _crash(context: AegisContext, id: int, count: int) -> None:
    occupant = context.units[id]
    if count and not occupant.dead:
        inflict(
            context,
            id,
            vehicles.crash_hit(context.book, context.dice.for_unit(occupant.id), count, occupant.state),
            cause_text(WoundCause.CRASH),
        )


def _check_stability(context: AegisContext, unit: AegisUnit) -> None:
    """Roll for Hover Stability (SRD §18). A vehicle crashes if it meets something, or on a double 1."""
    book, dice = context.book, context.dice.for_unit(unit.id)
    context.units.store(unit.id, state := unit.state.with_stance(jolted=False))
    check = vehicles.stability_check(book, state)
    if check is None or (roll := roll_check(context, unit.id, check)).success:
        return
    (dx, dy), metres = (
        HEADINGS[dice.roll(len(HEADINGS), "Skid direction") - 1],
        vehicles.roll_skid(book, dice),
    )
    context.log.announce(unit.id, f"skids {metres} m")
    clear = _skid(context, unit, (dx, dy), metres)
    if roll.critical or not clear:
        for id, _ in unit.crew:
            _crash(context, id, max(1, vehicles.crash_dice(book, state)))
    context.units.store(unit.id, context.units[unit.id].state.with_stance(unstable=True))


def _skid(context: AegisContext, unit: AegisUnit, heading: tuple[int, int], metres: float) -> bool:
    """Slide a vehicle along a heading, and say whether it went the whole way."""
    terrain, going = context.field.terrain, mobility(context.book, unit)
    free, path, clear = stopping_places(terrain, unit, context.units.on_field()), [unit.footprint.cell], True
    others = [
        other.footprint for other in context.units.on_field() if other.takes_room and other.id != unit.id
    ]
    while clear and metres >= 1:
        cell = path[-1][0] + heading[0], path[-1][1] + heading[1]
        taken = step(terrain, path[-1], cell, going)
        clear = taken is not None and all(distance(unit.footprint.at(cell), other) for other in others)
        if taken and clear:
            path.append(cell)
            metres -= taken.metres
    while len(path) > 1 and not free[path[-1][::-1]]:
        path.pop()
    travel(context, unit.id, path, Pace.DRIVE)
    return clear


def _leave_corpse(context: AegisContext, unit: AegisUnit) -> None:
    context.world.put(unit.id, RemainsLeft())
    x, y = unit.footprint.centre
    cells = cells_within(context.field.terrain, unit.footprint, context.book.machinery.rulings.corpse_metres)
    lay_cloud(context, CloudKind.CAUSTIC, (int(x), int(y)), cells, unit.id)
