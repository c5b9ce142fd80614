"""A Frame has a page of weapons and a page of quirks."""

from collections.abc import Sequence
from functools import partial

from game.aegis.character_editing.edits import ToggleFrameWeapon, ToggleQuirk
from game.text.aegis.glossary import quirk_text
from game.text.aegis.phrases import phrase_text
from game.ui.aegis.gear_summary import gear_summary, gear_tips
from game.ui.screens.builder.offer_tile import Offer, offer_tile
from game.ui.screens.builder.page_context import PageContext
from game.ui.toolkit.layout import Size, Widget
from game.ui.toolkit.lists import PagedGrid
from game.ui.toolkit.style import MUTED
from game.ui.toolkit.text import Text
from rules.aegis.book import Book, Gear
from rules.aegis.mustering.assembly import MAX_WEAPONS
from rules.aegis.schema.tables import Weapon
from rules.aegis.terms import Quirk

FIST = "RIG Fist"
SMALLEST_WEAPON_TILE, SMALLEST_QUIRK_TILE = (350, 170), (350, 100)


def weapons_page(context: PageContext) -> Widget:
    book, fitted = context.draft.book, context.draft.sheet.gear
    mountable = [each.name for each in book.weapons.values() if each.mount and each.name != FIST]
    items = [book.gear[name] for name in dict.fromkeys([*mountable, *fitted])]
    offers = [_weapon_offer(book, item, item.name in fitted) for item in items]
    note = f"Fit up to {MAX_WEAPONS}. Every Frame has its fists besides."
    return _page(context, note, offers, SMALLEST_WEAPON_TILE)


def _weapon_offer(book: Book, item: Gear, fitted: bool) -> Offer:
    tip = gear_tips(book)[item.name]
    return Offer(
        f"weapon:{item.name}",
        ToggleFrameWeapon(item.name),
        item.name,
        tip[1].removeprefix(phrase_text(book, "weapon", ["gun"])).strip(),
        fitted,
        price=item.mount.label if isinstance(item, Weapon) and item.mount else "",
        note=gear_summary(book, item),
        tip=tip,
    )


def quirks_page(context: PageContext) -> Widget:
    book, taken = context.draft.book, context.draft.sheet.quirks
    offers = [
        Offer(f"quirk:{quirk}", ToggleQuirk(quirk), quirk.label, quirk_text(book, quirk), quirk in taken)
        for quirk in Quirk
    ]
    return _page(context, f"Choose 1 to {book.machinery.frames.most_quirks}.", offers, SMALLEST_QUIRK_TILE)


def _page(context: PageContext, note: str, offers: Sequence[Offer], smallest_tile: Size) -> Widget:
    tile, header = partial(offer_tile, context), Text(note, MUTED, size=20)
    return PagedGrid(offers, tile, smallest_tile, context.position.page, context.show_page, header=header)
