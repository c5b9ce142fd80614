"""A tile offers a talent, a quirk, a weapon or a piece of gear, and says why it can't be had."""

import re
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.aegis.character_editing.edits import Edit
from game.render.theme import ALLY, DISABLED, DIVIDER_COLOUR, HIGHLIGHT, INK, TEXT
from game.ui.screens.builder.page_context import PageContext, with_refusal
from game.ui.toolkit.buttons import Pressable
from game.ui.toolkit.canvas import Canvas, Handler, Tip
from game.ui.toolkit.layout import Column, Row, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.pictures import Drawing, Icon
from game.ui.toolkit.style import MEDIUM, NOTE, SELECTED_FILL, STRONG, SUBHEADING, TIGHT
from game.ui.toolkit.text import Badge, Paragraph, Text
from rules.aegis.progression.creation import capitalised

TICK_BOX, TICK_BOX_RADIUS = 17, 3
TICK = (3, 9), (5, 7), (7, 10), (13, 3), (15, 5), (7, 14)


class Offer(NamedTuple):
    id: str
    edit: Edit
    name: str
    text: str
    taken: bool
    price: str = ""
    note: str = ""
    """The last line, unless the reason for a refusal takes its place."""
    tip: Tip = ()
    story_only: bool = False
    icon: str = ""
    """An item that can be bought many times has an icon in place of a tick box."""
    on_press: Handler | None = None
    """If given, a press calls this rather than making the edit."""


def offer_tile(context: PageContext, offer: Offer) -> Widget:
    reason = context.draft.why_refused(offer.edit)
    unavailable = bool(reason) and not offer.taken
    colour = DISABLED if unavailable else TEXT
    title = [
        None
        if offer.icon
        else Drawing(partial(_draw_tick_box, offer.taken), width=TICK_BOX, height=TICK_BOX),
        Text(offer.name, STRONG, colour, size=20, grow=1),
        Badge("Story only") if offer.story_only else None,
        Text(offer.price, SUBHEADING, DISABLED if unavailable else HIGHLIGHT, size=18),
    ]
    lacking = context.draft.what_is_lacking(offer.edit) if unavailable else reason
    lines = [Row(title, height=25), Paragraph(offer.text, NOTE, grow=1), _last_line(offer, lacking)]
    icon = Icon(offer.icon, ALLY if offer.taken else colour, 30) if offer.icon else None
    fill, edge = (SELECTED_FILL, ALLY) if offer.taken else (INK, DIVIDER_COLOUR)
    contents = Row([icon, Column(lines, gap=0, grow=1)])
    return Pressable(
        Panel(contents, (MEDIUM, 7, MEDIUM, TIGHT), fill=fill, edge=edge, cut=8),
        offer.on_press or partial(context.on_edit, offer.edit),
        id=offer.id,
        tip=with_refusal(offer.tip or (offer.name, offer.text), reason),
    )


def _last_line(offer: Offer, reason: str) -> Widget | None:
    # Why there can't be one more of an item is left to its tooltip.
    if not reason or (offer.taken and offer.icon):
        return Text(offer.note, NOTE, ALLY) if offer.note else None
    reason = _without_subject(reason, offer.name)
    return Text(f"Must stay: {reason}" if offer.taken else reason, NOTE)


def _without_subject(reason: str, name: str) -> str:
    """Drop the names that a reason opens with, which would leave no room for the cause."""
    return capitalised(re.sub(rf"^(?:.* and .* are|{re.escape(name)}(?: is|(?= needs))) ", "", reason))


def _draw_tick_box(ticked: bool, canvas: Canvas, box: FRect) -> None:
    square = box.x, box.y, box.width, box.height
    if ticked:
        canvas.fill(square, ALLY, radius=TICK_BOX_RADIUS)
        canvas.polygon([(box.x + x, box.y + y) for x, y in TICK], INK)
    else:
        canvas.fill(square, DIVIDER_COLOUR, radius=TICK_BOX_RADIUS, outline=2)
