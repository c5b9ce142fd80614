"""The unit as it would take the field, beside the pages that change it."""

import math

import pygame

from game.render import svg_art
from game.render.theme import ALLY, CHOICE, ENEMY, INK, PADDING, RULE, SECONDARY, TEXT, WHITE, Typeface, shade
from game.text.glossary import explain
from game.ui.hud.tooltip_areas import gloss
from game.ui.hud.unit_card import DOLL
from game.ui.screens.builder.draft import SheetDraft
from game.ui.screens.builder.parts import miniature
from game.ui.screens.skirmish.unit_cards import miniature_of
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import CENTRE, RIGHT, Box, Canvas, capitals
from game.ui.toolkit.input.keys import SAVE
from rules.aegis.actions.movement import max_sprint_charges
from rules.aegis.terms import Attribute, Location
from rules.aegis.units.encumbrance import counted_kg, limit, load

WIDTH = 400
INNER = WIDTH - 2 * PADDING
BELOW_STAGE = 552
PLACES = (
    (Location.HEAD, Location.TORSO),
    (Location.RIGHT_ARM, Location.LEFT_ARM),
    (Location.RIGHT_LEG, Location.LEFT_LEG),
)
DUSK = """<svg width="{w}" height="{h}"><defs>
<linearGradient id="sky" gradientUnits="userSpaceOnUse" x1="0" y1="0" x2="0" y2="{far}">
<stop offset="0" stop-color="#232334"/><stop offset="0.5" stop-color="#7A4458"/>
<stop offset="1" stop-color="#E98B5A"/></linearGradient></defs>
<rect width="{w}" height="{h}" fill="url(#sky)"/>
<circle cx="{sun}" cy="{low}" r="{radius}" fill="#FFE7B8"/>
<path d="M0,{far}l40,-8 50,5 45,-12 60,9 70,-6 50,10 {w},-14V{h}H0Z" fill="#693A5C"/>
<path d="M0,{near}l60,-7 80,4 70,-5 90,6 {w},-8V{h}H0Z" fill="#241A28"/></svg>"""


def paint_summary(scale: float, height: float, draft: SheetDraft, unsaved: bool, can_undo: bool) -> Canvas:
    canvas, sheet = Canvas(scale, WIDTH, height, draft.book), draft.sheet
    canvas.plate(accent=ALLY)
    y = height - BELOW_STAGE
    stage(canvas, miniature_of(sheet), (PADDING, PADDING + 2, INNER, y - PADDING - 2))
    canvas.text(capitals(sheet.name), PADDING, y + 40, 36, TEXT, Typeface.DISPLAY, room=INNER)
    shown = draft.book.platforms[sheet.platform].ranges if sheet.platform else Attribute
    line = " · ".join(f"{each} {draft.who[each]}" for each in shown)
    canvas.text(line, PADDING, y + 66, 17, SECONDARY, room=INNER)
    _derived(canvas, draft, y + 80)
    _body(canvas, draft, y + 164)
    (_fittings if sheet.platform else _load)(canvas, draft, y + 322)
    y = height - PADDING - 110
    canvas.button("save", "Save changes" if unsaved else "Saved", (PADDING, y, INNER, 56), SAVE, unsaved)
    third = (INNER + 6) / 3
    tip = "Undo", "Takes back the last change."
    widgets.tab(
        canvas, "undo", "Undo", (PADDING, y + 64, third - 22, 46), False, tip, (pygame.K_z,), can_undo
    )
    tip = "Print", "Writes a record sheet as a PDF, to play from at a table."
    widgets.tab(
        canvas, "print", "Print", (PADDING + third - 16, y + 64, third - 22, 46), False, tip, (pygame.K_p,)
    )
    canvas.button("back", "Back", (PADDING + 2 * third - 32, y + 64, third + 26, 46), pygame.K_ESCAPE)
    return canvas


def stage(canvas: Canvas, name: str, box: Box) -> None:
    """A miniature against the dusk."""
    x, y, width, height = box
    radius = min(width, height) * 0.3
    sky = DUSK.format(
        w=width,
        h=height,
        sun=width * 0.62,
        low=height * 0.5,
        radius=radius,
        far=height * 0.74,
        near=height * 0.82,
    )
    canvas.picture(svg_art.svg(sky, (width * canvas.scale, height * canvas.scale)), x, y)
    miniature(canvas, name, x + width / 2, y + height * 0.88, width, height * 0.74)


