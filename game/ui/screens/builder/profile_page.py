"""The first page: a name, a miniature and the attributes."""

from pygame import FRect

from game.render.theme import ALLY, CHOICE, INK, RULE, SECONDARY, TEXT, Typeface, shade
from game.ui.screens.builder.draft import BuilderPosition, SheetDraft
from game.ui.screens.builder.edits import attribute
from game.ui.screens.builder.parts import BARRED, GAP, RAISED, heading, miniature, paragraph, pips, step
from game.ui.screens.skirmish.unit_cards import miniature_of
from game.ui.toolkit.canvas import CENTRE, RIGHT, Box, Canvas
from rules.aegis.progression.creation import attribute_xp
from rules.aegis.terms import Attribute

MEANINGS = {
    Attribute.STR: ("Strength", "Adds to blows, lengthens throws, and sets what can be carried."),
    Attribute.AGI: ("Agility", "Shoots, sneaks and dodges, and gives the AP of each turn."),
    Attribute.FOR: ("Fortitude", "Fills every pool of HP, gives Sprint Charges, and resists poison."),
    Attribute.INT: ("Intelligence", "Treats wounds, mends machines and makes plans."),
    Attribute.CHA: ("Charisma", "Leads a squad, and talks its way past people."),
    Attribute.AWR: ("Awareness", "Acts first, finds the hidden, and keeps its nerve under fire."),
}
NAME = 330


def paint(canvas: Canvas, area: FRect, draft: SheetDraft, _: BuilderPosition) -> None:
    book, top = draft.book, identity(canvas, area, draft)
    caps = book.career.creation
    note = f"Each starts at {book.core.attributes.baseline}, and can be raised to {caps.max_attribute}"
    heading(canvas, "Attributes", area.x, top, area.width, note)
    across, down = (area.width + GAP) / 3, (area.bottom - top - 36 + GAP) / 2
    for index, which in enumerate(Attribute):
        row, column = divmod(index, 3)
        _attribute(
            canvas, draft, which, (area.x + across * column, top + 36 + down * row, across - GAP, down - GAP)
        )


def identity(canvas: Canvas, area: FRect, draft: SheetDraft) -> float:
    """The name and the miniature. Returns where they end."""
    book, sheet, (x, y) = draft.book, draft.sheet, area.topleft
    height = min(140, area.height * 0.17)
    heading(canvas, "Name", x, y, NAME)
    canvas.plate((x, y + 36, NAME, height), fill=INK, cut=8)
    canvas.text(sheet.name, x + 18, y + 36 + height / 2 + 2, 30, TEXT, Typeface.HEADING, room=NAME - 36)
    canvas.text("Press to rename", x + 18, y + 36 + height / 2 + 28, 16, SECONDARY)
    canvas.hotspot("rename", (x, y + 36, NAME, height))
    x, width = x + NAME + 24, area.width - NAME - 24
    heading(canvas, "Miniature", x, y, width, "It changes only the look")
    names = list(dict.fromkeys(miniature_of(each) for each in book.units.values() if each.kind == sheet.kind))
    across = (width + 4) / len(names)
    for index, name in enumerate(names):
        box, chosen = (x + across * index, y + 36, across - 4, height), name == miniature_of(sheet)
        canvas.plate(
            box, fill=shade(ALLY, INK, 0.65) if chosen else RAISED, edge=ALLY if chosen else RULE, cut=6
        )
        miniature(canvas, name, box[0] + box[2] / 2, y + 36 + height * 0.82, across - 2, height * 0.72)
        canvas.hotspot(f"miniature:{name}", box)
    return y + height + 50


def _attribute(canvas: Canvas, draft: SheetDraft, which: Attribute, box: Box) -> None:
    (x, y, width, height), book, (name, meaning) = box, draft.book, MEANINGS[which]
    value, id = attribute(book, draft.sheet, which), f"attribute:{which}"
    cap, why, boost = book.career.creation.max_attribute, draft.why(f"{id}:1"), draft.who.loadout.boost(which)
    canvas.plate(box, fill=INK, cut=10)
    end = canvas.text(which, x + 18, y + 44, 36, TEXT, Typeface.DISPLAY)
    canvas.text(name + f" · Exo {boost:+}" * bool(boost), end + 10, y + 44, 20, SECONDARY, Typeface.HEADING)
    canvas.text(str(value), x + width - 48, y + 70, 64, CHOICE, Typeface.DISPLAY, CENTRE)
    paragraph(canvas, meaning, (x + 18, y + 54, width - 110, 48), 17, TEXT)
    skills = ", ".join(each.name for each in book.families.values() if each.attribute is which)
    if height > 210:
        paragraph(canvas, f"Rolled with {skills}", (x + 18, y + 112, width - 36, height - 192))
    row, cost = y + height - 76, attribute_xp(book, value + 1)
    step(
        canvas,
        draft,
        id,
        -1,
        (x + 18, row, 48, 40),
        (f"Lower {which}", f"Gives back {attribute_xp(book, value)} XP."),
    )
    step(canvas, draft, id, 1, (x + width - 66, row, 48, 40), (f"Raise {which}", f"Costs {cost} XP."))
    pips(canvas, (x + 78, row + 9, width - 154, 22), value, cap, book.core.attributes.baseline)
    foot = why or f"{cost} XP to raise" if value < cap else f"{'At' if value == cap else 'Over'} the cap"
    colour = BARRED if why and value != cap else SECONDARY
    canvas.text(foot, x + width - 18, y + height - 13, 16, colour, align=RIGHT, room=width - 36)
