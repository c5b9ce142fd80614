"""A Frame's pages of weapons and quirks."""

from collections.abc import Sequence

from pygame import FRect

from game.render.theme import SECONDARY
from game.text.glossary import quirk_text
from game.text.reference.phrases import say
from game.ui.screens.builder import gear_row
from game.ui.screens.builder.draft import BuilderPosition, SheetDraft
from game.ui.screens.builder.parts import BAR, PAGER, Offer, grid, tile
from game.ui.toolkit.canvas import Canvas
from rules.aegis.machines.assembly import MAX_WEAPONS
from rules.aegis.schema.tables import Weapon
from rules.aegis.terms import Quirk

FIST = "RIG Fist"


def paint_weapons(canvas: Canvas, area: FRect, draft: SheetDraft, place: BuilderPosition) -> None:
    book, held = draft.book, draft.sheet.gear
    fitting = [each.name for each in book.weapons.values() if each.mount and each.name != FIST]
    offers = []
    for item in (book.gear[name] for name in dict.fromkeys([*fitting, *held])):
        tip, figures = gear_row.tips(book)[item.name], gear_row.figures(book, item)
        mount = item.mount.label if isinstance(item, Weapon) and item.mount else ""
        text = tip[1].removeprefix(say(book, "weapon", ["gun"])).strip()
        offers.append(Offer(f"weapon:{item.name}", item.name, mount, text, item.name in held, figures, tip))
    _page(
        canvas,
        area,
        draft,
        place,
        f"Fit up to {MAX_WEAPONS}. Every Frame has its fists besides.",
        offers,
        170,
    )


def paint_quirks(canvas: Canvas, area: FRect, draft: SheetDraft, place: BuilderPosition) -> None:
    book, held = draft.book, draft.sheet.quirks
    offers = [Offer(f"quirk:{each}", each.label, "", quirk_text(book, each), each in held) for each in Quirk]
    _page(canvas, area, draft, place, f"Choose 1 to {book.machinery.frames.most_quirks}.", offers, 100)


def _page(
    canvas: Canvas,
    area: FRect,
    draft: SheetDraft,
    place: BuilderPosition,
    note: str,
    offers: Sequence[Offer],
    height: float,
) -> None:
    canvas.text(note, area.x, area.y + 24, 20, SECONDARY)
    below = FRect(area.x, area.y + BAR, area.width, area.height - BAR)
    pager = area.right - PAGER, area.y, PAGER, BAR
    for offer, box in grid(canvas, offers, place.page, below, (350, height), pager):
        tile(canvas, draft, offer, box)
