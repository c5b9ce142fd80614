"""The page of gear: what can be bought, beside what is carried."""

from pygame import FRect

from game.render.theme import SECONDARY
from game.ui.screens.builder import carried_gear, gear_row
from game.ui.screens.builder.draft import BuilderPosition, SheetDraft
from game.ui.screens.builder.parts import BAR, PAGER, Offer, grid, tile
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import Canvas
from rules.aegis.book import Gear
from rules.aegis.progression.creation import gear_xp
from rules.aegis.schema.tables import Equipment

CARRIED = 400


def paint(canvas: Canvas, area: FRect, draft: SheetDraft, place: BuilderPosition) -> None:
    book, width = draft.book, area.width - CARRIED - 24
    tiers = {tier.value: (f"{tier.label} · {xp} XP", "") for tier, xp in book.career.creation.prices.items()}
    chosen = place.group or next(iter(tiers))
    widgets.choices(canvas, "group", "", tiers, chosen, (area.x, area.y, width, BAR))
    stock = [item for item in dict.fromkeys(book.gear.values()) if item.tier == chosen]
    stock.sort(key=lambda item: gear_row.ICONS.index(gear_row.icon(item)))
    shelves = FRect(area.x, area.y + BAR, width, area.height - 2 * BAR + 4)
    pager = shelves.right - PAGER, area.bottom - 34, PAGER, BAR
    for item, box in grid(canvas, stock, place.page, shelves, (320, 80), pager):
        tile(canvas, draft, _offer(draft, item), box)
    canvas.text("Press an item to buy one.", area.x, area.bottom - 11, 16, SECONDARY)
    carried_gear.paint(
        canvas, FRect(area.right - CARRIED, area.y, CARRIED, area.height), draft, place.carried
    )


def _offer(draft: SheetDraft, item: Gear) -> Offer:
    book, count = draft.book, (*draft.sheet.gear, *draft.sheet.packed).count(item.name)
    return Offer(
        f"buy:{item.name}",
        item.name,
        f"{item.kg:g} kg",
        gear_row.figures(book, item),
        bool(count),
        f"Carrying {count}" * bool(count),
        (*gear_row.tips(book)[item.name], f"Costs {gear_xp(book, item)} XP."),
        "Story only" * (isinstance(item, Equipment) and item.story),
        gear_row.icon(item),
    )
