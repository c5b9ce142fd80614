"""The preview panel for what is aimed at the ground."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from game.aegis.actions.attack_actions import describe
from game.aegis.plans.blast_landing import BlastPlan, Delivery
from game.aegis.plans.plan_types import ConePlan, ImpactPlan
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.commands import Command
from game.engine.display import percent
from game.match.planner import ClickPreview
from game.render.theme import ALLY, CHOICE, ENEMY, INK, PADDING, SECONDARY, TEXT, Typeface
from game.ui.aegis.area_overlay import AIM, LANDING_SCALE, friendly_fire
from game.ui.aegis.roll_breakdown import working, working_height
from game.ui.hud.preview_parts import ANSWER, EDGE, INNER, ROW, WIDTH, answer
from game.ui.hud.tooltip_areas import gloss
from game.ui.toolkit.canvas import CENTRE, RIGHT, Canvas, capitals, leading, wrap
from rules.aegis.terms import Direction

MOST_ROWS = 6
SCATTER = 66

Row = tuple[AegisUnit, str, Sequence[float]]
"""A unit, what to call it, and its chances."""


def paint_blast(scale: float, view: AegisView, forecast: ClickPreview, colours: Mapping[str, str]) -> Canvas:
    plan = forecast.area
    assert isinstance(plan, BlastPlan)
    check, scatters = plan.check, len(plan.scatters) > 1
    summary = wrap(scale, describe(view, plan.blast), INNER, 16, 2)
    notes = [line for note in _notes(plan) for line in wrap(scale, note, INNER, 16, 2)]
    rows: list[Row] = [
        (risk.unit, risk.unit.name + " (ally)" * (risk.unit.side == view.side), (risk.core, risk.outer))
        for risk in plan.risks
    ]
    top = 52 + leading(16) * len(summary)
    middle = top + ANSWER + (working_height(check) if check else 0)
    bottom = middle + SCATTER * scatters
    canvas = Canvas(scale, WIDTH, bottom + _table_height(rows) + leading(16) * len(notes) + 10, view.book)
    _heading(canvas, plan.name, f"{plan.metres:.0f} m", summary)
    planted = plan.delivery is Delivery.PLANTED
    first = (check.chance if check else 1, "To set") if planted else (plan.scatters.get(None, 0), "On target")
    if plan.kick:
        first = plan.landings.get(plan.at, 0), "Goes off there"
    worst = friendly_fire(plan)
    enemies = [risk.caught for risk in plan.risks if risk.unit.side != view.side and risk.unit.able]
    second = (
        (worst.caught, "Ally in blast", ENEMY) if worst else (max(enemies, default=0), "Enemy caught", TEXT)
    )
    answer(canvas, top, (*first, CHOICE), second)
    if check:
        working(canvas, check, top + ANSWER)
    if scatters:
        _scatter(canvas, plan, middle)
    _table(canvas, bottom, ("Caught in", "Core", "Outer"), rows, colours)
    canvas.lines(notes, PADDING, bottom + _table_height(rows) + 14, 16, CHOICE)
    return canvas


def paint_cone(scale: float, view: AegisView, forecast: ClickPreview, colours: Mapping[str, str]) -> Canvas:
    plan = forecast.area
    assert isinstance(plan, ConePlan)
    cost = view.book.core.ap.pinned
    summary = wrap(
        scale, f"Pinned costs {cost} AP and rules out aiming. No pack can mob in the cone.", INNER, 16, 2
    )
    rows: list[Row] = [(unit, unit.name, (1 - check.chance,)) for unit, check in plan.checks]
    top = 52 + leading(16) * len(summary)
    canvas = Canvas(scale, WIDTH, top + ANSWER + _table_height(rows) + 10, view.book)
    _heading(canvas, "Suppress", f"{plan.cone.degrees:g}°, {plan.cone.metres:g} m", summary)
    answer(canvas, top, (1 - math.prod(check.chance for _, check in plan.checks), "To pin anyone", CHOICE))
    _table(canvas, top + ANSWER, ("In the cone", "Pinned"), rows, colours)
    return canvas


def paint_impact(scale: float, view: AegisView, command: Command, colours: Mapping[str, str]) -> Canvas:
    plan = view.preview(command)
    assert isinstance(plan, ImpactPlan)
    weapon = plan.weapon
    text = (
        f"{weapon.base} + d{weapon.die} to whatever doesn't dodge."
        + " A person gets no damage roll." * bool(weapon.outright)
    )
    summary = wrap(scale, text, INNER, 16, 2)
    rows: list[Row] = [
        (unit, unit.name + " (ally)" * (unit.side == view.side), (odds.hit, odds.drop))
        for unit, odds in plan.odds
    ]
    top = 60 + leading(16) * len(summary)
    canvas = Canvas(scale, WIDTH, top + _table_height(rows) + 10, view.book)
    _heading(canvas, weapon.name, "", summary)
    _table(canvas, top, ("In its way", "Struck", "Drop"), rows, colours)
    return canvas


def _heading(canvas: Canvas, title: str, distance: str, summary: list[str]) -> None:
    canvas.plate(accent=CHOICE)
    canvas.text(capitals(title), PADDING, 38, 28, TEXT, Typeface.DISPLAY, room=210)
    canvas.text(distance, EDGE, 37, 18, SECONDARY, Typeface.STRONG, RIGHT)
    canvas.lines(summary, PADDING, 62, 16, SECONDARY)


def _scatter(canvas: Canvas, plan: BlastPlan, top: float) -> None:
    ways = {
        way: sum(p for each, p in plan.scatters.items() if each and each.direction is way)
        for way in Direction
    }
    likeliest = sorted((way for way in ways if ways[way] >= 0.005), key=lambda way: -ways[way])[:3]
    canvas.label("Scatter", PADDING, top + 16)
    text = " · ".join(f"{way.label} {percent(ways[way])}" for way in likeliest)
    canvas.text(text, EDGE, top + 16, 16, TEXT, Typeface.STRONG, RIGHT, room=INNER - 72)
    swatches = [*((label, fill, ink) for _, label, fill, ink in reversed(LANDING_SCALE)), ("Aim", AIM, INK)]
    width = INNER / len(swatches)
    for index, (label, fill, ink) in enumerate(swatches):
        canvas.fill((PADDING + index * width, top + 26, width - 1, 20), fill)
        canvas.text(label, PADDING + (index + 0.5) * width, top + 42, 16, ink, Typeface.STRONG, CENTRE)
    canvas.rule(PADDING, top + 56, INNER)
    gloss(canvas, "Scatter", (PADDING, top, INNER, 50))


def _table_height(rows: Sequence[Row]) -> float:
    return 24 + ROW * max(1, min(len(rows), MOST_ROWS + 1))


def _table(
    canvas: Canvas, top: float, headings: Sequence[str], rows: list[Row], colours: Mapping[str, str]
) -> None:
    """The thrower's friends are never among those left out."""
    columns = [EDGE - 64 * index for index in reversed(range(len(headings) - 1))]
    canvas.label(headings[0], PADDING, top + 14)
    height = _table_height(rows)
    gloss(canvas, headings[0], (PADDING, top, columns[0] - 60 - PADDING, height))
    for x, heading in zip(columns, headings[1:], strict=True):
        canvas.label(heading, x, top + 14, align=RIGHT)
        gloss(canvas, heading, (x - 60, top, 64, height))
    shown = (
        rows
        if len(rows) <= MOST_ROWS + 1
        else sorted(rows, key=lambda row: row[1] == row[0].name)[:MOST_ROWS]
    )
    y = top + 14 + ROW
    for unit, name, chances in shown:
        colour = colours[unit.side]
        if colour == ALLY:
            canvas.disc(PADDING + 7, y - 6, 6, colour)
        else:
            canvas.diamond(PADDING + 7, y - 6, 7, colour)
        ink = TEXT if name == unit.name else colour
        canvas.text(name, PADDING + 24, y, 18, ink, room=columns[0] - PADDING - 76)
        for x, chance in zip(columns, chances, strict=True):
            canvas.text(percent(chance) if chance else "–", x, y, 18, ink, Typeface.STRONG, RIGHT)
        y += ROW
    if len(shown) < len(rows) or not rows:
        canvas.text(
            f"and {len(rows) - len(shown)} more" if rows else "Nobody in sight", PADDING, y, 18, SECONDARY
        )


def _notes(plan: BlastPlan) -> list[str]:
    notes = ["Out of range: it falls short, and scatters."] * plan.falls_short
    notes += ["It goes off as your turn ends. Get clear first."] * (plan.delivery is Delivery.PLANTED)
    if kick := plan.kick:
        notes.append(f"{kick[0].name} kicks a good throw clear: {percent(kick[1])}.")
    best: Counter[str] = Counter()
    for cell, chance in plan.breaches.items():
        kind = plan.terrain.tile(cell).kind.replace("-", " ")
        best[kind] = max(best[kind], round(100 * chance))
    if best:
        notes.append("Breaks " + ", ".join(f"{kind} {chance}%" for kind, chance in best.most_common(3)))
    return notes
