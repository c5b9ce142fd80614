"""This module offers moves, postures, and the actions that come and go with where a unit stands."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from game.aegis import commands
from game.aegis.plans.attack_plans import within_reach
from game.aegis.plans.treatment_plans import plan_treat
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.actions import command_action, door_actions, exit_actions
from game.engine.card_and_action_types import Action, ActionGroup, percent
from game.engine.commands import Drag, GoProne, LetGo, Move, Reload, Stand, TakeCover, Treat
from game.engine.components import ThingKind
from game.grid.cells import Cell, Footprint, compass_point, distance
from rules.aegis.actions.initiative_and_ap import has_unused_talent
from rules.aegis.health import medicine
from rules.aegis.terms import BIPED, Instinct, Seat, TalentEffect

COMPASS = ("E", "SE", "S", "SW", "W", "NW", "N", "NE")


def move_action(view: AegisView) -> Action:
    hint = "Click a cell. Running and sprinting spoil your aim, and theirs. Press again to fix the pace."
    action = Action("move", "Move", "move", hint, ActionGroup.MAIN)
    unit, gaits = view.actor, view.reach.gaits
    if unit.aboard and unit.aboard.seat is Seat.DRIVER:
        most = view.book.machinery.rulings.driving_ap
        hint = f"Click a cell. {most} AP is full speed, which spoils a gunner's aim and rules out yours."
        action = replace(action, icon="drive", hint=hint)
    if not gaits:
        return replace(action, reason=view.objection(Move(unit.footprint.cell)))
    if all(gait.reach(unit.state.turn.ap) < 1 for gait in gaits):
        cost = gaits[0].cost(1)
        return replace(action, reason=f"Needs {cost:.0f} AP" if cost < math.inf else "At top speed")
    free = int(gaits[0].reach(gaits[0].limp_ap))
    if free:
        return replace(action, cost=f"{free} m free")
    cost = gaits[0].cost(1)
    return replace(action, cost=f"{cost:.0f}+ AP", costs_nothing=round(cost, 0) == 0)


def situational_actions(view: AegisView) -> Iterator[Action]:
    unit = view.actor
    if unit.held_by is not None:
        hint = "Opposed AGI against the one that holds you."
        yield command_action(
            view, "break-free", "Break free", hint, ActionGroup.TIMELY, commands.BreakFree(), urgent=True
        )
    if unit.prone:
        yield command_action(
            view, "stand", "Stand", "Get up from prone.", ActionGroup.TIMELY, Stand(), urgent=True
        )
    yield from _casualty_actions(view)
    yield from door_actions(view)
    for thing in view.things:
        if thing.kind is not ThingKind.GEAR and thing.side != view.side:
            (x, y), hint = (
                thing.cell,
                "Stamp on it from beside it, or hit it with one shot. A blast does as well.",
            )
            action = command_action(
                view,
                f"smash-{x}-{y}",
                f"Destroy {thing.kind}, {_distance_and_direction(unit.footprint, thing.cell)}",
                hint,
                ActionGroup.TIMELY,
                commands.Smash((x, y)),
                "lure",
            )
            if action.commands:
                yield action
    yield from exit_actions(view)


def _distance_and_direction(here: Footprint, cell: Cell) -> str:
    return f"{distance(here, Footprint(*cell)):.0f} m {COMPASS[compass_point(here.cell, cell)]}"


def _casualty_actions(view: AegisView) -> Iterator[Action]:
    state = view.actor.state
    if state.stance.dragging is not None:
        yield command_action(
            view, "drag", "Let go", "Move at your own pace again.", ActionGroup.TIMELY, LetGo()
        )
    for other in view.units.values():
        if other.side != view.side:
            continue
        if medicine.needs_treatment(view.book, other.state) and medicine.trauma_supply(state):
            yield _treat_action(view, other)
        if not other.able and not other.machine:
            hint = f"They follow wherever you move, at {view.book.core.rulings.drag_pace:.0%} of your pace."
            action = command_action(
                view,
                f"drag-{other.id}",
                f"Drag {other.name}",
                hint,
                ActionGroup.TIMELY,
                Drag(other.id),
                "drag",
                family="drag",
            )
            if action.commands:
                yield action


def treat_id(patient: AegisUnit) -> str:
    return f"treat-{patient.id}"


def _treat_action(view: AegisView, patient: AegisUnit) -> Action:
    """Return Stabilise or Treat, which is in plain sight only while the patient is within reach."""
    hint = "Use a Trauma Kit on an adjacent ally, to stop their death clock or end Critical."
    label, command = f"{'Treat' if patient.able else 'Stabilise'} {patient.name}", Treat(patient.id)
    beside = within_reach(view.book, view.terrain, view.actor, patient)
    menu_group = ActionGroup.TIMELY if beside else ActionGroup.MORE
    action = command_action(
        view, treat_id(patient), label, hint, menu_group, command, "treat", family="treat", urgent=True
    )
    check = plan_treat(view, patient.id).check if action.commands else None
    return replace(action, cost=f"{action.cost} · {percent(check.chance)}") if check else action


def standard_actions(view: AegisView) -> Iterator[Action]:
    unit = view.actor
    state = unit.state
    if Instinct.BURROWS in state.character.instincts:
        yield from _burrowing(view)
    hint = "Partial cover counts as full until you move or your next turn starts."
    yield command_action(view, "cover", "Take cover", hint, ActionGroup.MAIN, TakeCover())
    if not state.loadout.in_hand.weapon.melee:
        yield command_action(
            view, "reload", "Reload", "Swap in your fullest magazine.", ActionGroup.MAIN, Reload()
        )
    if state.mind.character.effect(TalentEffect.OVERWATCH):
        hint = "Until your next turn, fire one free round at the first enemy that you see move."
        yield command_action(view, "overwatch", "Overwatch", hint, ActionGroup.TIMELY, commands.Overwatch())
    urged = state.mind.character.effect(TalentEffect.URGES)
    for ally in view.allies if has_unused_talent(state, TalentEffect.URGES) else ():
        if ally is not unit:
            hint = f"Voice of Command: once a battle, an ally in sight spends {urged} AP at once."
            yield command_action(
                view,
                f"urge-{ally.id}",
                f"Urge {ally.name}",
                hint,
                ActionGroup.MORE,
                commands.Urge(ally.id),
                "command",
            )
    hint = "Stay unseen until found, or until you attack or run. No enemy may have a clear look at you."
    yield command_action(view, "hide", "Hide", hint, ActionGroup.MORE, commands.Hide())
    hint = "Roll again to spot each hidden enemy in your line of sight."
    yield command_action(view, "search", "Search", hint, ActionGroup.MORE, commands.Search())
    yield command_action(
        view, "recover", "Recover", "Regain Sprint Charges.", ActionGroup.MORE, commands.Recover()
    )
    if not unit.prone:
        hint = "Harder to shoot from afar, but you can only crawl."
        yield command_action(view, "prone", "Go prone", hint, ActionGroup.MORE, GoProne())
    locations, choice = BIPED, state.stance.choice
    hint = "Where a hit lands when its location die shows 10. Press to change it."
    following = commands.Choose(locations[(locations.index(choice) + 1) % len(locations)])
    yield Action(
        "choose", f"On a 10: {choice.label.lower()}", "aim", hint, ActionGroup.MORE, commands=(following,)
    )
    if state.character.person and not unit.aboard:
        kicks, ap = state.stance.kicks, view.book.core.ap.kick
        hint = f"Whether to try an AGI check on a grenade beside you, for {ap} AP of your next turn."
        label = f"Grenades: {'kick' if kicks else 'leave'}"
        yield Action("kick", label, "kick", hint, ActionGroup.MORE, commands=(commands.Kicking(not kicks),))


def _burrowing(view: AegisView) -> Iterator[Action]:
    hint = "Go underground, where nothing can touch you. Rock and water bar the way."
    yield command_action(view, "burrow", "Burrow", hint, ActionGroup.MAIN, commands.Burrow())
    hint = "Loosen the ground above, to burst out of it next turn. Everyone sees it tremble."
    yield command_action(
        view, "undermine", "Undermine", hint, ActionGroup.MAIN, commands.Undermine(), "tremor"
    )
    surge = view.book.core.cards.surge
    hint = (
        f"Anyone above takes STR + d{surge.die}, and all within {surge.core:g} m pass an AGI check or fall."
    )
    yield command_action(view, "emerge", "Emerge", hint, ActionGroup.MAIN, commands.Emerge())
