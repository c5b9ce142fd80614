"""The page of gear: what one member carries, beside the stores and the market."""

from pygame import FRect

from game.campaign import market, orders
from game.campaign.state import CampaignState, Member
from game.render.theme import INK, SECONDARY, TEXT, Typeface
from game.ui.screens.builder.gear_row import figures, icon, tips
from game.ui.screens.builder.parts import BAR, BARRED, PAGER, grid, heading
from game.ui.screens.campaign.order_buttons import OrderButtons, StopPosition
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import CENTRE, Box, Canvas
from rules.aegis.book import Book
from rules.aegis.progression.inventory import Piece, capacity, uses_left
from rules.aegis.schema.tables import Weapon
from rules.aegis.units import encumbrance
from rules.aegis.units.lasting_effects import stocks
from rules.aegis.units.muster import muster

SIDE, ROW = 450, 58
STORES, MARKET, RECRUITS = "Stores", "Market", "Recruits"


def paint(
    canvas: Canvas, area: FRect, counter: OrderButtons, state: CampaignState, place: StopPosition
) -> None:
    _kit(canvas, FRect(area.x, area.y, SIDE, area.height), counter, state.members[place.member], place)
    right, stop = FRect(area.x + SIDE + 24, area.y, area.width - SIDE - 24, area.height), state.stop
    groups = [STORES, *[MARKET] * bool(stop.market), *[RECRUITS] * bool(stop.recruits)]
    group = place.group if place.group in groups else STORES
    bar = right.x, right.y, min(130 * len(groups), right.width - PAGER - 12), BAR
    widgets.choices(canvas, "group", "", {each: (each, "") for each in groups}, group, bar)
    below = FRect(right.x, right.y + BAR, right.width, right.height - BAR)
    pager = right.right - PAGER, right.y, PAGER, BAR
    if group == STORES:
        for index, box in grid(canvas, range(len(state.stores)), place.page, below, (560, ROW), pager):
            _stored(canvas, counter, state, index, place.member, box)
        canvas.text("The stores are empty." * (not state.stores), *below.center, 22, SECONDARY, align=CENTRE)
    elif group == MARKET:
        book = counter.book
        for item, box in grid(canvas, market.wares(book, state), place.page, below, (300, 78), pager):
            held = sum(piece.name == item.name for piece in state.stores)
            name, price = item.name + f" · {held}" * bool(held), f"{market.price(book, item.name)}"
            counter.tile(
                canvas,
                orders.Buy(item.name),
                box,
                name,
                figures(book, item),
                icon(item),
                price,
                tips(book)[item.name],
            )
    else:
        for_hire = [index for index in range(len(stop.recruits)) if index not in state.hired]
        for index, box in grid(canvas, for_hire, place.page, below, (560, 130), pager):
            hand = stop.recruits[index]
            sheet = state.definition.sheets[hand.unit]
            ranks = ", ".join(f"{name.rpartition(': ')[2]} {rank}" for name, rank in sheet.skills.items())
            text = f"{sheet.name}. {ranks}.\n{', '.join(sheet.gear)}."
            counter.tile(
                canvas,
                orders.Hire(index),
                box,
                hand.name or sheet.name,
                text,
                "command",
                f"{hand.price} scrip",
            )
        canvas.text("Nobody else is for hire." * (not for_hire), *below.center, 22, SECONDARY, align=CENTRE)


def _row(canvas: Canvas, book: Book, name: str, note: str, box: Box, buttons: float) -> None:
    x, y, width, height = box
    canvas.plate(box, fill=INK, cut=8)
    canvas.icon(icon(book.gear[name]), x + 10, y + height / 2 - 14, TEXT, 28)
    canvas.text(name, x + 48, y + height / 2 - 3, 19, TEXT, Typeface.STRONG, room=width - buttons - 54)
    canvas.text(note, x + 48, y + height / 2 + 18, 16, SECONDARY, room=width - buttons - 54)
    canvas.hotspot("item", (x, y, width - buttons, height), tip=tips(book).get(name, ()), pressable=False)


