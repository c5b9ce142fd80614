"""What is to hand and what is in the pack, with what it costs to get at each."""

from collections import Counter

from pygame import FRect

from game.render.theme import ALLY, INK, SECONDARY, TEXT, Typeface
from game.ui.screens.builder import gear_row
from game.ui.screens.builder.draft import SheetDraft
from game.ui.screens.builder.parts import heading, refused
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import CENTRE, Box, Canvas
from rules.aegis.actions.weapon_handling import retrieval_ap
from rules.aegis.book import Gear
from rules.aegis.progression.creation import gear_xp
from rules.aegis.schema.tables import Armour, Equipment, Exo, Weapon
from rules.aegis.terms import Tag

ROW, HEADING = 50, 34


def paint(canvas: Canvas, area: FRect, draft: SheetDraft, page: int) -> None:
    book, sheet, pack = draft.book, draft.sheet, draft.who.loadout.pack
    rows = [(False, *each) for each in Counter(sheet.gear).items()]
    rows += [(True, *each) for each in Counter(sheet.packed).items()]
    each_page = max(1, int((area.height - 2 * HEADING - 68) // ROW))
    count = widgets.pages(len(rows), each_page)
    page = min(page, count - 1)
    shown, y = rows[page * each_page :][:each_page], area.y
    kg = round(sum(book.gear[name].kg for name in sheet.packed), 3)
    for packed, title, note, empty in (
        (False, "Worn and to hand", "", "Nothing yet"),
        (
            True,
            "In the pack",
            f"{kg:g} of {pack.holds:g} kg" if pack else "",
            "Empty" if pack else "No pack is worn",
        ),
    ):
        these, none = [row for row in shown if row[0] is packed], not any(row[0] is packed for row in rows)
        if these or (none and (page == count - 1 or not packed) and len(shown) + none <= each_page + packed):
            heading(canvas, title, area.x, y, area.width, note)
            y += HEADING
            if none:
                canvas.text(empty, area.centerx, y + 14, 16, SECONDARY, align=CENTRE)
                y += 22
        for _, name, number in these:
            _row(canvas, draft, book.gear[name], packed, number, (area.x, y, area.width, ROW - 4))
            y += ROW
        y += 8 * bool(these)
    widgets.pager(canvas, page, count, (area.x, area.bottom - 34, area.width, 34), "carried")


def _row(canvas: Canvas, draft: SheetDraft, item: Gear, packed: bool, number: int, box: Box) -> None:
    (x, y, width, height), book, name = box, draft.book, item.name
    weapons = [each for each in draft.sheet.gear if isinstance(book.gear[each], Weapon)]
    in_hand, room = not packed and weapons[:1] == [name], width - 132
    spare = not packed and not in_hand and name in weapons
    canvas.fill(box, INK, 3)
    canvas.icon(gear_row.icon(item), x + 8, y + height / 2 - 13, ALLY if in_hand else SECONDARY, 26)
    canvas.text(
        name + f" ×{number}" * (number > 1), x + 42, y + 20, 18, TEXT, Typeface.STRONG, room=room - 42
    )
    reach = "In hand" if in_hand else _reach(draft, item, packed)
    canvas.text(f"{reach} · {round(item.kg * number, 3):g} kg", x + 42, y + 39, 16, SECONDARY, room=room - 42)
    tip = *gear_row.tips(book)[name], *["Press to start with it in hand."] * spare
    canvas.hotspot(f"{'wield' if spare else 'item'}:{name}", (x, y, room, height), tip=tip, pressable=spare)
    move = (
        ("unpack", "Take out", "Keeps one to hand.") if packed else ("pack", "Pack", "Puts one in the pack.")
    )
    sale = "sell-packed" if packed else "sell", "−", f"Gives one up, for {gear_xp(book, item)} XP back."
    for (verb, label, meaning), left, across in ((move, room + 4, 80), (sale, width - 44, 38)):
        why = draft.why(press := f"{verb}:{name}")
        button = x + left, y + 6, across, height - 12
        widgets.tab(canvas, press, label, button, tip=(name, meaning, *refused(why)), live=not why)


def _reach(draft: SheetDraft, item: Gear, packed: bool) -> str:
    costs, opening = draft.book.core.ap, retrieval_ap(draft.who.loadout, packed)
    if isinstance(item, Weapon):
        unwieldy = Tag.UNWIELDY in item.tags
        ap = (costs.retrieve_unwieldy if unwieldy else opening) if packed else costs.draw
        return f"{ap} AP to draw" + " · Unwieldy" * unwieldy
    if packed:
        return f"{opening:+} AP to use"
    if isinstance(item, Armour):
        return f"Worn · {item.bulk.label}"
    worn = isinstance(item, Exo) or (isinstance(item, Equipment) and (item.pack or item.lace))
    return "Worn" if worn else "To hand"
