"""Questions and menus that stop the battle."""

from typing import NamedTuple

import pygame

from game.ui.canvas import CENTRE, Canvas, capitals, leading, wrap
from game.ui.theme import CHOICE, SECONDARY, TEXT, Face

WIDTH, INSET = 560, 32


class Option(NamedTuple):
    id: str
    label: str
    key: int


class Dialog(NamedTuple):
    title: str
    text: str
    options: tuple[Option, ...]
    """The first is the one that is lit."""
    table: tuple[tuple[str, str], ...] = ()


RESUME = Option("resume", "Resume", pygame.K_ESCAPE)
BACK = Option("resume", "Go back", pygame.K_ESCAPE)
CONTROLS = Dialog(
    "Controls",
    "",
    (RESUME,),
    (
        ("Click", "Move to a cell, or attack an enemy"),
        ("Shift", "Hold to pick the cell behind an enemy"),
        ("1 – 9", "Choose an action; again for its pace, location or grenade"),
        ("M, I, J", "More actions; gear and remedies; a Frame's systems"),
        ("U", "Mount, board, or get out"),
        ("Tab", "Step through the targets"),
        ("Enter", "Attack the chosen target"),
        ("E", "End the turn"),
        ("Z", "Undo"),
        ("Space", "Skip the animation, or the enemy's turn"),
        ("W A S D", "Pan; so do the arrows, and a right drag"),
        ("Wheel", "Zoom; so do + and −"),
        ("N", "Show or hide the minimap; click or drag on it"),
        ("C", "Centre on the active unit"),
        ("Right click", "Pin a unit's card"),
        ("L", "Open the whole dice log"),
        ("F11", "Full screen"),
    ),
)


def pause(seed: int, can_concede: bool) -> Dialog:
    options = [
        RESUME,
        Option("controls", "Controls", pygame.K_F1),
        Option("ask:restart", "Restart", pygame.K_r),
    ]
    options += [Option("ask:concede", "Concede", pygame.K_c)] * can_concede
    return Dialog(
        "Paused",
        f"The dice come from seed {seed}.",
        (*options, Option("ask:quit", "Quit to title", pygame.K_q)),
    )


def confirm(id: str, title: str, text: str) -> Dialog:
    return Dialog(f"{title}?", text, (Option(id, title, pygame.K_RETURN), BACK))


def curtain(player: str) -> Dialog:
    return Dialog(
        player,
        "Pass the keyboard, and look away if this is not your side.",
        (Option("seated", "Show my view", pygame.K_RETURN),),
    )


def paint_dialog(scale: float, dialog: Dialog) -> Canvas:
    inner = WIDTH - 2 * INSET
    lines = wrap(scale, dialog.text, inner, 20)
    buttons_at = 92 + leading(20) * len(lines) + 28 * len(dialog.table) + 8
    canvas = Canvas(scale, WIDTH, buttons_at + 58 * len(dialog.options) + INSET - 10)
    canvas.plate(accent=CHOICE)
    canvas.text(capitals(dialog.title), WIDTH / 2, 62, 40, TEXT, Face.DISPLAY, CENTRE, room=inner)
    for index, line in enumerate(lines):
        canvas.text(line, WIDTH / 2, 98 + leading(20) * index, 20, SECONDARY, align=CENTRE, room=inner)
    for index, (key, meaning) in enumerate(dialog.table):
        canvas.keycap(key, INSET, 86 + 28 * index)
        canvas.text(meaning, INSET + 110, 102 + 28 * index, room=inner - 110)
    for index, option in enumerate(dialog.options):
        canvas.button(
            option.id, option.label, (INSET, buttons_at + 58 * index, inner, 48), option.key, not index
        )
    return canvas
