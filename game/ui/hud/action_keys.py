"""Each action has the same key whoever's turn it is, in every game that has it."""

from collections.abc import Sequence
from itertools import count
from operator import itemgetter

import pygame

from game.engine.display import Action
from game.ui.toolkit.input.keys import HINT, REASONS

END_TURN, UNDO = "end-turn", "undo"
NUMBERS = {
    "move": 1,
    "fire": 2,
    "burst": 3,
    "full-auto": 4,
    "aim": 5,
    "suppress": 6,
    "throw": 7,
    "cover": 8,
    "reload": 9,
    "spells-harm": 3,
    "spells-aid": 4,
    "spells-weave": 6,
}
LETTERS = {
    "hide": pygame.K_h,
    "search": pygame.K_q,
    "recover": pygame.K_r,
    "prone": pygame.K_p,
    "stand": pygame.K_p,
    "draw": pygame.K_x,
    "treat": pygame.K_t,
    "door": pygame.K_o,
    "extract": pygame.K_g,
    "break-free": pygame.K_b,
    "choose": pygame.K_k,
    UNDO: pygame.K_z,
    "overwatch": pygame.K_v,
    "take": pygame.K_f,
    "drag": pygame.K_y,
    "more": pygame.K_m,
    "frame": pygame.K_j,
    "board": pygame.K_u,
    "dismount": pygame.K_u,
    "overclock": pygame.K_o,
    "gear": pygame.K_i,
    "defend": pygame.K_v,
    "hint": HINT,
    "reasons": REASONS,
    END_TURN: pygame.K_e,
}
"""An entry is for an id, or for the `family` of ids that begin with it."""


def family(action: Action) -> str:
    """Return the first word of an action's id, which "draw-rifle" shares with "draw-knife"."""
    return action.id.partition("-")[0]


def numbered(ids: Sequence[str]) -> list[tuple[int, str]]:
    """Number the large buttons, in order. One with no number of its own takes the first that is free."""
    taken = {NUMBERS.get(id) for id in ids}
    free = (number for number in count(1) if number not in taken)
    return sorted(((NUMBERS.get(id) or next(free), id) for id in ids), key=itemgetter(0))


def number_key(number: int) -> int | None:
    return pygame.K_0 + number if number <= 9 else None


def letter_keys(actions: Sequence[Action]) -> dict[str, int]:
    """Return each action's key, by its id. A shared letter goes to the first action that can be taken."""
    owners = {LETTERS[UNDO]: UNDO}
    for action in sorted(actions, key=lambda action: action.reason is not None):
        if key := LETTERS.get(action.id) or LETTERS.get(family(action)):
            owners.setdefault(key, action.id)
    return {id: key for key, id in owners.items()}
