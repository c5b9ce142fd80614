"""The unit card, with its paper doll."""

import math

from game.engine.display import Card, Gauge, HealthTrack, Ladder, Meter, Readout
from game.render.theme import (
    ALLY,
    CHOICE,
    DISABLED,
    ENEMY,
    INK,
    PADDING,
    RULE,
    SECONDARY,
    TEXT,
    WHITE,
    Typeface,
    shade,
)
from game.text.glossary import explain
from game.ui.hud.tooltip_areas import gloss
from game.ui.toolkit.canvas import RIGHT, Canvas, Point, capitals, text_width
from rules.rulebook import Rulebook

WIDTH = 440
HEAD, TRACK_ROW, METER, READOUT_ROW, GAUGES = 50, 47, 56, 25, 74
ALARMS = (TEXT, CHOICE, ENEMY, DISABLED)
CONDITION_ROW, LADDER = 30, 70
MOST_PIPS = 8

_ARM = [(21, 27), (30, 31), (35, 56), (36, 78), (28, 78), (25, 56), (21, 45)]
_LEG = [(14, 72), (2, 72), (4, 102), (6, 134), (21, 134), (16, 126), (17, 100)]
_FORELEG = [(17, 18), (28, 18), (31, 60), (34, 96), (20, 96), (21, 60)]
DOLL: dict[str, list[Point]] = {
    "head": [(-10, 6), (-7, 1), (0, 0), (7, 1), (10, 6), (10, 17), (5, 23), (-5, 23), (-10, 17)],
    "torso": [(-17, 27), (17, 27), (18, 44), (13, 68), (-13, 68), (-18, 44)],
    "left-arm": [*_ARM],
    "right-arm": [(-x, y) for x, y in _ARM],
    "left-leg": [*_LEG],
    "right-leg": [(-x, y) for x, y in _LEG],
    "front-left-leg": [(x + 4, y + 66) for x, y in _FORELEG],
    "front-right-leg": [(-x - 4, y + 66) for x, y in _FORELEG],
}


