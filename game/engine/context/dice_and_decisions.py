"""This module supplies what a command can't work out for itself: dice rolls, and players' decisions."""

from collections.abc import Iterable, Iterator

from game.engine.components import Identity
from game.engine.decisions import Decision
from game.engine.table_dice import TypedDice
from game.engine.world import World
from rules.dice import Dice, SeededDice


class DecisionNeeded(Exception):
    """This unwinds a command that needs an answer. It is run again from the start once there is one."""

    def __init__(self, decision: Decision) -> None:
        self.decision = decision


class Decisions:
    def __init__(self) -> None:
        self._answers: Iterator[int | None] = iter(())

    def supply(self, answers: Iterable[int | None]) -> None:
        """Set the answers that the command about to run has been given so far."""
        self._answers = iter(answers)

    def ask(self, decision: Decision) -> int | None:
        """Return the next answer, or raise DecisionNeeded if it has yet to be given."""
        for answer in self._answers:
            return answer
        raise DecisionNeeded(decision)


class BattleDice:
    def __init__(self, world: World, decisions: Decisions, seed: int, typing_sides: frozenset[str]) -> None:
        """Seed the dice. The `typing_sides` are asked for each die that they roll in the open."""
        self._world, self._decisions, self._typing_sides = world, decisions, typing_sides
        self.open = SeededDice(seed, "open")
        self.secret = SeededDice(seed, "secret")

    def for_unit(self, id: int) -> Dice:
        """Return the dice for a roll that a unit's side makes for it in the open."""
        side = self._world.get(id, Identity).side
        if side in self._typing_sides:
            return TypedDice(self._decisions.ask, self.open, side, id)
        return self.open
