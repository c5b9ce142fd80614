"""These prompts have no handlers. Call `Hud.decision_prompt` instead."""

import pygame

from game.aegis.decisions import OverclockOffer
from game.engine.decisions import ACCEPT, DECLINE, Decision
from game.engine.display import percent
from game.render.theme import CHOICE, ENEMY, INK, RULE, SECONDARY, TEXT, Typeface
from game.ui.toolkit.canvas import RIGHT, Canvas, text_width
from game.ui.toolkit.input.key_labels import key_name
from rules.aegis.terms import Spike

WIDTH, INSET, BUTTON, WAY = 720, 24, 260, 58


def paint_offer(scale: float, decision: Decision) -> Canvas:
    offer = decision.offer
    assert isinstance(offer, OverclockOffer)
    canvas = Canvas(scale, WIDTH, 168)
    canvas.plate(accent=CHOICE)
    canvas.icon("overclock" if offer.spike is Spike.EXTEND_MERGE else "reroll", INSET, 20, CHOICE)
    canvas.text(decision.prompt, INSET + 44, 45, 26, TEXT, Typeface.HEADING, room=WIDTH - 2 * INSET - 44)
    odds = "" if offer.spike is Spike.EXTEND_MERGE else f"{percent(offer.chance)} to pass this time. "
    end = canvas.text(f"{odds}Bleed would be {offer.bleed}.", INSET, 80, 20, SECONDARY)
    if offer.strain is not None:
        warning = f"Past the limit: {percent(1 - offer.strain)} to be hurt."
        canvas.text(warning, end + 8, 80, 20, ENEMY, Typeface.STRONG, room=WIDTH - INSET - end - 8)
    canvas.button(f"answer:{ACCEPT}", "Overclock", (INSET, 100, BUTTON, 48), pygame.K_y, primary=True)
    canvas.button(f"answer:{DECLINE}", "Let it stand", (INSET + BUTTON + 12, 100, BUTTON, 48), pygame.K_x)
    return canvas


def paint_dilemma(scale: float, decision: Decision) -> Canvas:
    """A row for each way. Enter takes the usual one."""
    dilemma = decision.dilemma
    assert dilemma is not None
    canvas = Canvas(scale, WIDTH, 74 + WAY * len(dilemma.ways))
    canvas.plate(accent=CHOICE)
    canvas.text(decision.prompt, INSET, 43, 26, TEXT, Typeface.HEADING, room=WIDTH - 2 * INSET)
    for index, way in enumerate(dilemma.ways):
        y, usual = 60 + WAY * index, way.choice == dilemma.usual
        box, ink = (INSET, y, WIDTH - 2 * INSET, WAY - 6), INK if usual else TEXT
        canvas.plate(box, fill=CHOICE if usual else INK, edge=CHOICE if usual else RULE, cut=8)
        key = pygame.K_RETURN if usual else pygame.K_1 + index
        canvas.keycap(key_name(key), INSET + 10, y + 16, usual)
        end = canvas.text(way.label, INSET + 64, y + 23, 22, ink, Typeface.HEADING, room=400)
        if way.warning:
            room = min(text_width(scale, way.warning, 18, Typeface.STRONG), WIDTH - INSET - end - 120)
            canvas.fill((end + 12, y + 5, room + 16, 23), ENEMY, 3)
            canvas.text(way.warning, end + 20, y + 23, 18, INK, Typeface.STRONG, room=room)
        canvas.text(way.detail, INSET + 64, y + 44, 17, ink if usual else SECONDARY, room=470)
        canvas.text(way.price, WIDTH - INSET - 14, y + 23, 22, ink, Typeface.HEADING, RIGHT)
        if way.risk:
            risk = f"{percent(way.risk)} backlash"
            canvas.text(risk, WIDTH - INSET - 14, y + 44, 17, ink if usual else SECONDARY, align=RIGHT)
        canvas.hotspot(f"answer:{way.choice}", box, tuple({key, pygame.K_1 + index}))
    return canvas
