"""This list shows what is to hand and what is in the pack, with what it costs to get at each item."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from game.aegis.character_editing.draft import SheetDraft
from game.aegis.character_editing.edits import Edit, Pack, Sell, Unpack, Wield
from game.render.theme import ALLY, SECONDARY
from game.ui.aegis.gear_summary import gear_icon, gear_tips
from game.ui.screens.builder.page_context import PageContext, with_refusal
from game.ui.toolkit.buttons import SMALL_BUTTON_HEIGHT, Pressable, SmallButton, Tooltip
from game.ui.toolkit.canvas import CENTRE
from game.ui.toolkit.layout import Column, Padding, Row, Spacer, Widget
from game.ui.toolkit.lists import Pager, page_count, page_of
from game.ui.toolkit.panels import Tint
from game.ui.toolkit.pictures import Icon
from game.ui.toolkit.style import NOTE, SMALL, STRONG, TIGHT
from game.ui.toolkit.text import Heading, Text
from rules.aegis.actions.weapon_handling import retrieval_ap
from rules.aegis.book import Gear
from rules.aegis.progression.creation import gear_xp
from rules.aegis.schema.tables import Armour, Equipment, Exo, Weapon
from rules.aegis.terms import Tag

ROW_HEIGHT = 46
HEADINGS_AND_PAGER = 136
"""The height that is kept for all but the rows."""


class CarriedItem(NamedTuple):
    item: Gear
    number: int
    packed: bool


def carried_gear(context: PageContext, height: float) -> Widget:
    book, sheet, pack = context.draft.book, context.draft.sheet, context.draft.combatant.loadout.pack
    carried = [CarriedItem(book.gear[name], number, False) for name, number in Counter(sheet.gear).items()]
    carried += [CarriedItem(book.gear[name], number, True) for name, number in Counter(sheet.packed).items()]
    per_page = max(1, int((height - HEADINGS_AND_PAGER) // (ROW_HEIGHT + TIGHT)))
    pages = page_count(len(carried), per_page)
    page = min(context.position.carried_page, pages - 1)
    shown = page_of(carried, page, per_page)
    to_hand = [_row(context, each) for each in shown if not each.packed]
    packed = [_row(context, each) for each in shown if each.packed]
    if not sheet.gear and len(shown) < per_page:
        to_hand = [Text("Nothing yet", NOTE, align=CENTRE)]
    if not sheet.packed and page == pages - 1:
        packed = [Text("Empty" if pack else "No pack is worn", NOTE, align=CENTRE)]
    packed_kg = round(sum(book.gear[name].kg for name in sheet.packed), 3)
    parts = [
        _section(Heading("Worn and to hand"), to_hand),
        _section(Heading("In the pack", f"{packed_kg:g} of {pack.holds:g} kg" if pack else ""), packed),
        Spacer(),
        Pager(page, pages, context.show_carried_page, "carried", page_keys=False),
    ]
    return Column(parts)


def _section(heading: Widget, rows: Sequence[Widget]) -> Widget | None:
    return Column([heading, Column(rows, gap=TIGHT)]) if rows else None


def _row(context: PageContext, carried: CarriedItem) -> Widget:
    name = carried.item.name

    def button(verb: str, edit: Edit, label: str, meaning: str, width: float) -> Widget:
        reason = context.draft.why_refused(edit)
        return SmallButton(
            label,
            partial(context.on_edit, edit),
            id=f"{verb}:{name}",
            tip=with_refusal((name, meaning), reason),
            dimmed=bool(reason),
            width=width,
            height=SMALL_BUTTON_HEIGHT,
        )

    if carried.packed:
        move = button("unpack", Unpack(name), "Take out", "Keeps one to hand.", 80)
    else:
        move = button("pack", Pack(name), "Pack", "Puts one in the pack.", 80)
    refund = f"Gives one up, for {gear_xp(context.draft.book, carried.item)} XP back."
    sell = button("sell-packed" if carried.packed else "sell", Sell(name, carried.packed), "−", refund, 38)
    contents = Row([_description(context, carried), move, sell], gap=TIGHT)
    return Tint(contents, padding=(0, 0, 6, 0), height=ROW_HEIGHT)


def _description(context: PageContext, carried: CarriedItem) -> Widget:
    """Return an item's icon and words. A press on a spare weapon puts it in hand."""
    draft, (item, number, packed) = context.draft, carried
    weapons = [each for each in draft.sheet.gear if isinstance(draft.book.gear[each], Weapon)]
    is_weapon_to_hand = not packed and item.name in weapons
    in_hand = is_weapon_to_hand and item.name == weapons[0]
    access = "In hand" if in_hand else _describe_access(draft, item, packed)
    lines = [
        Text(f"{item.name} ×{number}" if number > 1 else item.name, STRONG, height=20),
        Text(f"{access} · {round(item.kg * number, 3):g} kg", NOTE, height=20),
    ]
    icon = Icon(gear_icon(item), ALLY if in_hand else SECONDARY, 26)
    face = Padding(Row([icon, Column(lines, gap=0, justify=CENTRE, grow=1)]), (SMALL, 0, 0, 0))
    tip = gear_tips(draft.book)[item.name]
    if is_weapon_to_hand and not in_hand:
        wield, tip = partial(context.on_edit, Wield(item.name)), (*tip, "Press to start with it in hand.")
        return Pressable(face, wield, id=f"wield:{item.name}", tip=tip, grow=1)
    return Tooltip(face, tip, f"item:{item.name}", grow=1)


def _describe_access(draft: SheetDraft, item: Gear, packed: bool) -> str:
    costs, retrieval = draft.book.core.ap, retrieval_ap(draft.combatant.loadout, packed)
    if isinstance(item, Weapon):
        if Tag.UNWIELDY in item.tags:
            return f"{costs.retrieve_unwieldy if packed else costs.draw} AP to draw · Unwieldy"
        return f"{retrieval if packed else costs.draw} AP to draw"
    if packed:
        return f"{retrieval:+} AP to use"
    if isinstance(item, Armour):
        return f"Worn · {item.bulk.label}"
    worn = isinstance(item, Exo) or (isinstance(item, Equipment) and (item.pack or item.lace))
    return "Worn" if worn else "To hand"
