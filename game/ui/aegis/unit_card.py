"""An Ash & Aegis card adds hit locations round a paper doll, and gauges of AP, stamina and ammunition."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.aegis.view import AegisView
from game.engine.card_and_action_types import Card, Gauge, HealthTrack, as_term_text
from game.engine.components import Identity
from game.render.theme import (
    ALLY,
    DIVIDER_COLOUR,
    ENEMY,
    HIGHLIGHT,
    INK,
    PADDING,
    SECONDARY,
    TEXT,
    WHITE,
    Typeface,
    mix_colours,
)
from game.render.unit_looks import unit_colour
from game.ui.aegis.card_outlook import Outlook
from game.ui.aegis.chimera_body import body_in_full
from game.ui.aegis.paper_doll import DOLL
from game.ui.hud.glossary_tips import explained, term_tip
from game.ui.hud.parts import FIGURE, LINE
from game.ui.hud.unit_card import (
    CARD_WIDTH,
    PORTRAIT_SIZE,
    SMALL_CARD_INDENT,
    meter_bar,
    small_card,
    unit_card,
)
from game.ui.shared.portrait import unit_portrait
from game.ui.toolkit.buttons import Shortcut, Tooltip
from game.ui.toolkit.canvas import RIGHT, Canvas, Handler
from game.ui.toolkit.input.key_bindings import CARD
from game.ui.toolkit.layout import END, Column, Padding, Row, Spacer, Stack, Widget, Wrapper
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.pictures import Drawing, Meter
from game.ui.toolkit.style import LABEL, MEDIUM, SMALL, TIGHT, TextStyle
from game.ui.toolkit.text import Text
from rules.aegis.book import Book

TRACK_WIDTH, FIRST_POOL_WIDTH = 152, 98
SPARE_STEP, SPARE_RADIUS, INTEGRITY_STEP = 11, 5, 6
TICK_WIDTH, TICK_GAP, TICK_INSET = 8, 1.6, 2
GAUGES_HEIGHT, AP_WIDTH, STAMINA_WIDTH = 60, 132, 94
MOST_CHEVRONS, MOST_TICKS = 8, 34
SMALL_GAUGES_HEIGHT = 54
OUTLOOK = TextStyle(17, Typeface.STRONG)
NOT_PRESSING = frozenset({"Chimera-Touched", "Dosed", "Pearls"})
SPENT_AP_FILL = "#4A4322"


def aegis_card(
    book: Book, card: Card, colour: str, outlook: Outlook | None, on_key: Handler | None, byline: str = ""
) -> Widget:
    """Return a card with a blank for its `gauges`, which are a panel apart because a hover changes them."""
    if card.body_plan:
        health: Widget | None = body_in_full(book, card, colour)
    else:
        health = _hit_locations(book, card.tracks) if card.tracks else None
    blank = Spacer(height=GAUGES_HEIGHT) if card.acts else None
    return Stack(
        [unit_card(book, card, colour, health, blank, _outlook_line(outlook), byline), Shortcut(CARD, on_key)]
    )


def small_aegis_card(
    book: Book,
    card: Card,
    who: Identity,
    health: float,
    colour: str,
    outlook: Outlook | None,
    on_key: Handler | None,
) -> Widget:
    """Return the card as it is until it is asked for. It too has a blank for its `gauges`."""
    face = unit_portrait(who, colour, height=PORTRAIT_SIZE)
    portrait = Column([face, Meter(health, unit_colour(who, colour), thickness=6)], gap=2)
    pressing = [each for each in card.conditions if as_term_text(each).term not in NOT_PRESSING]
    foot = meter_bar(book, card.meter, colour) if card.meter and not card.acts else Spacer()
    lines = [_outlook_line(outlook) or Spacer(height=LINE), Wrapper(foot, height=SMALL_GAUGES_HEIGHT)]
    return Stack(
        [small_card(book, card, colour, portrait, pressing, lines, who.byline), Shortcut(CARD, on_key)]
    )


def _outlook_line(outlook: Outlook | None) -> Widget | None:
    return Text(outlook.text, OUTLOOK, outlook.colour, height=LINE) if outlook else None


def gauges(book: Book, card: Card, colour: str, ap_spent: int, rounds_spent: int, whole: bool) -> Widget:
    """Return the foot of a card, showing what the previewed command would spend."""
    ap, stamina, ammunition = card.points, card.stamina, card.ammunition

    def gauge(id: str, term: str, caption: Widget, pips: Drawing) -> Widget:
        # A tooltip on the pips would cover the whole card just as a hover opened it.
        return Column([Tooltip(caption, term_tip(book, term), id), pips], gap=TIGHT)

    ap_caption = f"{ap.label} {ap.left} › {ap.left - ap_spent}" if ap_spent else f"{ap.label} {ap.left}"
    stamina_caption = f"{stamina.label} {stamina.left}/{stamina.full}"
    ap_pips = Drawing(partial(_draw_ap, ap, ap_spent), width=AP_WIDTH, height=LINE)
    chevrons = Drawing(partial(_draw_stamina, stamina, colour), width=STAMINA_WIDTH, height=LINE)
    cells = [gauge("points", ap.label, Text(ap_caption, LABEL, TEXT, width=AP_WIDTH), ap_pips)]
    if whole:
        sprints = Text(stamina_caption, LABEL, TEXT, width=STAMINA_WIDTH)
        cells.append(gauge("stamina", stamina.label, sprints, chevrons))
    weapon = Text(ammunition.label, LABEL, TEXT, grow=1)
    if ammunition.full:
        caption = Row(
            [weapon, Text(f"{ammunition.left} {ammunition.note}".strip(), LABEL, align=RIGHT)], gap=TIGHT
        )
        ticks = Drawing(partial(_draw_rounds, ammunition, rounds_spent), height=LINE)
        cells.append(Wrapper(gauge("ammunition", "Magazine", caption, ticks), grow=1))
    else:
        cells.append(Column([Row([weapon])], grow=1))
    left, height = (PADDING, GAUGES_HEIGHT) if whole else (SMALL_CARD_INDENT, SMALL_GAUGES_HEIGHT)
    return Padding(Row(cells, gap=MEDIUM), (left, 0, PADDING, 0), width=CARD_WIDTH, height=height + SMALL)


def vitality_panel(view: AegisView, behemoth: int, colour: str) -> Widget:
    card = view.card(behemoth)
    assert card.meter is not None
    bar = meter_bar(view.book, card.meter, colour, " · ".join([card.name, *card.conditions[-2:]]))
    return Panel(bar, (PADDING, 6, PADDING, 7), accent=colour, width=CARD_WIDTH)


def _hit_locations(book: Book, tracks: Sequence[HealthTrack]) -> Widget:
    left, right = (
        Column([_track(book, track) for track in side], gap=5, width=TRACK_WIDTH)
        for side in (tracks[::2], tracks[1::2])
    )
    return Padding(Row([left, Drawing(partial(_draw_doll, tracks), grow=1), right]), (0, 0, 0, 6))


def _health_colour(track: HealthTrack) -> str:
    (first, first_full), (second, _) = track.pools
    if first == first_full:
        return ALLY
    if first:
        return HIGHLIGHT
    return ENEMY if second else DIVIDER_COLOUR


def _draw_doll(tracks: Sequence[HealthTrack], canvas: Canvas, box: FRect) -> None:
    for track in tracks:
        colour, (first_pool, _) = _health_colour(track), track.pools[0]
        corners = [(box.centerx + x, box.y + 3 + y) for x, y in DOLL[track.id]]
        canvas.polygon(corners, mix_colours(colour, INK, 0.62 if first_pool else 1), colour, 1.5)


def _track(book: Book, track: HealthTrack) -> Widget:
    integrity, full_integrity = track.integrity

    def draw_spares(canvas: Canvas, box: FRect) -> None:
        for spare in range(track.spares):
            canvas.diamond(box.x + SPARE_STEP * (spare + 0.5), box.centery, SPARE_RADIUS, ALLY)

    def draw_integrity(canvas: Canvas, box: FRect) -> None:
        for pip in range(full_integrity):
            bar = box.x + 2 + INTEGRITY_STEP * pip, box.centery - 5, 4, 11
            canvas.fill(bar, TEXT if pip < integrity else DIVIDER_COLOUR)

    pips = Drawing(draw_integrity, width=INTEGRITY_STEP * full_integrity)
    armour = explained(book, "DR", Row([Text(f"DR {track.dr}", FIGURE, SECONDARY), pips], gap=TIGHT))
    heading = Row([Text(track.label, LABEL, TEXT), Drawing(draw_spares, grow=1), armour], gap=2, height=20)
    first = _pool(*track.pools[0], _health_colour(track), FIRST_POOL_WIDTH)
    second = _pool(*track.pools[1], SECONDARY, TRACK_WIDTH - FIRST_POOL_WIDTH - TIGHT)
    tip = term_tip(book, "Redundancy" if track.spares else "Pools")
    return Tooltip(Column([heading, Row([first, second], gap=TIGHT)], gap=2), tip, "track")


def _pool(left: int, full: int, colour: str, width: float) -> Widget:
    fill = Meter(left / full, mix_colours(colour, INK, 0.55), INK, thickness=20)
    edge = Column([Meter(left / full, colour, INK, thickness=2)], justify=END)
    figures = Padding(Text(f"{left}/{full}", FIGURE, WHITE), (5, 0, 1, 2))
    return Stack([fill, edge, figures], width=width, height=20)


def _draw_ap(ap: Gauge, spent: int, canvas: Canvas, box: FRect) -> None:
    count = max(ap.full, ap.left)
    step, slant = min(32, (box.width - TIGHT) / count), 5
    for index in range(count):
        left, right = box.x + index * step + 1, box.x + (index + 1) * step
        pip = [(left + slant, box.top), (right, box.top), (right - slant, box.bottom), (left, box.bottom)]
        if index < ap.left - spent:
            canvas.polygon(pip, HIGHLIGHT)
        elif index < ap.left:
            canvas.polygon(pip, SPENT_AP_FILL, HIGHLIGHT, 1.5)
        else:
            canvas.polygon(pip, INK, DIVIDER_COLOUR, 1.5)


def _draw_stamina(stamina: Gauge, colour: str, canvas: Canvas, box: FRect) -> None:
    count = min(stamina.full, MOST_CHEVRONS)
    step = min(18, (box.width - TIGHT) / max(1, count))
    shape = ((0, -10), (0.5, -10), (1, 0), (0.5, 10), (0, 10), (0.5, 0))
    for index in range(count):
        chevron = [(box.x + (index + across) * step, box.centery + down) for across, down in shape]
        canvas.polygon(chevron, colour if index < stamina.left else DIVIDER_COLOUR)


def _draw_rounds(magazine: Gauge, spent: int, canvas: Canvas, box: FRect) -> None:
    ticks = min(magazine.full, MOST_TICKS)
    step, strip = box.width / ticks, box.inflate(0, -2 * TICK_INSET)
    for tick in range(ticks):
        rounds = tick * magazine.full / ticks
        colour = (
            TEXT
            if rounds < magazine.left - spent
            else HIGHLIGHT
            if rounds < magazine.left
            else DIVIDER_COLOUR
        )
        canvas.fill((box.x + tick * step, strip.y, min(TICK_WIDTH, step - TICK_GAP), strip.height), colour)
