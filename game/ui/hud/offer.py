"""The question that stops a battle when an Overclock could turn a failure."""

import pygame

from game.battle.commands import ACCEPT, DECLINE, Decision
from game.ui.canvas import Canvas
from game.ui.theme import CHOICE, ENEMY, SECONDARY, TEXT, Face, percent
from rules.aegis.terms import Spike

WIDTH, INSET, BUTTON = 720, 24, 260


def paint_offer(scale: float, decision: Decision) -> Canvas:
    offer = decision.offer
    assert offer is not None
    canvas = Canvas(scale, WIDTH, 168)
    canvas.plate(accent=CHOICE)
    canvas.icon("overclock" if offer.spike is Spike.EXTEND_MERGE else "reroll", INSET, 20, CHOICE)
    canvas.text(decision.prompt, INSET + 44, 45, 26, TEXT, Face.HEADING, room=WIDTH - 2 * INSET - 44)
    odds = "" if offer.spike is Spike.EXTEND_MERGE else f"{percent(offer.chance)} to pass this time. "
    end = canvas.text(f"{odds}Bleed would be {offer.bleed}.", INSET, 80, 20, SECONDARY)
    if offer.strain is not None:
        warning = f"Past the limit: {percent(1 - offer.strain)} to be hurt."
        canvas.text(warning, end + 8, 80, 20, ENEMY, Face.STRONG, room=WIDTH - INSET - end - 8)
    canvas.button(f"answer:{ACCEPT}", "Overclock", (INSET, 100, BUTTON, 48), pygame.K_y, primary=True)
    canvas.button(f"answer:{DECLINE}", "Let it stand", (INSET + BUTTON + 12, 100, BUTTON, 48), pygame.K_x)
    return canvas
