"""This module applies a blast to the units and the ground where it goes off (SRD §27)."""

from collections.abc import Sequence

from game.aegis.context import AegisContext
from game.aegis.events import Blasted
from game.aegis.plans.grenade_landing_and_risk import blast_exposure, broken_obstacles, smoke_cells_of, zones
from game.aegis.systems.check_rolls import roll_check
from game.aegis.systems.fire_acid_and_contamination import expose
from game.aegis.systems.lures_and_sleepers import destroy_thing, wake
from game.aegis.systems.moving_and_halting import flee
from game.aegis.systems.overclock_resolution import roll_with_overclock
from game.aegis.systems.smoke_and_fire_clouds import lay_cloud
from game.aegis.systems.state_changes import change_state
from game.aegis.systems.wound_resolution import inflict
from game.aegis.wound_causes import blast_text
from game.engine.components import CloudKind, Thing, ThingKind
from game.engine.events import Afflicted
from game.engine.systems.ground_sight import demolish
from game.grid.cells import Cell, Footprint
from game.grid.tiles import TileKind
from rules.aegis.chimera import behemoth
from rules.aegis.combat import blast
from rules.aegis.combat.attack import rouse
from rules.aegis.combat.blast import BlastExposure
from rules.aegis.schema.tables import Blast
from rules.aegis.terms import BlastZone, Payload
from rules.aegis.units.combatant import Stance


def detonate(context: AegisContext, name: str, what: Blast, cell: Cell, by: int) -> None:
    """Set off a blast. Who and what is caught is settled before anyone dives or anything falls."""
    book, terrain = context.book, context.field.terrain
    # Read from its components, as one who set a charge may have left the field.
    dice, choice = context.dice.for_unit(by), context.world.get(by, Stance).choice
    source = context.units[by].footprint if context.world.find(by, Footprint) else None
    victims = [
        (unit.id, how)
        for unit in context.units.on_field()
        if (how := blast_exposure(terrain, what, cell, unit, source))
    ]
    die = blast.roll_damage(dice, what)
    report_blast(context, Blasted(name, Footprint(*cell), what, die), [by, *(id for id, _ in victims)])
    _alter_ground(context, what, cell, die, by)
    for id, how in victims:
        if context.units[id].dormant and what.payload in blast.HARMFUL:
            wake(context, context.units[id])
        if what.payload in blast.HARMFUL and context.units.is_fighting(by):
            context.units.store(id, rouse(context.units[id].state, context.units[by].state))
        if what.payload is Payload.ACID:
            expose(context, id, book.contaminants[name])
        elif what.payload is Payload.EMP:
            _apply_emp(context, id, how)
        elif what.payload in blast.HARMFUL and not _try_to_escape(context, id, how, cell):
            hit = blast.blast_hit(book, dice, what, die, how, context.units[id].state, choice)
            inflict(context, id, hit, blast_text(how.zone), blast.staggers(what, how), source)
            if context.units.is_fighting(by):
                change_state(
                    context,
                    id,
                    behemoth.struck_by(book, context.units[id].state, by, context.units[by].state, hit),
                )


def _alter_ground(context: AegisContext, what: Blast, origin: Cell, die: int, by: int) -> None:
    terrain, rounds = context.field.terrain, context.book.core.throwing.cloud_rounds
    core = [cell for cell, zone in zones(terrain, what, origin).items() if zone is BlastZone.CORE]
    demolish(context, broken_obstacles(context.book, terrain, what, origin, die))
    for id, thing in context.world.query(Thing):
        if what.payload in blast.HARMFUL and thing.kind is not ThingKind.GEAR and thing.cell in core:
            destroy_thing(context, id)
    if what.payload is Payload.SMOKE:
        lay_cloud(context, CloudKind.SMOKE, origin, smoke_cells_of(terrain, what, origin), by, rounds)
    elif what.payload is Payload.INCENDIARY:
        dry = (
            cell
            for cell in core
            if context.field.terrain.standable[cell[::-1]] and terrain.tile(cell).kind is not TileKind.WATER
        )
        lay_cloud(context, CloudKind.FIRE, origin, dry, by, rounds)


def _try_to_escape(context: AegisContext, id: int, how: BlastExposure, origin: Cell) -> bool:
    unit = context.units[id]
    if how.spared:
        context.log.announce(id, "is behind hard cover")
        return True
    dive = blast.dive_check(context.book, unit.state, how, unit.held_by is not None)
    if dive is None or not roll_check(context, id, dive).success:
        return False
    flee(context, id, Footprint(*origin), context.book.core.throwing.dive)
    return True


def _apply_emp(context: AegisContext, id: int, how: BlastExposure) -> None:
    state = context.units[id].state
    check = blast.emp_check(context.book, state, how.zone)
    if check and not roll_with_overclock(context, id, check).success:
        context.units.store(id, state := blast.after_emp(context.units[id].state))
        context.log.emit(
            Afflicted(id, "Offline" if state.loadout.offline else "Scrambled lace", state.conscious), id
        )


def report_blast(context: AegisContext, event: Blasted, involved: Sequence[int]) -> None:
    """Tell the sides that see where a blast goes off, or know of a unit that caused it or is caught in it."""
    witnesses = (
        side
        for side in context.sides
        if any(context.fog.knows(side, id) for id in involved)
        or any(map(context.fog.sees_cell(side), event.at.cells()))
    )
    context.log.emit_to(event, witnesses)
