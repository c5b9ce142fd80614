"""This module prints what only a character's sheet has: skills, talents, gear and XP."""

from collections import Counter

from game.printing.aegis.subject import SheetSubject
from game.printing.aegis.wording import article
from game.printing.blocks import CENTRE, RIGHT, Block, beside, flow, stack
from game.printing.boxes import blank, ticks
from game.printing.fonts import BODY, SMALL, STRONG, TOTAL
from game.printing.sections import Column, PrintTable, Section, terms
from game.printing.text_blocks import entry, line, paragraph
from game.text.aegis.gear_articles import assist_rules
from game.text.aegis.glossary import talent_text
from game.text.aegis.phrases import phrase_text
from game.text.templates import listed, plain, with_sign
from rules.aegis.actions.checks import check
from rules.aegis.book import Book, Gear
from rules.aegis.progression.creation import price, talents_of
from rules.aegis.schema.tables import Armour, Equipment, Weapon
from rules.aegis.terms import Tag
from rules.aegis.units import encumbrance
from rules.aegis.units.carrying import charge_holder, worn_and_packed

USES_WIDTH = 17
SHOWN_ELSEWHERE = ("Weight", "Uses", "Charges", "Integrity", "Also called")


def skills(subject: SheetSubject, width: float) -> Section:
    book, who = subject.book, subject.who
    table = PrintTable(
        width,
        Column("Skill", 0),
        Column("Attribute", 13, CENTRE),
        Column("Rank", 8, CENTRE),
        Column("Total", 8, CENTRE, TOTAL._replace(points=9)),
    )
    rows = []
    for name, rank in sorted(each for each in who.character.skills if each[1]):
        attribute = book.family(name).attribute
        roll = check(book, who, name, attribute, 0, skill=name)
        rows.append(table.ruled(table.cells(name, attribute, str(rank), with_sign(roll.bonus - roll.tn)), 0))
    note = f"For any other, roll the attribute alone at {book.core.checks.untrained:+} TN."
    return table.section("Skills", rows or [line("None", BODY).padded(0.5)], note)


def talents(subject: SheetSubject, width: float) -> Section:
    book, held = subject.book, subject.who.character.talents
    entries = (
        (each.name, talent_text(book, each.name) if each in held else "Cancelled by another.")
        for each in talents_of(book, subject.sheet)
    )
    return terms("Talents and traits", entries, width, "What always applies is already summed.")


def gear(subject: SheetSubject, width: float) -> Section:
    book, who = subject.book, subject.who
    table = PrintTable(width, Column("Item", 0), Column("Uses", USES_WIDTH), Column("kg", 7, RIGHT))
    rows = []
    for packed, items in enumerate(worn_and_packed(book, subject.sheet)):
        for item, count in Counter(items).items():
            name = item.name + (f" ×{count}" if count > 1 else "") + (" (packed)" if packed else "")
            cells = table.cells(
                paragraph(name, STRONG, table.room("Item")),
                _uses(subject, item, bool(packed)),
                plain(round(item.kg * count, 2)),
            )
            rows.append(table.ruled(stack((cells, paragraph(_item_note(book, item), SMALL, width))), 0.3))
    burden = encumbrance.load(book, who)
    *limited, last = book.core.loads
    limits = listed(
        *(f"{each.name} to {encumbrance.limit(who, each):g}" for each in limited), f"then {last.name}"
    )
    total = entry(f"{encumbrance.counted_kg(who.loadout):g} kg: {burden.name}", STRONG, limits, SMALL, width)
    return Section("Gear", [*rows, total.padded(0.6)], "With uses, and weight in kg.")


def _uses(subject: SheetSubject, item: Gear, packed: bool) -> Block:
    loadout = subject.who.loadout
    if item is charge_holder(subject.book, subject.sheet):
        return ticks(loadout.full_power, loadout.full_power - loadout.power, USES_WIDTH)
    kits = [kit for kit in loadout.kits if kit.item == item and kit.packed == packed]
    full = sum(kit.item.supply for kit in kits)
    return ticks(full, full - sum(kit.supply for kit in kits), USES_WIDTH)


def _item_note(book: Book, item: Gear) -> str:
    if isinstance(item, Weapon):
        return phrase_text(book, "tag", (tag for tag in item.tags if tag in (Tag.HEAVY, Tag.UNWIELDY)))
    page = article(book, "Gear", item.name)
    facts = "; ".join(f"{label}: {value}" for label, value in page.facts if label not in SHOWN_ELSEWHERE)
    if isinstance(item, Armour):
        assisted = phrase_text(book, "armour", assist_rules(item))
        return f"{facts}. {assisted} {phrase_text(book, 'protection', item.protections)}"
    if isinstance(item, Equipment) and item.blast and not item.planted:
        return phrase_text(book, "payload", [item.blast.payload])
    text = " ".join(page.paragraphs).replace(
        phrase_text(book, "item", ["remedy"]), f"{book.core.ap.equipment} AP a use."
    )
    return f"{facts}. {text}" if facts else text


def experience(subject: SheetSubject, width: float) -> Section:
    bill, budget = price(subject.book, subject.sheet), subject.book.career.creation.budget
    parts = ", ".join(
        f"{name} {plain(-xp if name == 'returned' else xp)}" for name, xp in bill._asdict().items() if xp
    )
    spent = beside(
        (line("Spent", STRONG), line(str(bill.xp), TOTAL), line(f"of a starting {budget}", SMALL)), 1.5
    )
    left = budget - bill.xp if subject.banked is None else subject.banked
    unspent = line(str(left) if left >= 0 else "", TOTAL)
    banked = beside((line("Banked", STRONG), unspent, blank(22)), 1.5)
    return Section("XP", [flow((spent, banked), width, 8, 1).padded(0.8)], parts.capitalize())
