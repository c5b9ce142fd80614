"""The builder's main panel: its tabs, the open page, and a line on what has just happened."""

from collections.abc import Callable
from typing import NamedTuple

import pygame
from pygame import FRect

from game.render.theme import ALLY, CHOICE, ENEMY, INK, PANEL, RULE, SECONDARY, TEXT, Typeface, shade
from game.ui.screens.builder import (
    frame_chassis_page,
    frame_weapons_page,
    gear_page,
    profile_page,
    skills_page,
    talents_page,
)
from game.ui.screens.builder.draft import BuilderPosition, SheetDraft
from game.ui.screens.builder.parts import BAR, BARRED, PAGER, grid, paragraph
from game.ui.toolkit.canvas import CENTRE, RIGHT, Canvas, capitals, wrap
from game.ui.toolkit.input.key_labels import key_name

INSET, TABS, TAB, FOOT = 20, 58, 176, 52
FAULTS = "faults"
OPAQUE = shade(PANEL, INK, 0.1)
"""The backdrop would show through the usual panel, behind small print."""


class Page(NamedTuple):
    title: str
    paint: Callable[[Canvas, FRect, SheetDraft, BuilderPosition], None]
    advice: str


class Notice(NamedTuple):
    text: str = ""
    bad: bool = False


def _faults(canvas: Canvas, area: FRect, draft: SheetDraft, place: BuilderPosition) -> None:
    canvas.text("It can be saved as it is. Each goes as you mend it.", area.x, area.y + 24, 20, SECONDARY)
    below = FRect(area.x, area.y + BAR, area.width, area.height - BAR)
    pager = area.right - PAGER, area.y, PAGER, BAR
    for fault, box in grid(canvas, draft.faults, place.page, below, (500, 64), pager):
        x, y, width, height = box
        canvas.plate(box, fill=INK, edge=ENEMY, cut=8)
        canvas.icon("warning", x + 14, y + height / 2 - 14, ENEMY, 28)
        rise = 24 if len(wrap(canvas.scale, fault, width - 70)) > 1 else 12
        paragraph(canvas, fault, (x + 56, y + height / 2 - rise, width - 70, 48), 18, TEXT)
        canvas.hotspot("fault", box, tip=("Broken rule", fault), pressable=False)


CHARACTER = {
    "profile": Page(
        "Profile", profile_page.paint, "Attributes cost the most, so settle them first. Unspent XP is kept."
    ),
    "skills": Page(
        "Skills", skills_page.paint, "A rank adds to the dice. Each costs more than the one before."
    ),
    "talents": Page(
        "Talents", talents_page.paint, "Press one to take it or give it up. Negatives give XP back."
    ),
    "gear": Page(
        "Gear", gear_page.paint, "A pack eases the weight of what is in it, which then costs AP to reach."
    ),
}
FRAME = {
    "chassis": Page(
        "Chassis", frame_chassis_page.paint, "A Frame costs no XP. Its tier sets the range of each figure."
    ),
    "weapons": Page("Weapons", frame_weapons_page.paint_weapons, "Press one to fit it or take it off."),
    "quirks": Page("Quirks", frame_weapons_page.paint_quirks, "Press one to take it or give it up."),
}
BROKEN = Page("Broken rules", _faults, "No change is allowed that would make one of these worse.")


def pages_of(draft: SheetDraft) -> dict[str, Page]:
    return (FRAME if draft.sheet.platform else CHARACTER) | ({FAULTS: BROKEN} if draft.faults else {})


def paint_desk(
    scale: float, width: float, height: float, draft: SheetDraft, place: BuilderPosition, notice: Notice
) -> Canvas:
    canvas, pages = Canvas(scale, width, height, draft.book), pages_of(draft)
    canvas.plate(fill=OPAQUE)
    canvas.rule(INSET, TABS, width - 2 * INSET)
    x: float = INSET
    for id, page in pages.items():
        lit, across = id == place.tab, TAB + 60 * (id == FAULTS)
        title = page.title + f" · {len(draft.faults)}" * (id == FAULTS)
        box = x, 12, across - 6, TABS - 12
        canvas.plate(box, fill=CHOICE if lit else INK, edge=CHOICE if lit else RULE, cut=8)
        colour = INK if lit else ENEMY if id == FAULTS else TEXT
        canvas.text(
            capitals(title),
            x + box[2] / 2,
            44,
            26,
            colour,
            Typeface.DISPLAY,
            CENTRE,
            room=across - 24,
            tracking=1,
        )
        canvas.hotspot(f"tab:{id}", box)
        x += across
    if key := key_name(pygame.K_TAB):
        canvas.keycap(key, width - INSET - 70, 25, align=RIGHT)
        canvas.text("Next tab", width - INSET, 41, 16, SECONDARY, align=RIGHT)
    page = pages[place.tab]
    page.paint(canvas, FRect(INSET, TABS + 14, width - 2 * INSET, height - TABS - FOOT - 24), draft, place)
    _foot(canvas, notice, page.advice)
    return canvas


def _foot(canvas: Canvas, notice: Notice, advice: str) -> None:
    top, room = canvas.height - FOOT, canvas.width - 2 * INSET - 36
    colour = BARRED if notice.bad else ALLY if notice.text else SECONDARY
    canvas.rule(INSET, top, canvas.width - 2 * INSET)
    canvas.icon("warning" if notice.bad else "hint", INSET, top + 13, colour, 26)
    text = notice.text or advice
    size, drop = (16, 4) if len(wrap(canvas.scale, text, room)) > 1 else (18, 14)
    paragraph(canvas, text, (INSET + 36, top + drop, room, FOOT - 8), size, colour)
