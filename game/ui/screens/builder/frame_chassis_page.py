"""The first page of a Frame's card: its tier, and each figure within that tier's range."""

from pygame import FRect

from game.render.theme import CHOICE, ENEMY, INK, SECONDARY, TEXT, Typeface
from game.text.glossary import explain
from game.text.reference.phrases import say
from game.ui.screens.builder.draft import BuilderPosition, SheetDraft
from game.ui.screens.builder.edits import attribute, coverage
from game.ui.screens.builder.parts import GAP, heading, pips, step
from game.ui.screens.builder.profile_page import MEANINGS, identity
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import CENTRE, Box, Canvas

Figure = tuple[str, str, int, tuple[int, int], str]
"""Its id, name, value, range and meaning."""
JUMPS = "The charges of its jump jets. With none, it has no jets."


def paint(canvas: Canvas, area: FRect, draft: SheetDraft, _: BuilderPosition) -> None:
    book, sheet, top = draft.book, draft.sheet, identity(canvas, area, draft)
    tier = book.platforms[sheet.platform or ""]
    heading(canvas, "Tier", area.x, top, area.width, "Changing it brings each figure into the new range")
    tiers = {name: (name, say(book, "frame", ["card"], each)) for name, each in book.platforms.items()}
    widgets.choices(canvas, "tier", "", tiers, tier.name, (area.x, top + 36, area.width, widgets.ROW))
    dr, spare = explain("DR", book)[1], explain("Redundancy", book)[1]
    columns: dict[str, list[Figure]] = {
        "Attributes": [
            (
                f"attribute:{each}",
                MEANINGS[each][0],
                attribute(book, sheet, each),
                span,
                f"The Frame's own {each}.",
            )
            for each, span in tier.ranges.items()
        ],
        "Armour: DR": [
            (f"dr:{place}", place.capitalize(), value, tier.dr, dr)
            for place, value in coverage(book, sheet, "dr").items()
        ],
        "Redundancy and jets": [
            *(
                (f"redundancy:{place}", place.capitalize(), value, tier.redundancy, spare)
                for place, value in coverage(book, sheet, "redundancy").items()
                if place != "torso"
            ),
            ("jumps:", "Jumps", sheet.jumps, (0, book.machinery.frames.most_jumps), JUMPS),
        ],
    }
    top += 86
    across = (area.width + 24) / len(columns)
    for column, (title, figures) in enumerate(columns.items()):
        x, down = area.x + across * column, (area.bottom - top - 36 + GAP) / len(figures)
        heading(canvas, title, x, top, across - 24)
        for row, figure in enumerate(figures):
            _figure(canvas, draft, figure, (x, top + 36 + down * row, across - 24, down - GAP))


def _figure(canvas: Canvas, draft: SheetDraft, figure: Figure, box: Box) -> None:
    (id, name, value, (low, high), meaning), (x, y, width, height) = figure, box
    middle, right, span = y + height / 2, x + width - 156, f"{low} to {high}" if high else "None at this tier"
    canvas.plate(box, fill=INK, cut=8)
    canvas.text(name, x + 14, middle - 2, 22, TEXT, Typeface.HEADING, room=96)
    canvas.text(span, x + 14, middle + 19, 16, SECONDARY)
    if high:
        pips(
            canvas,
            (x + 116, middle - 7, right - x - 128, 14),
            value - low + bool(low),
            high - low + bool(low),
        )
    canvas.hotspot(f"{id}:0", (x, y, right - x, height), tip=(name, meaning), pressable=False)
    colour = CHOICE if low <= value <= high else ENEMY
    canvas.text(str(value), right + 72, middle + 13, 36, colour, Typeface.DISPLAY, CENTRE)
    step(canvas, draft, id, -1, (right, middle - 20, 44, 40), (name, f"{span}."))
    step(canvas, draft, id, 1, (right + 100, middle - 20, 44, 40), (name, f"{span}."))
