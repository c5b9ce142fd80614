"""A Frame's first page sets its tier, and each of its figures within that tier's range."""

from functools import partial

from game.aegis.character_editing.edits import SetTier, StepAttribute, StepDR, StepJumps, StepRedundancy
from game.aegis.character_editing.figures import attribute_value, dr_by_place, redundancy_by_place
from game.render.theme import ENEMY, HIGHLIGHT
from game.text.aegis.phrases import phrase_text
from game.text.glossary import explain
from game.ui.screens.builder.name_and_miniature import name_and_miniature
from game.ui.screens.builder.page_context import PageContext
from game.ui.screens.builder.profile_page import ATTRIBUTE_NAMES
from game.ui.screens.builder.steppers import Pips, SteppedFigure
from game.ui.toolkit.canvas import CENTRE
from game.ui.toolkit.choices_and_sliders import Choices, Option
from game.ui.toolkit.layout import Column, Grid, Padding, Row, Widget
from game.ui.toolkit.panels import Tile
from game.ui.toolkit.style import MEDIUM, NOTE, SUBHEADING, TITLE, WIDE
from game.ui.toolkit.text import Heading, Text

JUMPS_MEANING = "The charges of its jump jets. With none, it has no jets."


def chassis_page(context: PageContext) -> Widget:
    book, tier = context.draft.book, context.draft.sheet.platform
    tiers = [
        Option(name, name, phrase_text(book, "frame", ["card"], each))
        for name, each in book.platforms.items()
    ]
    columns = [
        Column([Heading(title), Grid(rows, 1, rows=len(rows), grow=1)], gap=MEDIUM, grow=1)
        for title, rows in _figure_rows(context).items()
    ]
    parts = [
        name_and_miniature(context),
        Heading("Tier", "Changing it brings each figure into the new range"),
        Choices(tiers, tier, lambda name: context.on_edit(SetTier(name)), "tier"),
        Row(columns, gap=WIDE, grow=3),
    ]
    return Column(parts, gap=MEDIUM)


def _figure_rows(context: PageContext) -> dict[str, list[Widget]]:
    """Return the rows of each column, by its heading."""
    book, sheet = context.draft.book, context.draft.sheet
    tier = book.platforms[sheet.platform or ""]
    attributes, armour, systems = [], [], []
    for attribute, limits in tier.ranges.items():
        figure = SteppedFigure(context, f"attribute:{attribute}", partial(StepAttribute, attribute))
        value, meaning = attribute_value(book, sheet, attribute), f"The Frame's own {attribute}."
        attributes.append(_row(figure, ATTRIBUTE_NAMES[attribute], value, limits, meaning))
    for place, value in dr_by_place(book, sheet).items():
        figure = SteppedFigure(context, f"dr:{place}", partial(StepDR, place))
        armour.append(_row(figure, place.capitalize(), value, tier.dr, explain("DR", book)[1]))
    for place, value in redundancy_by_place(sheet).items():
        if place != "torso":
            figure = SteppedFigure(context, f"redundancy:{place}", partial(StepRedundancy, place))
            meaning = explain("Redundancy", book)[1]
            systems.append(_row(figure, place.capitalize(), value, tier.redundancy, meaning))
    figure, limits = SteppedFigure(context, "jumps:", StepJumps), (0, book.machinery.frames.most_jumps)
    systems.append(_row(figure, "Jumps", sheet.jumps, limits, JUMPS_MEANING))
    return {"Attributes": attributes, "Armour: DR": armour, "Redundancy and jets": systems}


def _row(figure: SteppedFigure, name: str, value: int, limits: tuple[int, int], meaning: str) -> Widget:
    low, high = limits
    allowed = f"{low} to {high}" if high else "None at this tier"
    words = Column(
        [Text(name, SUBHEADING, height=24), Text(allowed, NOTE)], gap=0, justify=CENTRE, min_width=96
    )
    # The first pip stands for the bottom of the range, unless that is nothing.
    skipped = max(0, low - 1)
    pips = Pips(value - skipped, high - skipped, height=14, grow=1) if high else None
    controls = [
        figure.button(-1, (name, f"{allowed}."), width=44),
        Text(
            str(value), TITLE, HIGHLIGHT if low <= value <= high else ENEMY, size=36, align=CENTRE, width=56
        ),
        figure.button(1, (name, f"{allowed}."), width=44),
    ]
    label = figure.label(Padding(Row([words, pips]), (MEDIUM, 0)), (name, meaning))
    return Tile(Row([label, Row(controls, gap=0, height=40)], gap=0), (0, 0, MEDIUM, 0))
