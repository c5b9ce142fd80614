"""These functions say why a key or a button does nothing."""

import pygame

from game.engine.view import View
from game.ui.shared.match_runner import MatchRunner
from game.ui.toolkit.input.key_bindings import ARROWS, CARD, HINT, NEXT, PREVIOUS, REASONS, SAVE, TIP

NO_TARGET = "There is no target in sight"
NO_SUCH_ACTION = {
    **{pygame.K_0 + number: "{name} has no action on that key" for number in range(1, 10)},
    pygame.K_7: "{name} has nothing to throw",
    pygame.K_9: "{name} has nothing to reload",
    pygame.K_SEMICOLON: "{name} can't hold now",
    pygame.K_BACKSLASH: "{name} can't keep firing now",
    pygame.K_SLASH: "{name} has no squad to move with",
    pygame.K_TAB: NO_TARGET,
    pygame.K_i: "{name} has no gear to use",
    pygame.K_j: "{name} is not in a Frame",
    pygame.K_u: "There is no empty seat near {name}",
    pygame.K_o: "There is no door beside {name}",
    pygame.K_v: "{name} lacks the Overwatch talent",
    pygame.K_f: "There is nothing within reach to take",
    pygame.K_y: "There is nobody beside {name} to drag",
    pygame.K_h: "{name} can't hide",
    pygame.K_q: "{name} can't search",
    pygame.K_r: "{name} has no Sprint Charges to recover",
    pygame.K_p: "{name} can't go prone",
    pygame.K_x: "{name} has no other weapon to draw",
    pygame.K_k: "{name} can't choose where a hit lands",
    pygame.K_t: "{name} can treat no Critical or Dying friend. Dressings are under Gear",
    pygame.K_b: "Nothing is holding {name}",
    pygame.K_g: "No objective asks {name} to leave the field",
}
"""What to say of an action's key when the actor has no such action."""
ORDER_KEYS = {*NO_SUCH_ACTION, *ARROWS, PREVIOUS, NEXT, HINT, pygame.K_e, pygame.K_z, pygame.K_m}


def why_no_orders(runner: MatchRunner) -> str:
    """Return why the screen is not taking orders."""
    match, view = runner.match, runner.waiting_on_person
    if match.overseen:
        return "The organiser has the table"
    if view and view.deploying:
        return "The battle has not begun: place your units first"
    if view and view.decision:
        return "Answer the question first"
    return "Wait for this to play out, or skip ahead"


def why_key_does_nothing(key: int, runner: MatchRunner, shown: View, locked: bool) -> str | None:
    """Return why a key that no button or order has taken does nothing, or None if it does something."""
    view = runner.taking_orders
    if key == pygame.K_SPACE and runner.waiting_on_person:
        return "There is nothing to skip: the game is waiting for you"
    if key == pygame.K_c and shown.active is None:
        return "Nobody in sight is acting"
    if key == CARD:
        return "There is no more of the card to show"
    if key == TIP:
        return "There is no tip to put away"
    if key == REASONS and (shown.deploying or runner.match.overseen):
        return why_no_orders(runner)
    if key == SAVE and locked:
        return "Battles at this table can't be saved"
    if view is None:
        return why_no_orders(runner) if key in ORDER_KEYS else None
    return NO_SUCH_ACTION[key].format(name=view.actor.name) if key in NO_SUCH_ACTION else None
