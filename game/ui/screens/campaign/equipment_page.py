"""The Gear page shows what one member carries, beside the stores, the market and the recruits."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import partial
from typing import TypeVar

from game.campaign import market, orders
from game.campaign.transaction import joining_sheet
from game.ui.aegis.gear_summary import gear_icon, gear_summary, gear_tips
from game.ui.aegis.sheet_portrait import sheet_portrait
from game.ui.screens.campaign.order_buttons import order_button, order_tile
from game.ui.screens.campaign.stop_context import StopContext
from game.ui.screens.campaign.wording import describe_skills, join_notes
from game.ui.toolkit.buttons import Tooltip
from game.ui.toolkit.canvas import CENTRE
from game.ui.toolkit.choices_and_sliders import Choices, Option
from game.ui.toolkit.layout import START, Column, Padding, Row, Size, Stack, Widget
from game.ui.toolkit.lists import PagedGrid
from game.ui.toolkit.panels import Tile
from game.ui.toolkit.pictures import Icon
from game.ui.toolkit.style import MUTED, NOTE, SMALL, STRONG, WARNING_TEXT, WIDE
from game.ui.toolkit.text import Heading, Text
from rules.aegis.book import Book, Gear
from rules.aegis.mustering.lasting_effects import supply_by_name
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.progression.inventory import capacity, uses_left
from rules.aegis.schema.tables import Weapon
from rules.aegis.units import encumbrance
from rules.aegis.units.loadout import Loadout

T = TypeVar("T")
CARRIED_WIDTH, GROUP_WIDTH, RECRUIT_PORTRAIT = 450, 130, 84
CARRIED_ROW, STORES_ROW, MARKET_TILE, RECRUIT_TILE = (CARRIED_WIDTH, 52), (560, 58), (300, 78), (560, 130)


class GearGroup(StrEnum):
    STORES = "Stores"
    MARKET = "Market"
    RECRUITS = "Recruits"


def equipment_page(context: StopContext) -> Widget:
    return Row([_carried_gear(context), _chosen_group(context)], WIDE)


def _chosen_group(context: StopContext) -> Widget:
    state, selection = context.state, context.selection
    groups = [GearGroup.STORES]
    if state.stop.market:
        groups.append(GearGroup.MARKET)
    if state.stop.recruits:
        groups.append(GearGroup.RECRUITS)
    group = next((each for each in groups if each is selection.group), GearGroup.STORES)
    options = [Option(each, each) for each in groups]
    header = Column(
        [Choices(options, group, context.show_group, "group", min_width=GROUP_WIDTH * len(groups))],
        align=START,
    )

    def grid(
        items: Sequence[T], cell: Callable[[StopContext, T], Widget], size: Size, if_empty: str = ""
    ) -> Widget:
        cells = PagedGrid(
            items, partial(cell, context), size, selection.page, context.show_page, header=header
        )
        return Stack([cells, None if items else Text(if_empty, MUTED, size=22, align=CENTRE)], grow=1)

    if group is GearGroup.STORES:
        return grid(range(len(state.stores)), _stores_row, STORES_ROW, "The stores are empty.")
    if group is GearGroup.MARKET:
        return grid(market.items_on_sale(context.book, state), _market_tile, MARKET_TILE)
    for_hire = [index for index in range(len(state.stop.recruits)) if index not in state.hired]
    return grid(for_hire, _recruit_tile, RECRUIT_TILE, "Nobody else is for hire.")


def _stores_row(context: StopContext, index: int) -> Widget:
    piece, id, name = context.state.stores[index], context.member_id, context.member.name
    full = capacity(context.book, piece.name)
    notes = {
        "Broken": piece.broken,
        "Damaged": piece.wear,
        f"{full - piece.spent} of {full} left": piece.spent,
    }
    buttons = [
        order_button(context, orders.Issue(id, index), "Issue", f"{name} wears it, or has it to hand.", 68),
        order_button(context, orders.Issue(id, index, packed=True), "Pack", f"Into {name}'s pack.", 64),
        order_button(context, orders.SellItem(index), "Sell", "For scrip.", 112),
    ]
    return _gear_row(context.book, piece.name, join_notes(notes), buttons)


def _market_tile(context: StopContext, item: Gear) -> Widget:
    book, owned = context.book, sum(piece.name == item.name for piece in context.state.stores)
    return order_tile(
        context,
        orders.BuyItem(item.name),
        f"{item.name} · {owned}" if owned else item.name,
        gear_summary(book, item),
        str(market.price(book, item.name)),
        gear_icon(item),
        gear_tips(book)[item.name],
    )


def _recruit_tile(context: StopContext, index: int) -> Widget:
    recruit = context.state.stop.recruits[index]
    sheet = context.state.definition.sheets[recruit.unit]
    about = (
        "A vehicle saves a scene on each journey" if sheet.vehicle else describe_skills(sheet.skills.items())
    )
    text = "\n".join(
        f"{each}." for each in (f"{sheet.name}. {about}".rstrip(". "), ", ".join(sheet.gear)) if each
    )
    name, price = recruit.name or sheet.name, f"{recruit.price} scrip"
    portrait = sheet_portrait(joining_sheet(context.state, recruit), RECRUIT_PORTRAIT)
    return order_tile(context, orders.Hire(index), name, text, price, portrait)


def _carried_gear(context: StopContext) -> Widget:
    book, member, sheet = context.book, context.member, context.member.sheet
    combatant, lightest = build_combatant(book, sheet), book.core.loads[0]
    weight, warning = "", None
    if member.person:
        weight = (
            f"{encumbrance.counted_kg(combatant.loadout):g} of {encumbrance.limit(combatant, lightest):g} kg"
        )
        if (load := encumbrance.load(book, combatant)) is not lightest:
            warning = Text(load.name, colour=WARNING_TEXT)
    items = [*((name, False) for name in sheet.gear), *((name, True) for name in sheet.packed)]
    rows = PagedGrid(
        list(dict.fromkeys(items)),
        lambda item: _carried_row(context, combatant.loadout, *item),
        CARRIED_ROW,
        context.selection.carried_page,
        context.show_carried_page,
        gap=6,
        id="kit",
        page_keys=False,
        grow=1,
    )
    meaning = "Makes up all ammunition, part-used kits and power."
    resupply = order_button(context, orders.Restock(context.member_id), "Resupply", meaning, 300)
    footer = Row([resupply, warning], WIDE, height=44)
    return Column([Heading(member.name, weight), rows, footer], width=CARRIED_WIDTH)


def _carried_row(context: StopContext, loadout: Loadout, name: str, packed: bool) -> Widget:
    book, member, sheet, id = context.book, context.member, context.member.sheet, context.member_id
    item, count = book.gear[name], (sheet.packed if packed else sheet.gear).count(name)
    if item is loadout.exo:
        left = loadout.power
    else:
        left = uses_left(book, sheet, name) if member.person else supply_by_name(loadout.weapons)[name]
    in_hand = member.person and not packed and name == loadout.in_hand.name
    notes = {
        f"×{count}": count > 1,
        "In hand": in_hand,
        "Packed": packed,
        "Broken": name in sheet.broken,
        "Damaged": name in sheet.wear,
        f"{left} rounds" if isinstance(item, Weapon) else f"{left} left": capacity(book, name) > 1,
    }
    buttons = []
    if member.person:
        if isinstance(item, Weapon) and not packed and not in_hand:
            buttons.append(
                order_button(
                    context, orders.WieldWeapon(id, name), "Hold", "Starts a battle with it in hand.", 64
                )
            )
        buttons.append(order_button(context, orders.Stow(id, name, packed), "Stow", "Into the stores.", 68))
    return _gear_row(book, name, join_notes(notes), buttons)


def _gear_row(book: Book, name: str, note: str, buttons: Sequence[Widget]) -> Widget:
    item = book.gear[name]
    lines = [Text(name, STRONG, size=19), Text(note or gear_summary(book, item), NOTE)]
    label = Row([Icon(gear_icon(item), size=28), Column(lines, gap=0, justify=CENTRE, grow=1)], gap=10)
    cells = [
        Tooltip(label, gear_tips(book).get(name, ()), "item", grow=1),
        Padding(Row(buttons, 6), (0, SMALL)),
    ]
    return Tile(Row(cells), (SMALL, 0))
