"""The ways to begin a character or a Frame."""

import pygame

from game.render.theme import ALLY, CHOICE, INK, SECONDARY, TEXT, Typeface
from game.render.title_backdrop import weathered
from game.ui.screens.builder.parts import heading, paragraph
from game.ui.screens.skirmish.unit_cards import card, paint_portrait
from game.ui.toolkit.canvas import Canvas
from rules.aegis.book import Book

WIDTH, INSET = 440, 24
INNER = WIDTH - 2 * INSET
EXAMPLES = {
    "hardcase": "A soldier, quick and hard to stop",
    "cascade": "A RIG pilot, laced and ready",
    "stitch": "A medic who mends machines too",
    "jack": "Fair at nearly everything",
}
MOST_FRAMES = 7


def paint_lobby(scale: float, height: float, book: Book) -> Canvas:
    canvas, title = Canvas(scale, WIDTH, height), Canvas(scale, INNER, 72)
    canvas.plate(accent=CHOICE)
    title.text("CHARACTERS", 0, 60, 72, TEXT, Typeface.DISPLAY, room=INNER, tracking=2)
    canvas.picture(weathered(title.surface), INSET, 16)
    xp = book.career.creation.budget
    welcome = f"Make someone from {xp} XP, or design a Frame. Then field them, or print them."
    paragraph(canvas, welcome, (INSET, 92, INNER, 50), 18)
    canvas.button("new:character", "New character", (INSET, 160, INNER, 56), pygame.K_RETURN, primary=True)
    canvas.button("new:frame", "New Frame", (INSET, 224, INNER, 48), pygame.K_f)
    heading(canvas, "Or start from an example", INSET, 292, INNER)
    y, down = 328.0, min(92, (height - 540) / len(EXAMPLES))
    for unit, gist in EXAMPLES.items():
        box, face = (INSET, y, INNER, down - 6), down - 18
        canvas.plate(box, fill=INK, cut=8)
        paint_portrait(canvas, book, unit, ALLY, (INSET + 6, y + 6, face, face))
        x, room = INSET + face + 20, INNER - face - 30
        canvas.text(book.units[unit].name, x, y + down / 2 - 5, 24, TEXT, Typeface.HEADING, room=room)
        canvas.text(gist, x, y + down / 2 + 18, 17, SECONDARY, room=room)
        canvas.hotspot(f"example:{unit}", box, tip=card(book, unit))
        y += down
    heading(canvas, "Or from a Frame", INSET, y + 10, INNER)
    columns = 4 if height - y > 320 else MOST_FRAMES
    across = (INNER + 4) / columns
    for index, unit in enumerate([each for each in book.costs if book.units[each].platform][:MOST_FRAMES]):
        tile = (
            INSET + across * (index % columns),
            y + 46 + across * (index // columns),
            across - 4,
            across - 4,
        )
        paint_portrait(canvas, book, unit, ALLY, tile)
        canvas.hotspot(f"example:{unit}", tile, tip=card(book, unit))
    canvas.button("back", "Back", (INSET, height - INSET - 44, INNER, 44), pygame.K_ESCAPE)
    return canvas
