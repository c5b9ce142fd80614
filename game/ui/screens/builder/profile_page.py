"""A character's first page has their name, their miniature and their attributes."""

from functools import partial

from game.aegis.character_editing.edits import StepAttribute
from game.aegis.character_editing.figures import attribute_value
from game.render.theme import HIGHLIGHT, INK, SECONDARY
from game.ui.screens.builder.name_and_miniature import name_and_miniature
from game.ui.screens.builder.page_context import PageContext
from game.ui.screens.builder.steppers import Pips, SteppedFigure
from game.ui.toolkit.canvas import CENTRE, RIGHT
from game.ui.toolkit.layout import Column, Grid, Row, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.style import LARGE, MEDIUM, NOTE, SMALL, SUBHEADING, TITLE, WARNING_TEXT
from game.ui.toolkit.text import Heading, Paragraph, Text
from rules.aegis.progression.creation import attribute_xp
from rules.aegis.terms import Attribute

ATTRIBUTE_NAMES = {
    Attribute.STR: "Strength",
    Attribute.AGI: "Agility",
    Attribute.FOR: "Fortitude",
    Attribute.INT: "Intelligence",
    Attribute.CHA: "Charisma",
    Attribute.AWR: "Awareness",
}
ATTRIBUTE_MEANINGS = {
    Attribute.STR: "Adds to blows, lengthens throws, and sets what can be carried.",
    Attribute.AGI: "Shoots, sneaks and dodges, and gives the AP of each turn.",
    Attribute.FOR: "Fills every pool of HP, gives Sprint Charges, and resists poison.",
    Attribute.INT: "Treats wounds, mends machines and makes plans.",
    Attribute.CHA: "Leads a squad, and talks its way past people.",
    Attribute.AWR: "Acts first, finds the hidden, and keeps its nerve under fire.",
}


def profile_page(context: PageContext) -> Widget:
    book = context.draft.book
    baseline, cap = book.core.attributes.baseline, book.career.creation.max_attribute
    heading = Heading("Attributes", f"Each starts at {baseline}, and can be raised to {cap}")
    cards = Grid([_attribute_card(context, each) for each in Attribute], 3, rows=2, grow=3.3)
    return Column([name_and_miniature(context), heading, cards], gap=MEDIUM)


def _attribute_card(context: PageContext, attribute: Attribute) -> Widget:
    draft, book = context.draft, context.draft.book
    value, name = attribute_value(book, draft.sheet, attribute), ATTRIBUTE_NAMES[attribute]
    if boost := draft.combatant.loadout.boost(attribute):
        name += f" · Exo {boost:+}"
    title = Row([Text(attribute, TITLE, size=36), Text(name, SUBHEADING, SECONDARY, size=20)], align=0.85)
    words = Column([title, Paragraph(ATTRIBUTE_MEANINGS[attribute], size=17, height=48)], gap=2, grow=1)
    skills = ", ".join(each.name for each in book.families.values() if each.attribute is attribute)
    lines = [
        Row(
            [words, Text(str(value), TITLE, HIGHLIGHT, size=64, align=CENTRE, min_width=60)], MEDIUM, align=0
        ),
        Paragraph(f"Rolled with {skills}", NOTE, grow=1),
        _stepper(context, attribute, value),
        _cost_line(context, attribute, value),
    ]
    return Panel(Column(lines, gap=4), (LARGE, MEDIUM, LARGE, SMALL), fill=INK, cut=10)


def _stepper(context: PageContext, attribute: Attribute, value: int) -> Widget:
    book = context.draft.book
    figure = SteppedFigure(context, f"attribute:{attribute}", partial(StepAttribute, attribute))
    controls = [
        figure.button(-1, (f"Lower {attribute}", f"Gives back {attribute_xp(book, value)} XP."), width=48),
        Pips(value, book.career.creation.max_attribute, book.core.attributes.baseline, height=22, grow=1),
        figure.button(1, (f"Raise {attribute}", f"Costs {attribute_xp(book, value + 1)} XP."), width=48),
    ]
    return Row(controls, gap=MEDIUM, height=40)


def _cost_line(context: PageContext, attribute: Attribute, value: int) -> Widget:
    book, reason = context.draft.book, context.draft.what_is_lacking(StepAttribute(attribute, 1))
    cap = book.career.creation.max_attribute
    if value < cap:
        text = reason or f"{attribute_xp(book, value + 1)} XP to raise"
    else:
        text = "At the cap" if value == cap else "Over the cap"
    return Text(text, NOTE, WARNING_TEXT if value > cap else SECONDARY, align=RIGHT)
