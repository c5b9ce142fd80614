"""A selection is the action, pace, aim and target that the player has chosen for one unit's turn."""

from game.engine.card_and_action_types import Action, ActionGroup
from game.engine.commands import Pointed
from game.engine.unit import Unit
from game.engine.view import View
from game.match.attack_choice import (
    AttackChoice,
    attacks_to_try,
    choice_of,
    is_repeatable,
    takes_aim,
)
from rules.terms import Pace

MOVE, ATTACK = "move", "attack"


class Selection:
    def __init__(self, last_attack: AttackChoice | None = None) -> None:
        self.selected = MOVE
        self.pace: Pace | None = None
        self.last_attack = last_attack
        """What the unit last chose to attack with, which a click on an enemy uses while none is selected."""
        self.aim = last_attack.aim if last_attack else None
        """The part of an enemy that an aimed attack is for."""
        self.target: int | None = None
        self.pointed_at: int | None = None
        """The enemy that the pointer was last on. Its odds stay up, so that the pointer can reach them."""
        self.menu_group: ActionGroup | None = None
        """The group of actions that is open above the bar."""

    @property
    def focused(self) -> int | None:
        return self.target or self.pointed_at

    def point_at(self, enemy: int) -> None:
        self.pointed_at, self.target = enemy, self.target if self.target == enemy else None

    def select(self, view: View, action: Action) -> None:
        """Select an action. Selecting it again steps through its paces, or its locations."""
        self._keep_aim_legal(view)
        again, self.selected = self.selected == action.id, action.id
        if action.id == MOVE and self.target:
            again, self.pointed_at, self.target = False, self.target, None
        if action.pace:
            self.selected, self.pace = MOVE, None if self.pace is action.pace else action.pace
        elif self.pace not in (paces := [None, *view.paces]):
            self.pace = None
        elif again and action.id == MOVE:
            self.pace = paces[(paces.index(self.pace) + 1) % len(paces)]
        elif again and self.aiming(view):
            locations = view.aimable
            self.aim = locations[(locations.index(self.aim) + 1) % len(locations)]
        self._remember(action)
        self._retarget(view)

    def choose_attack(self, action: Action, aim: str | None) -> None:
        """Make a row of the table of attacks the one that a click on an enemy uses."""
        self.selected, self.aim = MOVE, aim or self.aim
        self._remember(action)

    def remember_selection(self, view: View) -> None:
        for action in view.actions:
            if action.id == self.selected:
                self._remember(action)

    def _remember(self, action: Action) -> None:
        if is_repeatable(action):
            self.last_attack = choice_of(action, self.aim)

    def attacks(self, view: View) -> list[Action]:
        """Return the attacks that a click on an enemy tries in turn, which is only one if it is selected."""
        selected = [action for action in view.actions if action.id == self.selected and action.aimed]
        return selected or attacks_to_try(view, self.last_attack)

    def select_from(self, view: View, group: str) -> Action:
        """Select and return the next of a group's actions that can be taken, or else return its first."""
        self._keep_aim_legal(view)
        members = [action for action in view.actions if action.group == group]
        ids = [action.id for action in members]
        start = ids.index(self.selected) + 1 if self.selected in ids else 0
        chosen = next(
            (action for action in members[start:] + members[:start] if not action.reason), members[0]
        )
        self.selected = self.selected if chosen.reason else chosen.id
        if not chosen.reason:
            self._remember(chosen)
        self._retarget(view)
        return chosen

    def targets(self, view: View) -> list[Unit]:
        """Return the units that the selected action can be aimed at."""
        ids = next((action.targets for action in view.actions if action.id == self.selected), None)
        return view.enemies if ids is None else [view.units[id] for id in ids]

    def _retarget(self, view: View) -> None:
        """Drop a target that the action can't have, and aim at the actor one that can have no other."""
        ids = [each.id for each in self.targets(view)]
        self.target = view.active if ids == [view.active] else self.target if self.target in ids else None

    def _keep_aim_legal(self, view: View) -> None:
        if self.aim not in (locations := view.aimable):
            self.aim = locations[0] if locations else None

    def pointing(self, view: View) -> Pointed | None:
        """Return the selected action's command, if it is one that is aimed at a cell."""
        return next((action.pointed for action in view.actions if action.id == self.selected), None)

    def drop_stale_selection(self, view: View) -> None:
        """Deselect whatever the last command has ruled out."""
        if all(action.id != self.selected or action.reason for action in view.actions):
            self.selected = MOVE
        if self.pace not in view.paces:
            self.pace = None
        self._keep_aim_legal(view)
        ids = [each.id for each in self.targets(view)]
        self.target, self.pointed_at = (id if id in ids else None for id in (self.target, self.pointed_at))

    def aiming(self, view: View) -> bool:
        """Return whether the selected attack is aimed at one part of its target."""
        return any(takes_aim(action) for action in view.actions if action.id == self.selected)
