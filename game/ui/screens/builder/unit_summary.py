"""The builder's side panel shows the unit as it would take the field."""

import math
from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.aegis.character_editing.draft import SheetDraft
from game.render.theme import ALLY, DIVIDER_COLOUR, ENEMY, HIGHLIGHT, INK, SECONDARY, TEXT, WHITE, mix_colours
from game.text.glossary import explain
from game.ui.aegis.paper_doll import DOLL
from game.ui.aegis.sheet_portrait import sheet_portrait
from game.ui.shared.miniature_art import draw_miniature_at_dusk
from game.ui.toolkit.buttons import Tooltip
from game.ui.toolkit.canvas import CENTRE, RIGHT, Canvas, Tip
from game.ui.toolkit.layout import Column, Grid, Row, Widget
from game.ui.toolkit.panels import Panel, Tint
from game.ui.toolkit.pictures import Divider, Drawing
from game.ui.toolkit.style import LABEL, MEDIUM, MUTED, NOTE, STRONG, SUBHEADING, TIGHT, TITLE
from game.ui.toolkit.text import Text
from rules.aegis.movement.movement import max_sprint_charges
from rules.aegis.schema.sheet import Sheet
from rules.aegis.terms import Attribute, Location
from rules.aegis.units.encumbrance import counted_kg, limit, load

SUMMARY_WIDTH = 400
LOCATIONS_AT_LEFT = Location.HEAD, Location.RIGHT_ARM, Location.RIGHT_LEG
LOCATIONS_AT_RIGHT = Location.TORSO, Location.LEFT_ARM, Location.LEFT_LEG
LOCATION_WIDTH, LONGEST_NAME = 136, 220
LOAD_HEIGHT = 84
BAR_HEIGHT, MARK_OVERHANG, MARK_LABEL_WIDTH = 16, 4, 56


def unit_summary(draft: SheetDraft) -> Widget:
    sheet = draft.sheet
    attributes = draft.book.platforms[sheet.platform].ranges if sheet.platform else Attribute
    values = " · ".join(f"{each} {draft.combatant[each]}" for each in attributes)
    parts = [
        Drawing(partial(draw_miniature_at_dusk, sheet_portrait(sheet)), grow=1),
        Column([_title(sheet), Text(values, MUTED, size=17)], gap=0),
        _derived_figures(draft),
        _body(draft),
        Divider(),
        _quirks(draft) if sheet.platform else _load(draft),
    ]
    return Column(parts, gap=10, grow=1)


def _title(sheet: Sheet) -> Widget:
    name = Text(sheet.name, TITLE, size=36)
    if not sheet.callsign:
        return name
    name.max_width = LONGEST_NAME
    return Row([name, Text(f"“{sheet.callsign}”", SUBHEADING, SECONDARY, grow=1)])


def _derived_figures(draft: SheetDraft) -> Widget:
    def tile(label: str, value: int, tip: Tip) -> Widget:
        lines = [Text(str(value), TITLE, size=36, align=CENTRE), Text(label, LABEL, align=CENTRE)]
        return Tooltip(Panel(Column(lines, gap=0), TIGHT, fill=INK, cut=6), tip, f"derived:{label}", grow=1)

    book, combatant = draft.book, draft.combatant
    points_tip = "Points", "Its cost in a skirmish, from how it would fare against ready-made units."
    tiles = [
        tile("AP", combatant.turn.ap, explain("AP", book)),
        tile("Sprint", max_sprint_charges(book, combatant), explain("Sprint", book)),
        tile("Points", draft.points, points_tip),
    ]
    return Row(tiles, gap=6)


def _body(draft: SheetDraft) -> Widget:
    left, right = (
        Column([_location(draft, each) for each in locations], gap=6, width=LOCATION_WIDTH)
        for locations in (LOCATIONS_AT_LEFT, LOCATIONS_AT_RIGHT)
    )
    return Row([left, Drawing(partial(_draw_doll, draft), grow=1), right])


