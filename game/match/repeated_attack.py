"""A repeated attack plays out the rest of a turn in which there is nothing else to decide."""

from dataclasses import dataclass

from game.engine.commands import ClearJam, Command, EndTurn, Reload, TakeCover, Targeted
from game.engine.view import View
from game.match.attack_choice import weigh


@dataclass(frozen=True)
class RepeatedAttack:
    attack: Targeted
    turn: object

    def next_command(self, view: View) -> Command | None:
        """Attack while the target stands, and then take cover and end the turn.

        Return None if there is a choice to make: another attack, a gun to put right, or a danger to leave.
        """
        if view.turn != self.turn:
            return None
        if _is_threat(view, self.attack.target):
            plan, objection = weigh(view, self.attack)
            if not objection:
                return self.attack
            if plan is None and not (view.objection(Reload()) and view.objection(ClearJam())):
                return None
        if can_attack(view) or view.queries.threats(view):
            return None
        return EndTurn() if view.objection(TakeCover()) else TakeCover()


def can_attack(view: View) -> bool:
    commands = (command for action in view.actions if action.aimed for command in action.commands)
    return any(isinstance(each, Targeted) and _is_threat(view, each.target) for each in commands)


def _is_threat(view: View, id: int) -> bool:
    return id in view.units and view.units[id].side != view.side and view.units[id].threat
