"""The page of gear shows what can be bought, beside what is carried."""

from functools import partial

from game.aegis.character_editing.edits import Buy
from game.ui.aegis.gear_summary import GEAR_ICONS, gear_icon, gear_summary, gear_tips
from game.ui.screens.builder.carried_gear import carried_gear
from game.ui.screens.builder.offer_tile import Offer, offer_tile
from game.ui.screens.builder.page_context import PageContext
from game.ui.toolkit.choices_and_sliders import Choices, Option
from game.ui.toolkit.layout import Column, Responsive, Row, Widget
from game.ui.toolkit.lists import PagedGrid
from game.ui.toolkit.style import NOTE, WIDE
from game.ui.toolkit.text import Text
from rules.aegis.book import Gear
from rules.aegis.progression.creation import gear_xp
from rules.aegis.schema.tables import Equipment

CARRIED_WIDTH = 400
SMALLEST_TILE = 320, 80


def gear_page(context: PageContext) -> Widget:
    book, position = context.draft.book, context.position
    tiers = [
        Option(tier.value, f"{tier.label} · {xp} XP") for tier, xp in book.career.creation.prices.items()
    ]
    chosen = position.group or tiers[0].value
    items = [item for item in dict.fromkeys(book.gear.values()) if item.tier == chosen]
    items.sort(key=lambda item: GEAR_ICONS.index(gear_icon(item)))
    tile, hint = partial(_gear_tile, context), Text("Press an item to buy one.", NOTE)
    grid = PagedGrid(items, tile, SMALLEST_TILE, position.page, context.show_page, footer=hint, grow=1)
    for_sale = Column([Choices(tiers, chosen, context.show_group, "group"), grid], grow=1)
    carried = Responsive(lambda _, height: carried_gear(context, height), width=CARRIED_WIDTH)
    return Row([for_sale, carried], gap=WIDE)


def _gear_tile(context: PageContext, item: Gear) -> Widget:
    book, sheet = context.draft.book, context.draft.sheet
    count = (*sheet.gear, *sheet.packed).count(item.name)
    offer = Offer(
        f"buy:{item.name}",
        Buy(item.name),
        item.name,
        gear_summary(book, item),
        taken=count > 0,
        price=f"{item.kg:g} kg",
        note=f"Carrying {count}" if count else "",
        tip=(*gear_tips(book)[item.name], f"Costs {gear_xp(book, item)} XP."),
        story_only=isinstance(item, Equipment) and item.story,
        icon=gear_icon(item),
    )
    return offer_tile(context, offer)
