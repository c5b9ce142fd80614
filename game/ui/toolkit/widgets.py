"""The parts that menus are made of."""

import math
from collections.abc import Mapping

import pygame

from game.render.theme import CHOICE, DISABLED, INK, RULE, SECONDARY, TEXT, Typeface
from game.ui.toolkit.canvas import CENTRE, Box, Canvas, capitals

INSET = 32
ROW = 42
HEAD = 92
"""Where a sheet's contents start."""
LABEL = 164


def sheet(scale: float, title: str, width: float, height: float, leave: str = "Back") -> Canvas:
    """A popup's panel, with its heading and the button, `back`, that closes it."""
    canvas = Canvas(scale, width, height)
    canvas.plate(accent=CHOICE)
    canvas.text(capitals(title), INSET, 62, 40, TEXT, Typeface.DISPLAY, room=width - 2 * INSET - 180)
    canvas.button("back", leave, (width - INSET - 164, 24, 164, 48), pygame.K_ESCAPE)
    return canvas


def tab(
    canvas: Canvas,
    id: str,
    label: str,
    box: Box,
    lit: bool = False,
    tip: tuple[str, ...] = (),
    keys: tuple[int, ...] = (),
    live: bool = True,
) -> None:
    """A small button."""
    x, y, width, height = box
    canvas.plate(box, fill=TEXT if lit else INK, edge=TEXT if lit else RULE, cut=6)
    colour = INK if lit else TEXT if live else DISABLED
    canvas.text(
        label, x + width / 2, y + height / 2 + 6, 18, colour, Typeface.STRONG, CENTRE, room=width - 10
    )
    canvas.hotspot(id, box, keys, tip)


def choices(
    canvas: Canvas, id: str, label: str, options: Mapping[str, tuple[str, str]], chosen: str, box: Box
) -> None:
    """A row of which one is lit. Each option has a name and a meaning, and presses as `id:value`."""
    x, y, width, _ = box
    if label:
        canvas.text(label, x, y + 24, 20, SECONDARY, Typeface.HEADING, room=LABEL - 12)
        x, width = x + LABEL, width - LABEL
    step = (width + 4) / len(options)
    for column, (value, (name, meaning)) in enumerate(options.items()):
        tip = (name, meaning) if meaning else ()
        tab(canvas, f"{id}:{value}", name, (x + step * column, y, step - 4, ROW - 8), value == chosen, tip)


def stepper(canvas: Canvas, id: str, label: str, value: str, box: Box, share: float | None = None) -> None:
    """A value between two buttons, which press as `id:-1` and `id:1`. With a `share`, a bar shows it too."""
    x, y, width, _ = box
    if label:
        canvas.text(label, x, y + 24, 20, SECONDARY, Typeface.HEADING, room=LABEL - 12)
        x, width = x + LABEL, width - LABEL
    tab(canvas, f"{id}:-1", "−", (x, y, 48, ROW - 8))
    tab(canvas, f"{id}:1", "+", (x + width - 48, y, 48, ROW - 8))
    if share is not None:
        canvas.fill((x + 56, y + 29, width - 112, 4), RULE)
        canvas.fill((x + 56, y + 29, (width - 112) * share, 4), CHOICE)
    canvas.text(value, x + width / 2, y + 23, 18, TEXT, Typeface.STRONG, CENTRE, room=width - 112)


def pages(count: int, each: int) -> int:
    return max(1, math.ceil(count / each))


def pager(canvas: Canvas, page: int, count: int, box: Box, id: str = "page") -> None:
    """Nothing, for a single page. Its buttons press as `id:N`, and go round. The page keys are for `page`."""
    x, y, width, _ = box
    if count > 1:
        for way, label, left, key in (
            (-1, "Previous", x, pygame.K_PAGEUP),
            (1, "Next", x + width - 104, pygame.K_PAGEDOWN),
        ):
            keys = (key,) * (id == "page")
            tab(canvas, f"{id}:{(page + way) % count}", label, (left, y, 104, ROW - 8), keys=keys)
        canvas.text(f"{page + 1} of {count}", x + width / 2, y + 23, 18, SECONDARY, align=CENTRE)