def _location(draft: SheetDraft, location: Location) -> Widget:
    part = draft.combatant.body[location]
    dr = Text(f"DR {part.dr}", STRONG, ALLY if part.dr else SECONDARY, size=16)
    name = Row([Text(location.label, LABEL, TEXT, grow=1), dr], gap=TIGHT)
    pools = Row([_pool(part.full[0], ALLY, grow=7), _pool(part.full[1], SECONDARY, grow=4)], gap=TIGHT)
    tip = location.label, explain("Pools", draft.book)[1], explain("DR", draft.book)[1]
    return Tooltip(Column([name, pools], gap=0), tip, f"part:{location}")


def _pool(hp: int, colour: str, grow: float) -> Widget:
    number = Text(str(hp), STRONG, WHITE, size=16, height=19)
    patch = Tint(number, padding=(6, 0), fill=mix_colours(colour, INK, 0.55), radius=0)
    return Column([patch, Divider(colour, height=2)], gap=0, grow=grow)


def _draw_doll(draft: SheetDraft, canvas: Canvas, box: FRect) -> None:
    """Draw the body, with its armoured parts lit."""
    for location in (*LOCATIONS_AT_LEFT, *LOCATIONS_AT_RIGHT):
        fill, edge = (
            (mix_colours(ALLY, INK, 0.45), ALLY) if draft.combatant.body[location].dr else (INK, SECONDARY)
        )
        canvas.polygon([(box.centerx + x, box.y + TIGHT + y) for x, y in DOLL[location]], fill, edge, 1.5)


def _load(draft: SheetDraft) -> Widget:
    book, combatant = draft.book, draft.combatant
    kg, level = counted_kg(combatant.loadout), load(book, combatant)
    limits = [limit(combatant, each) for each in book.core.loads if math.isfinite(each.kg)]
    is_light = level is book.core.loads[0]
    colour = ALLY if is_light else HIGHLIGHT if level.sprint_charges else ENEMY
    name = Text(f"Load: {level.name}", LABEL, TEXT if is_light else colour, grow=1)
    bar = Drawing(partial(_draw_load_bar, kg, limits, colour), grow=1)
    contents = Column([Row([name, Text(f"{kg:g} kg", SUBHEADING, colour)]), bar], gap=6)
    heavier = [f"{each.name}: {explain(each.name, book)[1]}" for each in book.core.loads[1:]]
    tip = "Load", "All that is carried, less what a pack or a powered suit takes off.", *heavier
    return Tooltip(contents, tip, "load", height=LOAD_HEIGHT)


def _draw_load_bar(kg: float, limits: Sequence[float], colour: str, canvas: Canvas, box: FRect) -> None:
    """Draw the weight as a bar with a mark at each limit, and label the marks that have room."""
    whole = max(1, kg, *limits)
    canvas.fill((box.x, box.y, box.width, BAR_HEIGHT), INK)
    canvas.fill((box.x, box.y, box.width * kg / whole, BAR_HEIGHT), colour)
    labelled_to = box.x - MEDIUM
    for limit_kg in limits:
        x = box.x + box.width * limit_kg / whole
        canvas.fill((x - 2, box.y - MARK_OVERHANG, 2, BAR_HEIGHT + 2 * MARK_OVERHANG), TEXT)
        if x - labelled_to > MARK_LABEL_WIDTH:
            under_bar = FRect(labelled_to, box.y + BAR_HEIGHT, x - labelled_to, box.height - BAR_HEIGHT)
            Text(f"{limit_kg:g} kg", NOTE, align=RIGHT).draw(canvas, under_bar)
            labelled_to = x


def _quirks(draft: SheetDraft) -> Widget:
    labels = [
        Tooltip(
            Tint(Text(quirk.label, STRONG, size=17, align=CENTRE), padding=(6, 0), fill=DIVIDER_COLOUR),
            explain(quirk.label, draft.book),
            f"term:{quirk.label}",
        )
        for quirk in draft.combatant.character.quirks[:4]
    ]
    return Grid(labels, 2, gap=6, rows=2, height=70)
