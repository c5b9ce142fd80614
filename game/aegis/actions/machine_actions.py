"""This module offers the actions of pilots, crews and the Behemoth."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from game.aegis import commands
from game.aegis.actions.attack_actions import ANYWHERE, with_cost_and_commands
from game.aegis.actions.gear_actions import REMEDY_BUTTONS, remedy_hints
from game.aegis.plans.boarding_plans import open_seats
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.actions import command_action
from game.engine.card_and_action_types import Action, ActionGroup
from game.engine.commands import Move
from game.grid.cells import distance
from rules.aegis.actions.initiative_and_ap import has_unused_talent
from rules.aegis.chimera import behemoth
from rules.aegis.health import remedies
from rules.aegis.machines import lace, overclock_hardware
from rules.aegis.movement.rams_and_treads import RAM
from rules.aegis.terms import HARDPOINTS, OverclockBenefit, Quirk, RigSystem, Seat, TalentEffect
from rules.aegis.units import link_states
from rules.aegis.units.combatant import Combatant
from rules.terms import Pace

NEARBY_METRES = 6
"""Within this many metres a machine's button shows, with the reason if it can't be used."""
SEAT_HINTS = {
    Seat.PILOT: "Take its controls. It acts on what is left of your turn.",
    Seat.DRIVER: "Drive, on your own AP.",
    Seat.GUNNER: "Fire its mount, on your own AP.",
    Seat.CO_PILOT: "Work its sensors, which find the hidden and track what burrows.",
    Seat.PASSENGER: "Ride. Only from an open vehicle can you shoot, or be shot.",
}


def jump_actions(view: AegisView) -> Iterator[Action]:
    unit, rules = view.actor, view.book.machinery.frames
    if unit.state.frame and unit.state.character.jumps:
        hint = (
            f"Up to {rules.jump_metres:g} m, over anything and onto roofs. It lands Moving, and can't Sprint."
        )
        action = Action(
            "jump", f"Jump ×{unit.state.frame.jumps}", "jump", hint, ActionGroup.MAIN, pace=Pace.JUMP
        )
        gait = view.reach.jump
        if gait is None:
            yield replace(action, reason=view.objection(Move(unit.footprint.cell, Pace.JUMP)))
        else:
            short = unit.state.turn.ap < gait.ap
            yield (
                replace(action, reason=f"Needs {gait.ap} AP")
                if short
                else replace(action, cost=f"{gait.ap} AP", costs_nothing=gait.ap == 0)
            )


def crew_actions(view: AegisView) -> Iterator[Action]:
    unit = view.actor
    if unit.state.frame:
        yield from _lace_actions(view, unit)
        yield from _frame_actions(view, unit)
    elif unit.state.character.person:
        yield from _seat_actions(view, unit)
    if unit.state.mind.body.bleed:
        hint = f"Hold still, disconnected, to shed {view.book.machinery.lace.eased} Bleed."
        yield command_action(
            view,
            "rest",
            "Rest",
            hint,
            ActionGroup.MACHINE if unit.machine else ActionGroup.MORE,
            commands.Rest(),
            "recover",
        )
    if unit.aboard and unit.aboard.seat is Seat.DRIVER:
        yield from _driving_actions(view, unit)


def _seat_actions(view: AegisView, unit: AegisUnit) -> Iterator[Action]:
    if unit.aboard:
        yield command_action(
            view,
            "dismount",
            "Climb out",
            "Out, on the side away from the enemy.",
            ActionGroup.TIMELY,
            commands.Dismount(),
        )
    for machine in view.allies:
        if (
            not machine.machine
            or distance(machine.footprint, unit.footprint) > NEARBY_METRES
            or unit.mover not in (unit.id, machine.id)
        ):
            continue
        for seat in dict.fromkeys(open_seats(machine)):
            if (seat is Seat.PILOT and not unit.state.loadout.laced) or (
                unit.aboard and unit.aboard.seat is seat
            ):
                continue
            label = f"Mount {machine.name}" if seat is Seat.PILOT else f"{machine.name}: {seat}"
            menu_group, icon = (
                ActionGroup.MORE if unit.aboard else ActionGroup.TIMELY,
                "mount" if seat is Seat.PILOT else "seat",
            )
            action = command_action(
                view,
                f"board-{machine.id}-{seat}",
                label,
                SEAT_HINTS[seat],
                menu_group,
                commands.Board(machine.id, seat),
                icon,
                family="board",
            )
            yield action
            if action.reason and not unit.aboard:
                break


def _driving_actions(view: AegisView, unit: AegisUnit) -> Iterator[Action]:
    if view.units[unit.mover].state.stance.unstable:
        hint = "A Piloting check. Until it is passed, the vehicle is Slow."
        yield command_action(
            view,
            "regain",
            "Regain control",
            hint,
            ActionGroup.TIMELY,
            commands.RegainControl(),
            "stabilise",
            urgent=True,
        )
    ram = view.book.weapons[RAM]
    hint = f"{ram.base} + d{ram.die} unless it dodges. It dents your own hull, and ends this turn's driving."
    for enemy in view.enemies:
        action = command_action(
            view,
            f"ram-{enemy.id}",
            f"Ram {enemy.name}",
            hint,
            ActionGroup.TIMELY,
            commands.Ram(enemy.id),
            "ram",
        )
        if action.commands:
            yield action


def _lace_actions(view: AegisView, unit: AegisUnit) -> Iterator[Action]:
    state, pilot, rules = link_states.state_of(unit.state), unit.state.mind, view.book.machinery.lace
    deepest = link_states.deepest_state(view.book, unit.state)
    for number, row in enumerate(rules.states):
        if number != state:
            effects = {
                f"+{row.awareness} Frame AWR": row.awareness,
                f"+{row.ap} AP from its next turn": row.ap,
                "Overclock": number >= rules.overclock_state,
                f"{row.bleed} Bleed a round": row.bleed,
            }
            gains = [text for text, applies in effects.items() if applies]
            menu_group = (
                ActionGroup.TIMELY
                if state < number <= deepest and number >= min(deepest, link_states.MERGE - 1)
                else ActionGroup.MACHINE
            )
            hint = f"{', '.join(gains) or 'No bonus and no Bleed: safe to rest, or to get out'}."
            yield command_action(
                view,
                f"link-{number}",
                f"Link {number}: {row.name}",
                hint,
                menu_group,
                commands.Link(number),
                "link",
            )
    left = lace.overclock_limit(view.book, pilot) - pilot.body.lace.overclocks
    hint = f"1 more AP now, for {rules.overclock_bleed[OverclockBenefit.AP]} Bleed. " + (
        f"{left} left within the limit." if left > 0 else "Past the limit: a FOR check, or worse."
    )
    yield command_action(
        view,
        "overclock",
        "Overclock",
        hint,
        ActionGroup.TIMELY if state else ActionGroup.MACHINE,
        commands.Overclock(),
    )
    for remedy in remedies.on_hand(pilot):
        if remedy in lace.BLEED_REMEDIES:
            (label, icon), hint = REMEDY_BUTTONS[remedy], remedy_hints(view.book)[remedy]
            yield command_action(
                view,
                f"salve-{remedy}",
                label,
                hint,
                ActionGroup.MACHINE,
                commands.Apply(remedy, unit.id),
                icon,
            )


def _frame_actions(view: AegisView, unit: AegisUnit) -> Iterator[Action]:
    state, pilot = unit.state, unit.state.mind
    hint = "Climb out, and fight on foot. Leaving a Merge without shifting down first is dangerous."
    yield command_action(view, "dismount", "Dismount", hint, ActionGroup.MACHINE, commands.Dismount())
    for system in filter(state.system, RigSystem):
        name, hint = system.label.lower(), "Damage Control: the pilot's INT check brings it up one step."
        yield command_action(
            view,
            f"fix-{system}",
            f"Mend {name}",
            hint,
            ActionGroup.MACHINE,
            commands.DamageControl(system),
            "damage-control",
        )
        if state.has(Quirk.EIDOLON_COMPENSATION):
            bleed = view.book.machinery.frames.quirks[Quirk.EIDOLON_COMPENSATION]
            hint = f"For {bleed} Bleed, it works one step better until your next turn."
            yield command_action(
                view,
                f"compensate-{system}",
                f"Compensate: {name}",
                hint,
                ActionGroup.MACHINE,
                commands.Compensate(system),
                "compensate",
            )
    yield from _push_hardware_actions(view, state)
    if (
        cushion := pilot.character.effect(TalentEffect.CUSHION)
    ) and TalentEffect.CUSHION not in pilot.body.used:
        reacts = pilot.stance.reacts
        hint = f"Once a battle, takes {cushion} off a bypass. Press to arm it, or to save it."
        label = f"Reactive Systems: {'armed' if reacts else 'saved'}"
        yield Action(
            "reacting", label, "reactor", hint, ActionGroup.MACHINE, commands=(commands.Reacting(not reacts),)
        )
    hint = "Fill every magazine and spare, from a supply vehicle beside you. Racks need a depot."
    action = command_action(view, "resupply", "Resupply", hint, ActionGroup.MACHINE, commands.Resupply())
    yield replace(action, menu_group=ActionGroup.TIMELY) if action.commands else action
    if state.has(Quirk.ADAPTABLE):
        label, hint = (
            "Two legs" if state.body.quad else "Four legs",
            "On four it carries another Frame, and no tremor shakes it.",
        )
        yield command_action(view, "adapt", label, hint, ActionGroup.MACHINE, commands.Adapt(), "quad")
        for other in view.allies:
            if (
                other.state.frame
                and other is not unit
                and distance(other.footprint, unit.footprint) <= NEARBY_METRES
            ):
                label = f"{'Set down' if other.mover == unit.id else 'Carry'} {other.name}"
                hint = "A carried Frame goes where you do, and can still shoot."
                yield command_action(
                    view,
                    f"carry-{other.id}",
                    label,
                    hint,
                    ActionGroup.TIMELY,
                    commands.Carry(other.id),
                    "carry",
                )


def _push_hardware_actions(view: AegisView, state: Combatant) -> Iterator[Action]:
    if not has_unused_talent(state, TalentEffect.PUSHES_HARDWARE):
        return
    for system in filter(state.system, RigSystem):
        if system in HARDPOINTS:
            use = "for one attack in this turn"
        else:
            use = "until your next turn" if overclock_hardware.lasts_the_round(system) else "for this turn"
        hint = f"Overclock Hardware, once a battle: it works normally {use}, and is then Destroyed."
        label, command = f"Push {system.label.lower()}", commands.PushHardware(system)
        if system is RigSystem.REACTOR:
            label += " (wrecks the Frame)"
        yield command_action(view, f"push-{system}", label, hint, ActionGroup.MACHINE, command, "reboot")


def behemoth_actions(view: AegisView) -> Iterator[Action]:
    state, reach = view.actor.state, view.book.machinery.behemoth.pressure_metres
    hint = f"Walk the marked path, through anything on it. All within {reach:g} m check against the tremor."
    yield command_action(view, "tread", "Tread", hint, ActionGroup.MAIN, commands.Tread(), "tremor")
    swipe = view.book.weapons[behemoth.SWIPE]
    hint = f"In place of a tread: all in its arc dodge, or take {swipe.base} + d{swipe.die}."
    action = Action("swipe", "Swipe", "swipe", hint, ActionGroup.MAIN, pointed=commands.Swipe(ANYWHERE))
    yield with_cost_and_commands(view, action, partial(behemoth.swipe, view.book, state))
    hint = "Choose where next turn's path leads. Do it last: it ends this turn's tread."
    action = Action("steer", "Steer", "move", hint, ActionGroup.MAIN, pointed=commands.Steer(ANYWHERE))
    yield with_cost_and_commands(view, action, partial(behemoth.steer, state))
