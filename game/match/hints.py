"""A hint is what a veteran would do in a player's place. This module finds one and puts it in words."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from game.engine.bots.bot import Bot
from game.engine.bots.reasoning import Reasoning
from game.engine.commands import Attack, Command, EndTurn, Move, Pointed, Targeted
from game.engine.match_config import Difficulty
from game.engine.plans import Route
from game.engine.scenario import Controller
from game.engine.view import View
from game.grid.cells import Cell
from game.match.attack_choice import action_for
from game.match.click_planner import Planner
from game.match.selection import MOVE
from game.rulesets import make_bot
from rules.terms import FireMode

CommandDescriber = Callable[[Any, Command], str | None]
"""It takes a game's own view, and words a command that only that game has. None leaves it to its label."""


class Hint(NamedTuple):
    view: View
    steps: tuple[Command, ...]
    reasoning: Reasoning | None


class HintFinder:
    """It sees only the view that it is shown, and remembers only what it has been shown."""

    def __init__(self, difficulty: Difficulty = Difficulty.NORMAL) -> None:
        self._difficulty = difficulty
        self._bots: dict[str | None, Bot] = {}

    def find(self, view: View) -> Hint:
        bot = self._bots.setdefault(view.side, make_bot(Controller.VETERAN, "hint", 0, self._difficulty))
        first = bot.decide(view)
        planned = bot.reasoning.options[0].steps if bot.reasoning else ()
        rest = planned[planned.index(first) + 1 :] if first in planned else ()
        return Hint(view, (first, *rest), bot.reasoning)


def select_command(planner: Planner, view: View, command: Command) -> Cell | None:
    """Select a command as a player would, so that its preview shows. Return the cell for the cursor."""
    action = action_for(view, command)
    planner.selected, planner.pace, planner.target = MOVE, None, None
    if isinstance(command, Move):
        planner.pace = command.pace
        return footprint_middle(view, command.to)
    if action and isinstance(command, Pointed):
        planner.selected = action.id
        return command.at
    if action and action.aimed and isinstance(command, Targeted):
        planner.selected, planner.target = action.id, command.target
        planner.aim = (command.aim if isinstance(command, Attack) else None) or planner.aim
    return None


def footprint_middle(view: View, cell: Cell) -> Cell:
    """Return the middle cell of the actor's footprint, if it stood on a cell."""
    half = (view.actor.footprint.size - 1) // 2
    return cell[0] + half, cell[1] + half


def in_words(view: View, steps: Iterable[Command], describe_own: CommandDescriber) -> list[str]:
    return list(_describe_steps(view, steps, describe_own)) or ["Stay here"]


def _describe_steps(view: View, steps: Iterable[Command], describe_own: CommandDescriber) -> Iterator[str]:
    here = view.actor.footprint.cell
    for step in steps:
        if isinstance(step, Move):
            known = here == view.actor.footprint.cell and not view.objection(step)
            plan = view.preview(step) if known else None
            metres = plan.metres if isinstance(plan, Route) else math.dist(here, step.to)
            yield f"{step.pace.label if step.pace else 'Move'} {metres:.0f} m"
            here = step.to
        elif isinstance(step, Attack):
            yield describe_own(view, step) or _describe_attack(view, step)
        elif isinstance(step, EndTurn):
            yield "End the turn" if view.queries.plan(view, step).final else "Wait"
        else:
            yield describe_own(view, step) or command_label(view, step)


def _describe_attack(view: View, attack: Attack) -> str:
    name = view.units[attack.target].name
    if not attack.thrown and view.actor.strikes_with(attack.weapon):
        return f"Strike {name}"
    if attack.aim:
        return describe_aim(name, attack.aim.label)
    how = "Snap Shot" if attack.snap else "Fire" if attack.mode == FireMode.SINGLE else attack.mode.label
    return f"{how} at {name}"


def describe_aim(target: str, place: str) -> str:
    return f"Aim at {target}'s {place.lower()}"


def command_label(view: View, command: Command) -> str:
    """Return the label of a command's action, or its class's name for a later step that has none yet."""
    if action := action_for(view, command):
        return action.label
    return "".join(f" {each}" if each.isupper() else each for each in type(command).__name__).strip()
