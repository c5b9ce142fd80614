"""The page of gear: what can be bought, beside what is carried."""

from pygame import FRect

from game.ui import widgets
from game.ui.builder import carried, wares
from game.ui.builder.draft import Draft, Place
from game.ui.builder.parts import BAR, PAGER, Offer, grid, tile
from game.ui.canvas import Canvas
from game.ui.theme import SECONDARY
from rules.aegis.book import Gear
from rules.aegis.creation import gear_xp
from rules.aegis.tables import Equipment

CARRIED = 400


def paint(canvas: Canvas, area: FRect, draft: Draft, place: Place) -> None:
    book, width = draft.book, area.width - CARRIED - 24
    tiers = {tier.value: (f"{tier.label} · {xp} XP", "") for tier, xp in book.career.creation.prices.items()}
    chosen = place.group or next(iter(tiers))
    widgets.choices(canvas, "group", "", tiers, chosen, (area.x, area.y, width, BAR))
    stock = [item for item in dict.fromkeys(book.gear.values()) if item.tier == chosen]
    stock.sort(key=lambda item: wares.ICONS.index(wares.icon(item)))
    shelves = FRect(area.x, area.y + BAR, width, area.height - 2 * BAR + 4)
    pager = shelves.right - PAGER, area.bottom - 34, PAGER, BAR
    for item, box in grid(canvas, stock, place.page, shelves, (320, 80), pager):
        tile(canvas, draft, _offer(draft, item), box)
    canvas.text("Press an item to buy one.", area.x, area.bottom - 11, 16, SECONDARY)
    carried.paint(canvas, FRect(area.right - CARRIED, area.y, CARRIED, area.height), draft, place.carried)


def _offer(draft: Draft, item: Gear) -> Offer:
    book, count = draft.book, (*draft.sheet.gear, *draft.sheet.packed).count(item.name)
    return Offer(
        f"buy:{item.name}",
        item.name,
        f"{item.kg:g} kg",
        wares.figures(book, item),
        bool(count),
        f"Carrying {count}" * bool(count),
        (*wares.tips(book)[item.name], f"Costs {gear_xp(book, item)} XP."),
        "Story only" * (isinstance(item, Equipment) and item.story),
        wares.icon(item),
    )
