"""A command can be taken back only if it rolled no die and showed its side nothing new."""

from game.engine.commands import Command, Move
from game.engine.context import BattleContext, BattleState
from game.engine.events import (
    Announced,
    Appeared,
    CloudCleared,
    CloudFormed,
    DoorWorked,
    Event,
    Extracted,
    GroundNoticed,
    Noticed,
    Progressed,
    TurnBegan,
)


def can_undo(context: BattleContext, command: Command, before: BattleState, seen: list[Event]) -> bool:
    """Return whether the command just played may be undone. `seen` is what its side perceived of it."""
    dice = context.dice
    if (
        (dice.open.rolled, dice.secret.rolled) != (before.open_rolls, before.secret_rolls)
        or context.field.outcome
        or any(isinstance(event, TurnBegan) for event in context.log.events)
        or not command.UNDOABLE
    ):
        return False
    halted = isinstance(command, Move) and context.units.actor.footprint.cell != command.to
    discoveries = Noticed | GroundNoticed | CloudFormed | CloudCleared
    if halted or (isinstance(command, Move) and any(isinstance(event, discoveries) for event in seen)):
        return False
    return not any(
        isinstance(event, Appeared | DoorWorked | Progressed | Extracted | Announced) for event in seen
    )
