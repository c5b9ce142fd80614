"""This module builds what a card adds for a Frame, a vehicle and its crew, powered armour or a Behemoth."""

from collections.abc import Iterator

from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.card_and_action_types import Meter, Readout, TermText
from rules.aegis.chimera import behemoth
from rules.aegis.machines import lace, vehicles
from rules.aegis.movement.rams_and_treads import RAM
from rules.aegis.terms import Attribute, Location, RigSystem, Seat
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.conditions import is_critical, thresholds

SYSTEMS = {
    RigSystem.SENSORS: "Sensors",
    RigSystem.REACTOR: "Reactor",
    RigSystem.COMMS: "Comms",
    RigSystem.RIGHT_HARDPOINT: "R arm",
    RigSystem.LIFE_SUPPORT: "Capsule",
    RigSystem.LEFT_HARDPOINT: "L arm",
    RigSystem.RIGHT_MOBILITY: "R leg",
    RigSystem.LACE: "Lace",
    RigSystem.LEFT_MOBILITY: "L leg",
}
"""These are in the order of a grid of three across."""


def meter(view: AegisView, unit: AegisUnit) -> Meter | None:
    """Return its own one pool, or that of the vehicle that it rides in."""
    whole = view.units.get(unit.mover, unit)
    body = whole.state.body
    if len(body.parts) > 1:
        return None
    label, part = "Integrity" if whole.machine else "Vitality", body.parts[0]
    return Meter(
        label if whole is unit else TermText(f"{label}: {whole.name}", label),
        part.first,
        part.full[0],
        part.dr,
        thresholds(view.book, body),
    )


def readouts(view: AegisView, unit: AegisUnit) -> Iterator[Readout]:
    state, whole = unit.state, view.units.get(unit.mover, unit)
    if state.frame:
        yield from _frame(view, unit)
    elif whole.state.character.vehicle and whole.able:
        yield from _vehicle(view, whole)
    elif behemoth.is_behemoth(state) and unit.able:
        yield Readout("Tread", f"{behemoth.stride(view.book, state):g} m")
        yield Readout("Swipe", f"{behemoth.swipe_metres(view.book, state):g} m")
        needed = view.book.machinery.rulings.coordinated_frames
        yield Readout(
            "Frames", f"{len(state.stance.battered_by)}/{needed} to Stagger", state.body.staggered, "Bypassed"
        )
    if exo := state.loadout.exo:
        boosts = " ".join(f"{attribute}+{amount}" for attribute, amount in exo.boosts)
        yield Readout("Exo", boosts) if state.loadout.powered_exo else Readout("Exo", "Dead weight", 2)
    if full := state.loadout.full_power:
        power = state.loadout.power
        yield Readout("Power", f"{power}/{full}", not power, "Exo" if exo else "Powered Assist")


def _frame(view: AegisView, unit: AegisUnit) -> Iterator[Readout]:
    book, frame, pilot = view.book, unit.state.frame, unit.state.pilot
    assert frame is not None
    if pilot:
        name = next(view.units[id].name for id, seat in unit.crew if seat is Seat.PILOT)
        torso, steps = (
            pilot.body[Location.TORSO],
            sum(pilot.body.bleed >= each for each in book.core.wounds.bleed),
        )
        used, limit = pilot.body.lace.overclocks, lace.overclock_limit(book, pilot)
        yield Readout(
            name,
            f"{torso.first}+{torso.second}",
            2 if is_critical(book, pilot.body) else torso.share < 1,
            "Pilot",
        )
        yield Readout(f"Link {frame.link}", book.machinery.lace.states[frame.link].name, term="Link")
        overclocks = f"OC {used}/{limit}"
        value = f"−{steps} · {overclocks}" if steps else overclocks
        yield Readout(f"Bleed {pilot.body.bleed}", value, min(steps, 2), "Bleed")
    for system, label in SYSTEMS.items():
        condition = frame.systems[system]
        if system is frame.systems.pushed and not condition:
            yield Readout(label, "Pushed", 1, "Pushed")
        else:
            yield Readout(label, condition.label if condition else "OK", condition, system.value)


def _vehicle(view: AegisView, unit: AegisUnit) -> Iterator[Readout]:
    row, speed = vehicles.class_of(unit.state), vehicles.speed(view.book, unit.state)
    yield Readout(
        "Speed", f"{speed.label} {view.book.machinery.rulings.speeds[speed]} m", row.speed.step - speed.step
    )
    for seat in dict.fromkeys(row.seats):
        names = [view.units[id].name for id, taken in unit.crew if taken is seat]
        if seat is Seat.PASSENGER:
            yield Readout("Passengers", f"{len(names)}/{row.seats.count(seat)}")
        else:
            yield from (Readout(seat.label, name) for name in names)
            yield from [Readout(seat.label, "Empty", seat is Seat.DRIVER)] * (
                row.seats.count(seat) - len(names)
            )


def machine_details(view: AegisView, state: Combatant) -> list[str]:
    """Return a machine's details."""
    character = state.character
    arms = ", ".join(
        f"{each.name} ({each.rounds})" if each.weapon.magazine else each.name
        for each in state.loadout.weapons
    )
    if row := character.vehicle:
        tags = [
            "Hover" if row.hover else "Wheeled",
            "Open" if row.open else "Enclosed",
            *(tag.label for tag in row.protections),
        ]
        if row.supplies:
            tags.append("Carries ammunition")
        return [", ".join(tags), ", ".join([*row.mounts, RAM])]
    lines = [
        " · ".join(
            f"{each} {state[each]}" for each in (Attribute.STR, Attribute.AGI, Attribute.FOR, Attribute.AWR)
        ),
        arms,
        ", ".join(quirk.label for quirk in character.quirks),
        ", ".join(talent.name for talent in state.mind.character.talents),
    ]
    return [line for line in lines if line]
