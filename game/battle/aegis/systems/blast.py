"""What happens where something goes off (SRD §27)."""

from game.battle.aegis.plans.landing import broken, caught, zones
from game.battle.aegis.systems.clouds import lay
from game.battle.aegis.systems.harm import become
from game.battle.aegis.systems.hazards import expose
from game.battle.aegis.systems.lace import attempt
from game.battle.aegis.systems.movement import flee
from game.battle.aegis.systems.steering import destroy, wake
from game.battle.aegis.systems.wounds import inflict
from game.battle.aegis.table import AegisTable
from game.battle.components import CloudKind, Thing, ThingKind
from game.battle.events import Afflicted, Blasted
from game.battle.systems.noticing import demolish, report_blast
from game.grid.cells import Cell, Footprint
from game.grid.flight import is_tall
from game.grid.tiles import Kind
from rules.aegis import behemoth, blast
from rules.aegis.attack import rouse
from rules.aegis.blast import Caught
from rules.aegis.combatant import Stance
from rules.aegis.tables import Blast
from rules.aegis.terms import Payload, Zone


def detonate(table: AegisTable, name: str, what: Blast, cell: Cell, by: int) -> None:
    """Who and what is caught is settled before anyone dives or anything falls."""
    book, terrain = table.book, table.terrain
    # Read from its components, as one who set a charge may have left the field.
    dice, choice = table.dice(by), table.world.get(by, Stance).choice
    source = table.unit(by).footprint if table.world.find(by, Footprint) else None
    victims = [(unit.id, how) for unit in table.units() if (how := caught(terrain, what, cell, unit, source))]
    die = blast.roll_damage(dice, what)
    report_blast(table, Blasted(name, Footprint(*cell), what, die), [by, *(id for id, _ in victims)])
    _alter_ground(table, what, cell, die, by)
    for id, how in victims:
        if table.unit(id).dormant and what.payload in blast.HARMFUL:
            wake(table, table.unit(id))
        if what.payload in blast.HARMFUL and table.fighting(by):
            table.store(id, rouse(table.unit(id).state, table.unit(by).state))
        if what.payload is Payload.ACID:
            expose(table, id, book.contaminants[name])
        elif what.payload is Payload.EMP:
            _pulse(table, id, how)
        elif what.payload in blast.HARMFUL and not _escapes(table, id, how, cell):
            hit = blast.blast_hit(book, dice, what, die, how, table.unit(id).state, choice)
            inflict(table, id, hit, f"{how.zone.label} zone", blast.staggers(what, how), source)
            if table.fighting(by):
                become(
                    table, id, behemoth.struck_by(book, table.unit(id).state, by, table.unit(by).state, hit)
                )


def _alter_ground(table: AegisTable, what: Blast, origin: Cell, die: int, by: int) -> None:
    terrain, rounds = table.terrain, table.book.core.throwing.cloud_rounds
    core = [cell for cell, zone in zones(terrain, what, origin).items() if zone is Zone.CORE]
    demolish(table, broken(table.book, terrain, what, origin, die))
    for id, thing in table.world.each(Thing):
        if what.payload in blast.HARMFUL and thing.kind is not ThingKind.GEAR and thing.cell in core:
            destroy(table, id)
    if what.payload is Payload.SMOKE:
        airy = (cell for cell in core if not is_tall(terrain, cell) or terrain.tile(cell).see_through)
        lay(table, CloudKind.SMOKE, origin, airy, by, rounds)
    elif what.payload is Payload.INCENDIARY:
        dry = (
            cell
            for cell in core
            if table.terrain.standable[cell[::-1]] and terrain.tile(cell).kind is not Kind.WATER
        )
        lay(table, CloudKind.FIRE, origin, dry, by, rounds)


def _escapes(table: AegisTable, id: int, how: Caught, origin: Cell) -> bool:
    unit = table.unit(id)
    if how.spared:
        table.announce(id, "is behind hard cover")
        return True
    dive = blast.dive_check(table.book, unit.state, how, unit.held_by is not None)
    if dive is None or not table.roll(id, dive).success:
        return False
    flee(table, id, Footprint(*origin), table.book.core.throwing.dive)
    return True


def _pulse(table: AegisTable, id: int, how: Caught) -> None:
    state = table.unit(id).state
    check = blast.emp_check(table.book, state, how.zone)
    if check and not attempt(table, id, check).success:
        table.store(id, state := blast.pulsed(table.unit(id).state))
        table.emit(
            Afflicted(id, "Offline" if state.loadout.offline else "Scrambled lace", state.conscious), id
        )
