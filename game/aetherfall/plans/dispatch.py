"""This module chooses the plan for each Aetherfall command."""

from dataclasses import replace

from msgspec import structs

from game.aetherfall import commands
from game.aetherfall.events import WAIT_LABEL
from game.aetherfall.plans.attack_and_spell_plans import (
    is_close,
    plan_attack,
    plan_cast,
    require_living_target,
)
from game.aetherfall.plans.plan_types import AetherfallPlan, SimpleActionPlan, TreatPlan
from game.aetherfall.unit import AetherfallUnit
from game.aetherfall.view import AetherfallView
from game.engine.commands import (
    Attack,
    ClearJam,
    Command,
    Drag,
    Draw,
    EndTurn,
    Extract,
    GoProne,
    LetGo,
    Move,
    Reload,
    Stand,
    Take,
    TakeCover,
    Treat,
    WorkDoor,
)
from game.engine.doors_and_exits import check_door, check_way_out
from game.engine.plans import OTHER_UNIT
from game.grid.cells import Footprint
from game.grid.line_of_sight import sheltered
from rules.aetherfall import timing
from rules.aetherfall.skills import skill_roll
from rules.aetherfall.terms import Life, Skill
from rules.names import RuleError, name_key


def plan(view: AetherfallView, command: Command) -> AetherfallPlan:
    """Return the plan for a command, with whatever the actor's next action has been delayed by.

    Raises RuleError.
    """
    unit = view.actor
    plain = (
        view.reach.plan(command.to, command.pace)
        if isinstance(command, Move)
        else plan_for_unit(view, unit, command)
    )
    delay = unit.state.stance.delay
    return replace(plain, counts=plain.counts + delay) if plain.counts and delay else plain


def plan_for_unit(view: AetherfallView, unit: AetherfallUnit, command: Command) -> AetherfallPlan:
    """Plan anything but a move, for any unit of the view's side. Raises RuleError."""
    book = view.book
    match command:
        case Attack() | commands.TakeAim():
            return plan_attack(view, unit, command)
        case commands.Cast():
            return plan_cast(view, unit, command)
        case Treat(target):
            patient = _fallen_friend(view, unit, target)
            if patient.state.vitals.life is not Life.DYING:
                raise RuleError("Already stable")
            check = skill_roll(book, unit.state, Skill.MEDICINE, "Stabilise")
            return TreatPlan(
                counts=book.core.counts.stabilise, label="Stabilise", target=patient, check=check
            )
        case Take(name):
            return _take(view, unit, name)
        case commands.Abandon(id):
            ally = view.units.get(id)
            if not (ally and ally.side == view.side and ally.token and ally.token.command):
                raise RuleError("Not an ally with an action under way")
            if ally.token.started == view.count:
                raise RuleError("Only just declared")
            return AetherfallPlan()
        case EndTurn():
            return AetherfallPlan(counts=book.core.counts.wait, label=WAIT_LABEL)
    label, deed, (counts, after) = _simple_action(view, unit, command)
    return SimpleActionPlan(counts=counts, label=label, after=after, deed=deed)


def _simple_action(
    view: AetherfallView, unit: AetherfallUnit, command: Command
) -> tuple[str, str, timing.TimedAction]:
    book, who, counts = view.book, unit.state, view.book.core.counts
    match command:
        case Draw(index):
            drawing = timing.draw(book, who, index)
            return "Draw", f"draws the {who.loadout.arms[index].name}", drawing
        case Reload():
            return "Reload", "reloads", timing.reload(who)
        case ClearJam():
            return "Clear jam", "clears the jam", timing.clear_jam(book, who)
        case TakeCover():
            return (
                "Take cover",
                "takes cover",
                timing.take_cover(book, who, sheltered(view.terrain, unit.footprint)),
            )
        case GoProne():
            return "Go prone", "goes prone", timing.go_prone(book, who)
        case Stand():
            return "Stand", "stands", timing.stand(book, who)
        case WorkDoor(cell):
            check_door(view, unit, cell)
            return (
                "Door",
                f"{'shuts' if cell in view.terrain.open_doors else 'opens'} a door",
                (counts.door, who),
            )
        case Extract():
            check_way_out(view, unit)
            return "Get out", "gets out", (counts.wait, who)
        case Drag(target):
            _fallen_friend(view, unit, target)
            if unit.dragging is not None or any(each.dragging == target for each in view.units.values()):
                raise RuleError("Already being dragged")
            return "Drag", f"takes hold of {OTHER_UNIT}", (counts.pick_up, who.with_stance(dragging=target))
        case LetGo():
            if unit.dragging is None:
                raise RuleError("Not dragging anyone")
            return "", "lets go", (0, who.with_stance(dragging=None))
        case commands.Defend(against):
            if against is who.stance.guard:
                raise RuleError("Already set")
            return "", f"will defend against {against}", (0, who.with_stance(guard=against))
    raise RuleError("Not an action in this game")


def _fallen_friend(view: AetherfallView, unit: AetherfallUnit, id: int) -> AetherfallUnit:
    body = require_living_target(view, id)
    if body.able or body.side != unit.side:
        raise RuleError("Not a fallen friend")
    if not is_close(view, unit.footprint, body.footprint):
        raise RuleError("Not within reach")
    return body


def _take(view: AetherfallView, unit: AetherfallUnit, name: str) -> SimpleActionPlan:
    book, who = view.book, unit.state
    for index, arm in enumerate(who.loadout.arms):
        if (
            arm.lies_at
            and name_key(arm.name) == name_key(name)
            and is_close(view, unit.footprint, Footprint(*arm.lies_at))
        ):
            counts, after = timing.pick_up(book, who, index)
            return SimpleActionPlan(
                counts=counts, label="Pick up", after=after, deed=f"picks up the {arm.name}"
            )
    for body in view.units.values():
        held = list(body.state.loadout.items)
        item = next((each for each in held if name_key(each) == name_key(name)), None)
        if item and not body.able and is_close(view, unit.footprint, body.footprint):
            held.remove(item)
            return SimpleActionPlan(
                counts=book.core.counts.pick_up,
                label="Pick up",
                after=who.with_loadout(items=(*who.loadout.items, item)),
                deed=f"takes the {item}",
                robbed=structs.replace(body, state=body.state.with_loadout(items=tuple(held))),
            )
    raise RuleError("Nothing of that name is within reach")