def _condition(book: Book, piece: Piece) -> str:
    full = capacity(book, piece.name)
    notes = {
        "Broken": piece.broken,
        "Damaged": piece.wear,
        f"{full - piece.spent} of {full} left": piece.spent,
    }
    return " · ".join(text for text, holds in notes.items() if holds) or figures(book, book.gear[piece.name])


def _stored(
    canvas: Canvas, counter: OrderButtons, state: CampaignState, index: int, id: int, box: Box
) -> None:
    (x, y, width, height), piece, name = box, state.stores[index], state.members[id].name
    _row(canvas, counter.book, piece.name, _condition(counter.book, piece), box, 268)
    right, y, height = x + width - 8, y + 8, height - 16
    counter.button(
        canvas,
        orders.Issue(id, index),
        (right - 256, y, 68, height),
        "Issue",
        f"{name} wears it, or has it to hand.",
    )
    counter.button(
        canvas, orders.Issue(id, index, True), (right - 182, y, 64, height), "Pack", f"Into {name}'s pack."
    )
    counter.button(canvas, orders.Sell(index), (right - 112, y, 112, height), "Sell", "For scrip.")


def _kit(canvas: Canvas, area: FRect, counter: OrderButtons, member: Member, place: StopPosition) -> None:
    book, sheet, id = counter.book, member.sheet, place.member
    who = muster(book, sheet)
    load, kg = encumbrance.load(book, who), encumbrance.counted_kg(who.loadout)
    weight = f"{kg:g} of {encumbrance.limit(who, book.core.loads[0]):g} kg" * member.person
    heading(canvas, member.name, area.x, area.y, SIDE, weight)
    foot = area.bottom - 44
    if member.person and load is not book.core.loads[0]:
        canvas.text(load.name, area.right - 120, foot + 28, 18, BARRED, room=120)
    meaning = "Makes up all ammunition, part-used kits and Exo-Frame power."
    counter.button(canvas, orders.Restock(id), (area.x, foot, 300, 44), "Resupply", meaning)
    items = list(
        dict.fromkeys([*((each, False) for each in sheet.gear), *((each, True) for each in sheet.packed)])
    )
    each = int((area.height - 36 - 96) // ROW)
    count = widgets.pages(len(items), each)
    page = min(place.kit_page, count - 1)
    widgets.pager(canvas, page, count, (area.x, foot - 44, SIDE, BAR), "kit")
    for row, (name, packed) in enumerate(items[page * each :][:each]):
        x, y, item = area.x, area.y + 36 + ROW * row, book.gear[name]
        left = uses_left(book, sheet, name) if member.person else stocks(who.loadout.weapons)[name]
        number = (sheet.packed if packed else sheet.gear).count(name)
        unit = "rounds" if isinstance(item, Weapon) else "left"
        notes = {
            f"×{number}": number > 1,
            "In hand": name == who.loadout.in_hand.name and member.person and not packed,
            "Packed": packed,
            "Broken": name in sheet.broken,
            "Damaged": name in sheet.wear,
            f"{left if item is not who.loadout.exo else who.loadout.power} {unit}": capacity(book, name) > 1,
        }
        note = " · ".join(text for text, holds in notes.items() if holds) or figures(book, item)
        wields = isinstance(item, Weapon) and not packed and not notes["In hand"]
        _row(canvas, book, name, note, (x, y, SIDE, ROW - 6), (84 + 70 * wields) * member.person)
        if member.person:
            counter.button(
                canvas,
                orders.Stow(id, name, packed),
                (area.right - 76, y + 8, 68, 36),
                "Stow",
                "Into the stores.",
            )
        if member.person and wields:
            counter.button(
                canvas,
                orders.Wield(id, name),
                (area.right - 146, y + 8, 64, 36),
                "Hold",
                "Starts a battle with it in hand.",
            )
