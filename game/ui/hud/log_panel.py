"""The dice log."""

import math
from collections.abc import Sequence

import pygame

from game.render.theme import CHOICE, PADDING, SECONDARY, TEXT, Typeface
from game.text.log import LogEntry, Tone
from game.ui.toolkit.canvas import RIGHT, Canvas, wrap
from game.ui.toolkit.input.key_labels import key_name
from game.ui.toolkit.widgets import tab

WIDTH = 336
INNER = WIDTH - 2 * PADDING
BRIEF_ROLLS = 3
FRESH = 2
"""How many of the newest lines the short log shows, dice or no dice."""
HEAD, ROLL_ROW, LINE = 38, 48, 20


def paint_log(scale: float, entries: Sequence[LogEntry], room: float, whole: bool) -> Canvas:
    """The last few rolls; or if `whole`, as much of everything as fits. The newest is at the top."""
    rows: list[tuple[LogEntry, list[str]]] = []
    used: float = HEAD
    for age, entry in enumerate(reversed(entries)):
        lines = (
            []
            if entry.dice
            else wrap(scale, " · ".join(filter(None, (entry.text, entry.detail))), INNER, 16, 3)
        )
        needs = ROLL_ROW if entry.dice else LINE * len(lines) + 8
        lasting = entry.dice or entry.working or entry.major
        if not whole and (entry.minor or not (lasting or age < FRESH)):
            continue
        if used + needs > min(room - 6, math.inf if whole else HEAD + BRIEF_ROLLS * ROLL_ROW):
            break
        rows.append((entry, lines))
        used += needs
    canvas = Canvas(scale, WIDTH, room if whole else used + 6)
    canvas.plate()
    canvas.label("Dice log", PADDING, 26)
    canvas.label("Less" if whole else "More", WIDTH - 48, 26, align=RIGHT)
    canvas.keycap(key_name(pygame.K_l), WIDTH - PADDING, 10, align=RIGHT)
    canvas.hotspot("log", (WIDTH - 92, 6, 82, 28), (pygame.K_l,))
    for id, label, x in (("scroll:-1", "Newer", 108), ("scroll:1", "Older", 172)) if whole else ():
        tab(canvas, id, label, (x, 6, 60, 28))
    y: float = HEAD
    for entry, lines in rows:
        canvas.rule(PADDING, y, INNER)
        if entry.dice:
            _roll(canvas, entry, y)
        canvas.lines(lines, PADDING, y + 20, 16, CHOICE if entry.tone is Tone.NOTICE else SECONDARY)
        y += ROLL_ROW if entry.dice else LINE * len(lines) + 8
    return canvas


def _roll(canvas: Canvas, entry: LogEntry, y: float) -> None:
    for index, face in enumerate(entry.dice):
        canvas.die(face, 30 + 29 * index, y + 24, face == entry.lit and face not in entry.dice[:index])
    canvas.text(entry.text, 82, y + 21, 16, TEXT, Typeface.STRONG, room=168)
    canvas.text(entry.detail, 82, y + 40, 16, SECONDARY, room=174)
    canvas.label(
        entry.verdict, WIDTH - PADDING, y + 21, CHOICE if entry.tone is Tone.SUCCESS else SECONDARY, RIGHT
    )
    canvas.text(entry.score, WIDTH - PADDING, y + 40, 16, SECONDARY, align=RIGHT, room=60)
    if entry.working:
        canvas.hotspot(
            "roll", (PADDING, y, INNER, ROLL_ROW), tip=(entry.text, *entry.working), pressable=False
        )
