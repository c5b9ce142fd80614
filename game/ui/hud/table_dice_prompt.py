"""Asking for a die that has been rolled on the table."""

import math

import pygame

from game.engine.decisions import Decision
from game.render.theme import CHOICE, SECONDARY, TEXT, Typeface
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.input.key_labels import key_name

WIDTH, INSET, STEP, COLUMNS = 720, 24, 67, 10


def face_of(key: int) -> int | None:
    """0 is a ten, as it is on the die."""
    return (key - pygame.K_0 or 10) if pygame.K_0 <= key <= pygame.K_9 else None


def paint_dice(scale: float, decision: Decision, roller: str, so_far: tuple[int, ...]) -> Canvas:
    """`so_far` are the faces just entered for the same purpose."""
    bottom = 96 + STEP * math.ceil(len(decision.choices) / COLUMNS)
    canvas = Canvas(scale, WIDTH, bottom + 68)
    canvas.plate(accent=CHOICE)
    canvas.text(f"{roller}: {decision.prompt}", INSET, 45, 26, TEXT, Typeface.HEADING, room=WIDTH - 2 * INSET)
    note = (
        f"So far: {', '.join(map(str, so_far[-8:]))}. Now the next die."
        if so_far
        else "Enter one die at a time."
    )
    typed = " Type 0 for a ten." * bool(key_name(pygame.K_0) and len(decision.choices) >= 10)
    canvas.text(note + typed, INSET, 74, 18, SECONDARY)
    for index, face in enumerate(decision.choices):
        x, y = INSET + STEP * (index % COLUMNS), 88 + STEP * (index // COLUMNS)
        canvas.die(face, x + 30, y + 31, size=2)
        canvas.hotspot(f"answer:{face}", (x, y, STEP - 6, STEP - 4))
    half = (WIDTH - 2 * INSET - 12) / 2
    canvas.button("answer:", "Roll it for me", (INSET, bottom, half, 48), pygame.K_RETURN, primary=True)
    tip = "Roll the rest", "The game rolls every die that is left in this action."
    widgets.tab(
        canvas, "roll-rest", tip[0], (INSET + half + 12, bottom, half, 48), tip=tip, keys=(pygame.K_r,)
    )
    return canvas
