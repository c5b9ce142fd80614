"""This module puts units on the field: those who start there, each wave, and those who waited for room."""

from collections.abc import Iterable, Sequence
from random import Random

from msgspec.structs import replace

from game.engine.components import ORGANISER_WAVE, Casualty, Identity, Reserve, Standing, Thing, ThingKind
from game.engine.context import BattleContext
from game.engine.events import Announced, Appeared
from game.engine.room_for_units import places_for
from game.engine.scenario import Force, Side, arrival_order
from game.engine.system import System, runs_on
from game.engine.triggers import BattlePhase
from game.grid.cells import Footprint

UNIT_IDS = range(10**8, 10**9)


class ArrivalSystem(System[BattleContext]):
    RUNS_BEFORE_BATTLE = True

    @runs_on(BattlePhase.MUSTER)
    def muster(self, context: BattleContext) -> None:
        for side in _sides(context):
            deploy(context, side, side.units, wave=0)
            for lure in side.lures:
                context.world.create(Thing(ThingKind(lure.kind), lure.at, side.id, lure.radius))

    @runs_on(BattlePhase.BATTLE_START, BattlePhase.ROUND_START)
    def admit_reserves(self, context: BattleContext) -> None:
        """Bring on those who waited for room, which deployment or the last round may have made."""
        for side in _sides(context):
            if waiting := context.sides.standing(side.id).reserves:
                left = tuple(rest for reserve in waiting for rest in _admit(context, side, reserve))
                context.world.change(context.sides[side.id], Standing, reserves=left)

    @runs_on(BattlePhase.ROUND_START)
    def bring_on_waves(self, context: BattleContext) -> None:
        met = {row.objective.id for row in context.scores.actual() if row.met}
        for side in _sides(context):
            _reinforce(context, side, met)


def _sides(context: BattleContext) -> list[Side]:
    return [context.sides.with_drawn_forces(side) for side in context.scenario.sides]


def _reinforce(context: BattleContext, side: Side, met: set[str]) -> None:
    for number, wave in enumerate(side.waves, 1):
        standing = context.sides.standing(side.id)
        now, steering = context.field.clock.round, standing.steering
        if steering:
            due = any((each.wave, each.round) == (number, now) for each in steering.signals)
        else:
            due = wave.round == now or wave.after in met
        if due and number not in standing.waves_arrived and not standing.conceded:
            context.world.change(
                context.sides[side.id], Standing, waves_arrived=(*standing.waves_arrived, number)
            )
            if wave.warning and not steering:
                context.log.emit(Announced(wave.warning))
            deploy(context, side, wave.units, number)


def deploy(context: BattleContext, side: Side, forces: Iterable[Force], wave: int) -> None:
    """Put on the field those who have room. The rest wait, and try again as each round begins."""
    left = [
        rest
        for force in sorted(forces, key=arrival_order)
        for rest in _admit(context, side, Reserve(force, wave))
    ]
    if left:
        context.world.change(
            context.sides[side.id], Standing, reserves=(*context.sides.standing(side.id).reserves, *left)
        )
        _report_waiting(context, side, left)


def _admit(context: BattleContext, side: Side, reserve: Reserve) -> list[Reserve]:
    """Put as many of a force on the field as have room, and return what is left of it, if anything."""
    force, wave = reserve.force, reserve.wave
    taken = [unit.footprint for unit in context.units.on_field() if not unit.dead]
    wanted = force.footprint(context.book, context.units.listing(force.unit))
    places = list(
        places_for(context.field.terrain, force, wanted, context.units.locomotion(force.unit), taken)
    )
    for place in places:
        id = _create_unit(context, side, force, wave, place)
        _report_arrival(context, id)
        for rider in force.riders:
            for _ in range(rider.count):
                context.units.embark(
                    crewman := _create_unit(context, side, rider, wave, Footprint(*place.cell)), id
                )
                _report_arrival(context, crewman)
    lacking = force.count - len(places)
    return [Reserve(replace(force, count=lacking), wave)] if lacking else []


def _report_waiting(context: BattleContext, side: Side, reserves: Sequence[Reserve]) -> None:
    """Tell a side who waits. The others hear that someone does only if they were warned of the wave."""
    names = ", ".join(context.units.describe(each.force) for each in reserves)
    event = Announced(f"{side.title} has units waiting for room: {names}.")
    context.log.emit_to(event, [side.id])
    if side.warns_of(reserves[0].wave):
        others = [other for other in context.sides if other != side.id]
        context.log.retell(Announced(f"{side.title} has units waiting for room."), others)


def _create_unit(context: BattleContext, side: Side, force: Force, wave: int, footprint: Footprint) -> int:
    sheet = context.units.listing(force.unit)
    name = force.name or sheet.name
    fielded = [each for each in context.world.all(Identity) if each.side == side.id]
    number = 1 + len(fielded)
    numbered = wave == ORGANISER_WAVE or context.setup.is_numbered(
        side, force, wave, [each.group for each in fielded]
    )
    miniature, stature = context.book.miniature_and_scale(sheet)
    identity = Identity(
        f"{name} {number}" if numbered else name, side.id, miniature, number, wave, name, stature, force.unit
    )
    if sheet.kind == "character":
        identity = context.units.with_own_looks(replace(identity, role=sheet.name))
        identity = replace(
            identity, looks=force.looks or identity.looks, callsign=force.callsign or identity.callsign
        )
    else:
        looks = force.looks or context.units.with_own_looks(identity).looks
        identity = replace(identity, looks=looks.pictures)
    id = context.world.create(identity, footprint, id=_draw_id(context, side, force))
    context.units.add_components(id, force)
    context.units.after_placing(id)
    if not context.units[id].able:
        context.world.put(id, Casualty())
    return id


def _draw_id(context: BattleContext, side: Side, force: Force) -> int:
    """Return an unused id at random, as a serial number would tell an enemy how many came before."""
    draws = Random(f"{context.seed} {side.id} {force.unit} {force.name} {force.at}")
    while (id := draws.choice(UNIT_IDS)) in context.world:
        pass
    return id


def _report_arrival(context: BattleContext, id: int) -> None:
    unit = context.units[id]
    context.log.emit(Appeared(id, unit.identity, unit.footprint, unit.able, unit.burrowed, unit.aboard), id)
