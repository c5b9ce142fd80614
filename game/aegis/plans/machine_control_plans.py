"""This module makes the plans for what is done at a Frame's or a vehicle's controls."""

from game.aegis import commands
from game.aegis.plans.attack_plans import ap_spent
from game.aegis.plans.plan_types import AegisPlan, OverclockPlan, RepairPlan, SimpleActionPlan
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.commands import (
    Command,
    Drag,
    EndTurn,
    Extract,
    GoProne,
    Move,
    Take,
    TakeCover,
    Treat,
    WorkDoor,
)
from game.grid.cells import distance
from rules.aegis.actions import initiative_and_ap
from rules.aegis.machines import frames, lace, overclock_hardware, vehicles
from rules.aegis.terms import OverclockBenefit, Seat, TalentEffect
from rules.aegis.units.combatant import Combatant

OUT_OF_PLACE = "Not something that it can do here"
_FOR_BEHEMOTHS = commands.Tread | commands.Swipe | commands.Steer
_FOR_DRIVERS = commands.Ram | commands.RegainControl
_FOR_FRAMES = (
    commands.Link
    | commands.Overclock
    | commands.DamageControl
    | commands.Compensate
    | commands.Reacting
    | commands.Adapt
    | commands.Carry
    | commands.Resupply
)
_NOT_FOR_FRAMES = GoProne | WorkDoor | Treat | Drag | commands.Kicking | commands.Board
_ON_THE_GROUND = (
    TakeCover
    | GoProne
    | commands.Recover
    | commands.Hide
    | WorkDoor
    | Drag
    | Take
    | commands.Drop
    | commands.Plant
    | commands.Disarm
    | commands.Kicking
    | commands.Carry
)


def is_available_to(unit: AegisUnit, command: Command) -> bool:
    """Say whether this kind of unit, seated as it is, ever does such a thing."""
    if unit.behemoth:
        return isinstance(command, _FOR_BEHEMOTHS | EndTurn | Extract | Move)
    driving = unit.aboard is not None and unit.aboard.seat is Seat.DRIVER
    return not (
        isinstance(command, (_FOR_BEHEMOTHS, _NOT_FOR_FRAMES if unit.state.frame else _FOR_FRAMES))
        or (isinstance(command, _FOR_DRIVERS) and not driving)
        or (isinstance(command, _ON_THE_GROUND) and unit.aboard)
    )


def is_beside_supplies(view: AegisView) -> bool:
    """Say whether a vehicle of its own side with ammunition aboard is beside the actor."""
    near = view.book.machinery.rulings.resupply_metres
    return any(
        (vehicle := ally.state.character.vehicle)
        and vehicle.supplies
        and distance(ally.footprint, view.actor.footprint) <= near
        for ally in view.allies
    )


def plan(view: AegisView, command: Command) -> AegisPlan | None:
    """Return the plan for a command, or None if it has nothing to do with machines. Raises RuleError."""
    book, unit = view.book, view.actor
    state = unit.state
    match command:
        case commands.Overclock():
            after, strain = lace.overclock(book, state, OverclockBenefit.AP)
            return OverclockPlan(after=after, ap=ap_spent(unit, after), check=strain)
        case commands.DamageControl(system):
            after, check = frames.damage_control(book, state, system)
            return RepairPlan(
                after=after, ap=ap_spent(unit, after), check=check, machine=unit.id, system=system
            )
        case commands.RegainControl():
            after, handling = vehicles.stabilise(book, state, view.units[unit.mover].state)
            return RepairPlan(
                after=after, ap=ap_spent(unit, after), check=handling, machine=unit.mover, system=None
            )
    done = _simple_action(view, command)
    return SimpleActionPlan(after=done[1], ap=ap_spent(unit, done[1]), deed=done[0]) if done else None


def _simple_action(view: AegisView, command: Command) -> tuple[str, Combatant] | None:
    book, unit = view.book, view.actor
    state = unit.state
    match command:
        case commands.Link(depth):
            after = lace.shift(book, state, depth)
            return f"shifts to {book.machinery.lace.states[depth].name}", after
        case commands.Rest():
            return "rests the lace", lace.rest(book, state)
        case commands.Compensate(system):
            return f"compensates for the {system.label.lower()}", lace.compensate(book, state, system)
        case commands.PushHardware(system) if system:
            return f"pushes the {system.label.lower()} past its limit", overclock_hardware.push(
                book, state, system
            )
        case commands.Reacting(ready):
            initiative_and_ap.require_talent(book, state.mind, TalentEffect.CUSHION)
            after = frames.with_reactive_systems(state.with_mind(state.mind.with_stance(reacts=ready)))
            return "arms Reactive Systems" if ready else "saves Reactive Systems", after
        case commands.Adapt():
            after = frames.adapt(book, state, laden=any(seat is Seat.CARRIED for _, seat in unit.crew))
            return "drops to four legs" if after.body.quad else "rises to two legs", after
        case commands.Resupply():
            return "takes on ammunition", frames.resupply(book, state, is_beside_supplies(view))
    return None