def _derived(canvas: Canvas, draft: SheetDraft, y: float) -> None:
    book, who = draft.book, draft.who
    figures = [
        ("AP", who.turn.ap, explain("AP", book)),
        ("Sprint", max_sprint_charges(book, who), explain("Sprint", book)),
        ("Points", draft.points, ("Points", "Its cost in a skirmish, from its firepower and its toughness.")),
    ]
    across = (INNER + 6) / len(figures)
    for index, (label, figure, tip) in enumerate(figures):
        box = PADDING + across * index, y, across - 6, 68
        canvas.plate(box, fill=INK, cut=6)
        canvas.text(str(figure), box[0] + box[2] / 2, y + 38, 36, TEXT, Typeface.DISPLAY, CENTRE)
        canvas.label(label, box[0] + box[2] / 2, y + 59, align=CENTRE)
        canvas.hotspot(f"derived:{label}", box, tip=tip, pressable=False)


def _body(canvas: Canvas, draft: SheetDraft, top: float) -> None:
    """Armour shows on the doll."""
    width = 136
    for row, pair in enumerate(PLACES):
        for x, location in zip((PADDING, WIDTH - PADDING - width), pair, strict=True):
            part, y = draft.who.body[location], top + 12 + 48 * row
            corners = [(WIDTH / 2 + dx, top + dy) for dx, dy in DOLL[location]]
            canvas.polygon(
                corners, shade(ALLY, INK, 0.45) if part.dr else INK, ALLY if part.dr else SECONDARY, 1.5
            )
            canvas.label(location.label, x, y, TEXT, room=width - 46)
            canvas.text(
                f"DR {part.dr}", x + width, y, 16, ALLY if part.dr else SECONDARY, Typeface.STRONG, RIGHT
            )
            for left, across, pool, paint in (
                (x, 84, part.full[0], ALLY),
                (x + 88, 48, part.full[1], SECONDARY),
            ):
                canvas.fill((left, y + 6, across, 20), shade(paint, INK, 0.55))
                canvas.fill((left, y + 24, across, 2), paint)
                canvas.text(str(pool), left + 6, y + 21, 16, WHITE, Typeface.STRONG)
            tip = location.label, explain("Pools", draft.book)[1], explain("DR", draft.book)[1]
            canvas.hotspot(f"part:{location}", (x, y - 14, width, 42), tip=tip, pressable=False)


def _load(canvas: Canvas, draft: SheetDraft, y: float) -> None:
    book, who = draft.book, draft.who
    kg, burden = counted_kg(who.loadout), load(book, who)
    marks = [limit(who, each) for each in book.core.loads if math.isfinite(each.kg)]
    light, whole = burden is book.core.loads[0], max(1, kg, *marks)
    colour = ALLY if light else CHOICE if burden.sprint_charges else ENEMY
    canvas.rule(PADDING, y - 6, INNER)
    canvas.label(f"Load: {burden.name}", PADDING, y + 22, TEXT if light else colour, room=INNER - 100)
    canvas.text(f"{kg:g} kg", WIDTH - PADDING, y + 23, 22, colour, Typeface.HEADING, RIGHT)
    canvas.fill((PADDING, y + 34, INNER, 16), INK)
    canvas.fill((PADDING, y + 34, INNER * kg / whole, 16), colour)
    written = -math.inf
    for mark in marks:
        x = PADDING + INNER * mark / whole
        canvas.fill((x - 2, y + 30, 2, 24), TEXT)
        if x - max(written, PADDING - 12) > 56:
            canvas.text(f"{mark:g} kg", written := x, y + 72, 16, SECONDARY, align=RIGHT)
    heavier = [f"{each.name}: {explain(each.name, book)[1]}" for each in book.core.loads[1:]]
    tip = "Load", "All that is carried, less what a pack or a powered suit takes off.", *heavier
    canvas.hotspot("load", (PADDING, y, INNER, 78), tip=tip, pressable=False)


def _fittings(canvas: Canvas, draft: SheetDraft, y: float) -> None:
    canvas.rule(PADDING, y - 6, INNER)
    for index, quirk in enumerate(draft.who.character.quirks[:4]):
        box = PADDING + (INNER + 6) / 2 * (index % 2), y + 8 + 36 * (index // 2), (INNER - 6) / 2, 30
        canvas.fill(box, RULE, 3)
        canvas.text(
            quirk.label, box[0] + box[2] / 2, box[1] + 21, 17, TEXT, Typeface.STRONG, CENTRE, room=box[2] - 12
        )
        gloss(canvas, quirk.label, box)
