"""Each action has the same key whoever's turn it is, in every game that has it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count

import pygame

from game.engine.card_and_action_types import Action, ActionGroup
from game.ui.toolkit.input.key_bindings import HINT, REASONS

END_TURN, UNDO = "end-turn", "undo"


@dataclass(frozen=True, eq=False)
class ActionKeys:
    numbers: Mapping[str, int]
    """The number of a large button or a row of attacks, by the id of its action or its `group`."""
    letters: Mapping[str, int]
    """The key of any other button, by its action's `family`, or its id if it has none."""

    def extended(self, numbers: Mapping[str, int], letters: Mapping[str, int]) -> "ActionKeys":
        """Return these keys together with those of one game's own actions."""
        return ActionKeys({**self.numbers, **numbers}, {**self.letters, **letters})

    def numbered(self, actions: Sequence[Action]) -> list[tuple[int, str]]:
        """Number the large buttons and the attacks. One with no number of its own takes the first free.

        An attack is not lent the number of a throw or any later one, as that key would then be a trap.
        """
        prominent = (each for each in actions if each.menu_group in (ActionGroup.MAIN, ActionGroup.ATTACK))
        groups = {each.group or each.id: each.menu_group for each in prominent if each.id != END_TURN}
        taken, numbered = {self.numbers.get(id) for id in groups}, []
        for id, group in groups.items():
            number = self.numbers.get(id) or next(each for each in count(1) if each not in taken)
            if group is ActionGroup.MAIN or number < self.numbers["throw"]:
                taken.add(number)
                numbered.append((number, id))
        return sorted(numbered)

    def number_keys(self, actions: Sequence[Action]) -> dict[str, int]:
        return {id: pygame.K_0 + number for number, id in self.numbered(actions) if number <= 9}

    def letter_keys(self, actions: Sequence[Action]) -> dict[str, int]:
        """Return each action's key, by its id. A shared letter goes to the first action that can be taken."""
        owners = {self.letters[UNDO]: UNDO}
        for action in sorted(actions, key=lambda action: action.reason is not None):
            if key := self.letters.get(action.family or action.id):
                owners.setdefault(key, action.id)
        return {id: key for key, id in owners.items()}


COMMON_KEYS = ActionKeys(
    numbers={"move": 1, "fire": 2, "aim": 5, "throw": 7, "cover": 8, "reload": 9},
    letters={
        "prone": pygame.K_p,
        "stand": pygame.K_p,
        "draw": pygame.K_x,
        "treat": pygame.K_t,
        "door": pygame.K_o,
        "extract": pygame.K_g,
        "take": pygame.K_f,
        "drag": pygame.K_y,
        "keep-firing": pygame.K_BACKSLASH,
        "hold": pygame.K_SEMICOLON,
        "squad": pygame.K_SLASH,
        "more": pygame.K_m,
        "frame": pygame.K_j,
        "gear": pygame.K_i,
        "hint": HINT,
        "reasons": REASONS,
        UNDO: pygame.K_z,
        END_TURN: pygame.K_e,
    },
)
"""These are the keys of the bar's own buttons, and of the actions that any game may have."""
