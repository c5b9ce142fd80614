"""What follows once a machine is hit or a Behemoth dies: skids, breaches, wrecks and a caustic corpse."""

from collections.abc import Callable

from game.battle.aegis.plans.reach import mobility
from game.battle.aegis.systems.blast import detonate
from game.battle.aegis.systems.clouds import lay
from game.battle.aegis.systems.crews import bail_out, put_out
from game.battle.aegis.systems.harm import become
from game.battle.aegis.systems.lace import sever
from game.battle.aegis.systems.wounds import inflict
from game.battle.aegis.table import AegisSystem, AegisTable
from game.battle.aegis.unit import AegisUnit
from game.battle.components import CloudKind, Spent
from game.battle.events import Rolled
from game.battle.moments import Moment
from game.battle.systems.noticing import leave_wreck
from game.battle.systems.walking import travel
from game.battle.unit import stops
from game.grid.areas import around
from game.grid.cells import distance
from game.grid.paths import HEADINGS, step
from rules.aegis import frames, injury, link, vehicles
from rules.aegis.tables import Blast
from rules.aegis.terms import Seat
from rules.terms import Pace

REACTOR, CELL = "Reactor breach", "Telluric Cell breach"


class Aftermath(AegisSystem):
    """One thing may set off another, so it goes on until nothing is left to settle."""

    def process(self, table: AegisTable, moment: Moment) -> None:
        while True:
            large = [unit for unit in table.units() if unit.aboard or unit.machine or unit.behemoth]
            if not (due := next(((unit, what) for unit in large if (what := _due(table, unit))), None)):
                return
            due[1](table, due[0])


def _due(table: AegisTable, unit: AegisUnit) -> Callable[[AegisTable, AegisUnit], None] | None:
    state = unit.state
    if unit.aboard and not unit.able and unit.aboard.seat is not Seat.PILOT:
        return _tumble
    if not (unit.machine or unit.behemoth):
        return None
    if unit.dead:
        return None if table.world.find(unit.id, Spent) else _wreck if unit.machine else _collapse
    if state.frame is None:
        return _lurch if state.stance.jolted else None
    if not state.mind.conscious:
        return _shut_down
    if state.frame.link and state.frame.link > link.deepest(table.book, state):
        return _lose_link
    return _risk_cells if state.frame.cells_shaken else None


def _tumble(table: AegisTable, unit: AegisUnit) -> None:
    put_out(table, unit.id)


def _shut_down(table: AegisTable, unit: AegisUnit) -> None:
    become(table, unit.id, injury.wreck(unit.state))


def _lose_link(table: AegisTable, unit: AegisUnit) -> None:
    state = link.deepest(table.book, unit.state)
    table.announce(unit.id, f"is forced to Link State {state}")
    sever(table, unit.id, state)


def _risk_cells(table: AegisTable, unit: AegisUnit) -> None:
    table.store(unit.id, unit.state.with_frame(cells_shaken=False))
    if _breach(table, unit, CELL, table.book.machinery.rulings.cell_breach):
        table.store(unit.id, table.unit(unit.id).state.with_frame(jumps=0, cells_shaken=False))


def _breach(table: AegisTable, unit: AegisUnit, name: str, blast: Blast) -> bool:
    face, breached = frames.breaches(table.book, table.dice(unit.id), name)
    table.emit(Rolled(unit.id, name, face, "Breach" if breached else "Holds"), unit.id)
    if breached:
        x, y = unit.footprint.centre
        detonate(table, name, blast, (int(x), int(y)), unit.id)
    return breached


def _wreck(table: AegisTable, unit: AegisUnit) -> None:
    """A capsule shields its pilot from the reactor. A vehicle's crew are out before its cells go."""
    rulings, state = table.book.machinery.rulings, unit.state
    table.put(unit.id, Spent())
    if frames.reactor_failed(state):
        _breach(table, unit, REACTOR, rulings.reactor_breach)
    count = vehicles.crash_dice(table.book, state) if state.character.vehicle else 0
    for id, seat in unit.crew:
        if seat is Seat.PILOT:
            bail_out(table, unit.id, id)
            continue
        put_out(table, id)
        table.store(id, injury.knock_down(table.unit(id).state))
        _crash(table, id, count)
    if state.character.vehicle and state.character.vehicle.hover:
        _breach(table, unit, CELL, rulings.cell_breach)
    if not any(other.takes_room and not distance(other.footprint, unit.footprint) for other in table.units()):
        leave_wreck(table, unit.footprint)


def _crash(table: AegisTable, id: int, count: int) -> None:
    occupant = table.unit(id)
    if count and not occupant.dead:
        inflict(
            table,
            id,
            vehicles.crash_hit(table.book, table.dice(occupant.id), count, occupant.state),
            "Crash",
        )


def _lurch(table: AegisTable, unit: AegisUnit) -> None:
    """SRD §18, Hover Stability. It crashes if it meets something, or on a double 1."""
    book, dice = table.book, table.dice(unit.id)
    table.store(unit.id, state := unit.state.with_stance(jolted=False))
    check = vehicles.stability_check(book, state)
    if check is None or (roll := table.roll(unit.id, check)).success:
        return
    (dx, dy), metres = (
        HEADINGS[dice.roll(len(HEADINGS), "Skid direction") - 1],
        vehicles.roll_skid(book, dice),
    )
    table.announce(unit.id, f"skids {metres} m")
    clear = _slide(table, unit, (dx, dy), metres)
    for id, _ in unit.crew if roll.critical or not clear else ():
        _crash(table, id, max(1, vehicles.crash_dice(book, state)))
    table.store(unit.id, table.unit(unit.id).state.with_stance(unstable=True))


def _slide(table: AegisTable, unit: AegisUnit, heading: tuple[int, int], metres: float) -> bool:
    """Returns whether it went the whole way."""
    terrain, going = table.terrain, mobility(table.book, unit)
    free, path, clear = stops(terrain, unit, table.units()), [unit.footprint.cell], True
    others = [other.footprint for other in table.units() if other.takes_room and other.id != unit.id]
    while clear and metres >= 1:
        cell = path[-1][0] + heading[0], path[-1][1] + heading[1]
        taken = step(terrain, path[-1], cell, going)
        clear = taken is not None and all(distance(unit.footprint.at(cell), other) for other in others)
        if taken and clear:
            path.append(cell)
            metres -= taken.metres
    while len(path) > 1 and not free[path[-1][::-1]]:
        path.pop()
    travel(table, unit.id, path, Pace.DRIVE)
    return clear


def _collapse(table: AegisTable, unit: AegisUnit) -> None:
    table.put(unit.id, Spent())
    x, y = unit.footprint.centre
    cells = around(table.terrain, unit.footprint, table.book.machinery.rulings.corpse_metres)
    lay(table, CloudKind.CAUSTIC, (int(x), int(y)), cells, unit.id)