def paint_card(scale: float, card: Card, colour: str, cost: int, rounds: int, book: Rulebook) -> Canvas:
    """`cost` and `rounds` are what the command being weighed would spend."""
    rows = _condition_rows(scale, card)
    top = CONDITION_ROW * len(rows)
    tracks = TRACK_ROW * len(card.tracks) // 2 + 15 * bool(card.tracks) + LADDER * len(card.ladders)
    dashboard = (
        METER * bool(card.meter) + READOUT_ROW * math.ceil(len(card.readouts) / 3) + 10 * bool(card.readouts)
    )
    height = HEAD + tracks + dashboard + GAUGES * card.acts
    canvas = Canvas(scale, WIDTH, top + height, book)
    for index, row in enumerate(rows):
        for condition, x, width in row:
            box = (x, top - CONDITION_ROW * (index + 1), width, 24)
            canvas.fill(box, CHOICE, 3)
            canvas.label(condition, x + 8, box[1] + 18, INK)
            canvas.hotspot("condition", box, tip=explain(condition, canvas.book), pressable=False)
    canvas.plate((0, top, WIDTH, height), colour)
    end = canvas.text(capitals(card.name), PADDING, top + 38, 28, TEXT, Typeface.DISPLAY, room=160)
    canvas.text(card.attributes, end + 14, top + 37, 16, SECONDARY, room=330 - end - 14)
    canvas.label(card.status, WIDTH - PADDING, top + 37, colour, RIGHT, room=86)
    if card.tracks or card.ladders:
        gloss(canvas, "Attributes", (end + 14, top + 20, 330 - end - 14, 24))
    canvas.hotspot("name", (0, top, 330, 50), tip=(card.name, *card.details), pressable=False)
    canvas.hotspot("status", (330, top, 110, 50), tip=explain(card.status, canvas.book), pressable=False)
    canvas.rule(PADDING, top + 50, WIDTH - 2 * PADDING)
    for index, track in enumerate(card.tracks):
        _track(canvas, track, PADDING + index % 2 * 256, top + 72 + index // 2 * 47, top + 60)
    for index, ladder in enumerate(card.ladders):
        _ladder(canvas, ladder, top + HEAD + LADDER * index)
    y = top + HEAD + tracks
    if card.meter:
        _meter(canvas, card.meter, colour, y)
    for index, readout in enumerate(card.readouts):
        _readout(canvas, readout, index % 3, y + METER * bool(card.meter) + 4 + index // 3 * READOUT_ROW)
    if card.acts:
        y += dashboard
        canvas.rule(PADDING, y, WIDTH - 2 * PADDING)
        _points(canvas, card.points, cost, y + 24)
        _stamina(canvas, card.stamina, colour, y + 24)
        _ammunition(canvas, card.ammunition, rounds, y + 24)
    return canvas


def paint_vitality(scale: float, card: Card, colour: str, book: Rulebook) -> Canvas:
    """A Behemoth's bar, which stays on screen."""
    assert card.meter is not None
    canvas = Canvas(scale, WIDTH, METER + 6, book)
    canvas.plate(accent=colour)
    _meter(canvas, card.meter, colour, 2, " · ".join([card.name, *card.conditions[-2:]]))
    return canvas


def _meter(canvas: Canvas, meter: Meter, colour: str, y: float, title: str = "") -> None:
    width = WIDTH - 2 * PADDING
    canvas.label(title or meter.label, PADDING, y + 20, TEXT, room=width - 60)
    if meter.dr:
        canvas.text(f"DR {meter.dr}", WIDTH - PADDING, y + 20, 16, SECONDARY, Typeface.STRONG, RIGHT)
        gloss(canvas, "DR", (WIDTH - PADDING - 50, y + 4, 50, 20))
    canvas.fill((PADDING, y + 27, width, 22), INK)
    canvas.fill((PADDING, y + 27, width * meter.left / meter.full, 22), shade(colour, INK, 0.45))
    for mark in meter.marks:
        canvas.fill((PADDING + width * mark - 1, y + 24, 2, 28), TEXT)
    canvas.text(f"{meter.left}/{meter.full}", PADDING + 6, y + 44, 18, WHITE, Typeface.STRONG)
    canvas.hotspot(
        "meter", (PADDING, y + 4, width, 48), tip=explain(meter.label, canvas.book), pressable=False
    )


def _ladder(canvas: Canvas, ladder: Ladder, y: float) -> None:
    """The tiers empty from the left, and the one that it is in is named in colour."""
    count, full = len(ladder.tiers), ladder.per_tier * len(ladder.tiers)
    step, tone = (WIDTH - 2 * PADDING + 4) / count, (ALLY, CHOICE, ENEMY, ENEMY)[ladder.tier]
    canvas.label(ladder.label, PADDING, y + 20, TEXT)
    canvas.text(
        f"{ladder.left}/{full}".replace("-", "−"), WIDTH - PADDING, y + 20, 18, WHITE, Typeface.STRONG, RIGHT
    )
    for tier, (name, penalty) in enumerate(ladder.tiers):
        x, pip = PADDING + step * tier, (step - 4) / ladder.per_tier
        for point in range(ladder.per_tier):
            lost = tier * ladder.per_tier + point < full - ladder.left
            canvas.fill((x + pip * point, y + 27, max(1, pip - 2), 16), RULE if lost else tone, outline=lost)
        words = f"{name} {penalty}".replace("-", "−") if penalty else name
        here = tier == ladder.tier
        canvas.text(words, x, y + 61, 15, tone if here else DISABLED, Typeface.HEADING, room=step - 4)
    gloss(canvas, ladder.label, (PADDING, y + 4, WIDTH - 2 * PADDING, LADDER - 8))


def _readout(canvas: Canvas, readout: Readout, column: int, y: float) -> None:
    width = (WIDTH - 2 * PADDING - 8) / 3
    x, tone = PADDING + column * (width + 4), ALARMS[min(readout.alarm, len(ALARMS) - 1)]
    box = (x, y, width, READOUT_ROW - 3)
    canvas.fill(box, shade(tone, INK, 0.78) if readout.alarm else INK, 3)
    room = min(width - 44, text_width(canvas.scale, readout.value, 16, Typeface.STRONG) + 2)
    canvas.text(readout.label, x + 5, y + 16, 16, SECONDARY, Typeface.HEADING, room=width - room - 12)
    canvas.text(readout.value, x + width - 5, y + 16, 16, tone, Typeface.STRONG, RIGHT, room=room)
    tip = f"{readout.label}: {readout.value}", explain(readout.term or readout.label, canvas.book)[1]
    canvas.hotspot("readout", box, tip=tip, pressable=False)


def _condition_rows(scale: float, card: Card) -> list[list[tuple[str, float, float]]]:
    rows: list[list[tuple[str, float, float]]] = []
    x: float = WIDTH
    for condition in card.conditions:
        width = text_width(scale, capitals(condition), 16, Typeface.HEADING, 1) + 14
        if x + width > WIDTH:
            rows.append([])
            x = 0
        rows[-1].append((condition, x, width))
        x += width + 6
    return rows


def _track(canvas: Canvas, track: HealthTrack, x: float, y: float, doll_top: float) -> None:
    (first, first_full), (second, second_full) = track.pools
    tone = ALLY if first == first_full else CHOICE if first else ENEMY if second else RULE
    corners = [(WIDTH / 2 + dx, doll_top + dy) for dx, dy in DOLL[track.id]]
    canvas.polygon(corners, shade(tone, INK, 0.62 if first else 1), tone, 1.5)
    end = canvas.label(track.label, x, y, TEXT)
    for spare in range(track.spares):
        canvas.diamond(end + 9 + 11 * spare, y - 6, 5, ALLY)
    integrity, full_integrity = track.integrity
    canvas.text(f"DR {track.dr}", x + 148 - 6 * full_integrity, y, 16, SECONDARY, Typeface.STRONG, RIGHT)
    for pip in range(full_integrity):
        canvas.fill((x + 154 - 6 * (full_integrity - pip), y - 11, 4, 11), TEXT if pip < integrity else RULE)
    for left, width, have, full, paint in (
        (x, 98, first, first_full, tone),
        (x + 102, 50, second, second_full, SECONDARY),
    ):
        canvas.fill((left, y + 6, width, 20), INK)
        canvas.fill((left, y + 6, width * have / full, 20), shade(paint, INK, 0.55))
        canvas.fill((left, y + 24, width * have / full, 2), paint)
        canvas.text(f"{have}/{full}", left + 5, y + 21, 16, WHITE, Typeface.STRONG, room=width - 6)
    gloss(canvas, "DR", (x + 70, y - 14, 84, 18))
    canvas.hotspot(
        "track",
        (x, y - 14, 152, 42),
        tip=explain("Redundancy" if track.spares else "Pools", canvas.book),
        pressable=False,
    )


def _points(canvas: Canvas, gauge: Gauge, cost: int, y: float) -> None:
    canvas.label(f"{gauge.label} {gauge.left}" + f" › {gauge.left - cost}" * bool(cost), PADDING, y, TEXT)
    count = max(gauge.full, gauge.left)
    step = min(32, 128 / count)
    for index in range(count):
        x = PADDING + index * step
        pip = [(x + 6, y + 10), (x + step, y + 10), (x + step - 5, y + 34), (x + 1, y + 34)]
        if index < gauge.left - cost:
            canvas.polygon(pip, CHOICE)
        else:
            spending = index < gauge.left
            canvas.polygon(pip, "#4A4322" if spending else INK, CHOICE if spending else RULE, 1.5)
    canvas.hotspot(
        "points", (PADDING, y - 16, 132, 52), tip=explain(gauge.label, canvas.book), pressable=False
    )


def _stamina(canvas: Canvas, gauge: Gauge, colour: str, y: float) -> None:
    canvas.label(f"{gauge.label} {gauge.left}/{gauge.full}", 160, y, TEXT, room=96)
    count = min(gauge.full, MOST_PIPS)
    step = min(18, 90 / max(1, count))
    for index in range(count):
        x, half = 160 + index * step, step / 2
        chevron = [
            (x, y + 12),
            (x + half, y + 12),
            (x + step, y + 22),
            (x + half, y + 32),
            (x, y + 32),
            (x + half, y + 22),
        ]
        canvas.polygon(chevron, colour if index < gauge.left else RULE)
    canvas.hotspot("stamina", (160, y - 16, 96, 52), tip=explain(gauge.label, canvas.book), pressable=False)


def _ammunition(canvas: Canvas, gauge: Gauge, spending: int, y: float) -> None:
    left, width = 266, WIDTH - PADDING - 266
    count = f"{gauge.left} {gauge.note}".strip() if gauge.full else ""
    room = width - 6 - text_width(canvas.scale, count, 16, Typeface.HEADING, 1)
    canvas.label(gauge.label, left, y, TEXT, room=room)
    canvas.label(count, left + width, y, align=RIGHT)
    ticks = min(gauge.full, 34)
    for tick in range(ticks):
        round_ = tick * gauge.full / ticks
        paint = TEXT if round_ < gauge.left - spending else CHOICE if round_ < gauge.left else RULE
        canvas.fill((left + tick * width / ticks, y + 12, min(8, width / ticks - 1.6), 20), paint)
    if gauge.full:
        canvas.hotspot(
            "ammunition", (left, y - 16, width, 52), tip=explain("Magazine", canvas.book), pressable=False
        )
