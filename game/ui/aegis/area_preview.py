"""These panels preview what is aimed at the ground: a blast, a cone of fire or an impact."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pygame import FRect

from game.aegis.actions.attack_actions import describe_blast
from game.aegis.plans.grenade_landing_and_risk import BlastPlan, Delivery
from game.aegis.plans.plan_types import ConePlan, ImpactPlan
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.card_and_action_types import LEAST_PERCENT, percent
from game.engine.commands import Command
from game.engine.forecast import Forecast
from game.match.attack_rows import helped_units, most_affected
from game.match.click_planner import ClickPreview
from game.render.theme import ALLY, ENEMY, HIGHLIGHT, INK, SECONDARY, TEXT
from game.ui.aegis.area_overlay import AIM, LANDING_SHADES, friendly_fire
from game.ui.aegis.roll_breakdown import check_line, check_sections
from game.ui.hud.glossary_tips import explained
from game.ui.hud.odds_and_modifiers import (
    PREVIEW_INNER,
    Chance,
    distance_text,
    large_chances,
    line,
    lines,
    note,
    preview_panel,
    title_line,
)
from game.ui.hud.parts import FIGURE, LINE
from game.ui.toolkit.canvas import CENTRE, RIGHT, Canvas, Handler
from game.ui.toolkit.layout import Grid, Spacer, Stack, Widget
from game.ui.toolkit.panels import Tint
from game.ui.toolkit.pictures import Drawing
from game.ui.toolkit.style import BODY, LABEL, LARGE, NOTE, STRONG
from game.ui.toolkit.text import Paragraph, Text
from rules.aegis.terms import Payload, ScatterDirection

MOST_ROWS, MOST_DANGERS = 7, 3
COLUMN_WIDTH = 56
ALLY_MARK_RADIUS, OTHER_MARK_RADIUS = 6, 7


class UnitAtRisk(NamedTuple):
    unit: AegisUnit
    chances: Sequence[float]
    ally: bool = False


def blast_preview(
    view: AegisView,
    click: ClickPreview,
    colours: Mapping[str, str],
    forecast: Forecast | None,
    working_open: bool,
    toggle_working: Handler,
) -> Widget:
    plan, book = click.area, view.book
    assert isinstance(plan, BlastPlan)
    top = [
        title_line(plan.name, distance_text(f"{plan.metres:.0f} m")),
        _summary(describe_blast(view, plan.blast)),
        large_chances(book, _delivery_chance(plan), _catch_chance(view, plan)),
    ]
    scatter = explained(book, "Scatter", _scatter(plan)) if len(plan.scatters) > 1 else None
    risks = [
        UnitAtRisk(each.unit, (each.core, each.outer), each.unit.side == view.side) for each in plan.risks
    ]
    table = _risk_table(view, ("Caught in", "Core", "Outer"), risks, colours)
    warnings = [_summary(warning, HIGHLIGHT) for warning in _warnings(plan)]
    working = check_sections(book, plan.check) if working_open else []
    roll = check_line(plan.check, working_open, toggle_working) if plan.check else None
    dangers = _danger_changes(view, click, forecast)
    return preview_panel(top, scatter, lines([table, *warnings]), dangers, *working, roll)


def cone_preview(
    view: AegisView, click: ClickPreview, colours: Mapping[str, str], forecast: Forecast | None
) -> Widget:
    plan, book = click.area, view.book
    assert isinstance(plan, ConePlan)
    all_pass = math.prod(check.chance for _, check in plan.checks)
    top = [
        title_line("Suppress", distance_text(f"{plan.cone.degrees:g}°, {plan.cone.metres:g} m")),
        _summary(f"Pinned costs {book.core.ap.pinned} AP and rules out aiming. No pack can mob in the cone."),
    ]
    risks = [UnitAtRisk(unit, (1 - check.chance,)) for unit, check in plan.checks]
    table = _risk_table(view, ("In the cone", "Pinned"), risks, colours)
    chances = [*_friend_helped(view, click, forecast), Chance(1 - all_pass, "To pin anyone")]
    return preview_panel([*top, large_chances(book, *chances)], table, _danger_changes(view, click, forecast))


def _friend_helped(view: AegisView, click: ClickPreview, forecast: Forecast | None) -> list[Chance]:
    """Return the chance afterwards of the soldier whose danger falls most, if anyone's does."""
    if forecast is None or click.command is None:
        return []
    now, after = forecast.dangers, forecast.dangers_after(click.command)
    return [Chance(after[id], f"Down, from {percent(now[id])}") for id in helped_units(now, [after])[:1]]


def impact_preview(view: AegisView, command: Command, colours: Mapping[str, str]) -> Widget:
    plan = view.preview(command)
    assert isinstance(plan, ImpactPlan)
    weapon = plan.weapon
    damage = f"{weapon.base} + d{weapon.die} to whatever doesn't dodge."
    if weapon.outright:
        damage += " A person gets no damage roll."
    risks = [UnitAtRisk(unit, (odds.hit, odds.drop), unit.side == view.side) for unit, odds in plan.odds]
    table = _risk_table(view, ("In its way", "Struck", "Drop"), risks, colours)
    return preview_panel([title_line(weapon.name), _summary(damage)], table)


def _danger_changes(view: AegisView, click: ClickPreview, forecast: Forecast | None) -> Widget | None:
    """Return what the command does to the chance of being down, for the soldiers to whom it matters most."""
    if forecast is None or click.command is None:
        return None
    now, after = forecast.dangers, forecast.dangers_after(click.command)
    wounds = isinstance(click.area, BlastPlan) and click.area.blast.payload is not Payload.SMOKE
    notes, proviso = [], ", unless wounds slow the enemy" if wounds else ""
    for id in most_affected(now, [after])[:MOST_DANGERS]:
        name, before, then = view.units[id].name, percent(now[id]), percent(after[id])
        if before == then:
            notes.append(note(f"{name}: still {before}{proviso}", SECONDARY, STRONG))
        else:
            notes.append(note(f"{name}: {before} to {then}", ENEMY if after[id] > now[id] else ALLY, STRONG))
    heading = line(Text("Down once the enemy has acted", LABEL))
    return explained(view.book, "Down", lines([heading, *notes])) if notes else None


def _summary(text: str, colour: str = SECONDARY) -> Widget:
    return Paragraph(text, NOTE, colour, max_lines=2)


def _delivery_chance(plan: BlastPlan) -> Chance:
    if plan.kick:
        return Chance(plan.landings.get(plan.at, 0), "Goes off there")
    if plan.delivery is Delivery.PLANTED:
        return Chance(plan.check.chance if plan.check else 1, "To set")
    return Chance(plan.scatters.get(None, 0), "On target")


def _catch_chance(view: AegisView, plan: BlastPlan) -> Chance:
    if ally := friendly_fire(plan):
        return Chance(ally.caught, "Ally in blast", ENEMY)
    enemies = (risk.caught for risk in plan.risks if risk.unit.side != view.side and risk.unit.able)
    return Chance(max(enemies, default=0), "Enemy caught", TEXT)


def _scatter_key() -> Widget:
    """Return the key to the shades of the landing cells on the board."""
    shades = [*((each.label, each.fill, each.ink) for each in reversed(LANDING_SHADES)), ("Aim", AIM, INK)]
    swatches = [
        Tint(Text(label, FIGURE, ink, align=CENTRE), fill=fill, radius=0) for label, fill, ink in shades
    ]
    return Grid(swatches, len(swatches), gap=1, rows=1, row_gap=0, width=PREVIEW_INNER, height=20)


SCATTER_KEY = _scatter_key()


def _scatter(plan: BlastPlan) -> Widget:
    ways = {
        way: sum(chance for each, chance in plan.scatters.items() if each and each.direction is way)
        for way in ScatterDirection
    }
    likeliest = sorted((way for way in ways if ways[way] >= LEAST_PERCENT), key=lambda way: -ways[way])[:3]
    chances = " · ".join(f"{way.label} {percent(ways[way])}" for way in likeliest)
    heading = line(Text("Scatter", LABEL), Text(chances, FIGURE, align=RIGHT, grow=1), height=28)
    return lines([heading, SCATTER_KEY, line(height=4)])


def _risk_table(
    view: AegisView, headings: Sequence[str], risks: Sequence[UnitAtRisk], colours: Mapping[str, str]
) -> Widget:
    """Return a table of who may be hit. If some must be left out, allies are listed first."""
    shown = (
        risks if len(risks) <= MOST_ROWS else sorted(risks, key=lambda risk: not risk.ally)[: MOST_ROWS - 1]
    )
    header = line(
        Text(headings[0], LABEL, grow=1),
        *(Text(heading, LABEL, align=RIGHT, width=COLUMN_WIDTH) for heading in headings[1:]),
    )
    rows = [header, *(_risk_line(risk, colours[risk.unit.side]) for risk in shown)]
    if not risks:
        rows.append(note("Nobody in sight", SECONDARY, BODY))
    elif len(shown) < len(risks):
        rows.append(note(f"and {len(risks) - len(shown)} more", SECONDARY, BODY))
    column_tips = line(
        explained(view.book, headings[0], Spacer(), grow=1),
        *(explained(view.book, heading, Spacer(width=COLUMN_WIDTH)) for heading in headings[1:]),
        height=LINE * len(rows),
    )
    return Stack([lines(rows), column_tips])


def _risk_line(risk: UnitAtRisk, colour: str) -> Widget:
    def draw_marker(canvas: Canvas, box: FRect) -> None:
        if colour == ALLY:
            canvas.disc(*box.center, ALLY_MARK_RADIUS, colour)
        else:
            canvas.diamond(*box.center, OTHER_MARK_RADIUS, colour)

    name, ink = (f"{risk.unit.name} (ally)", colour) if risk.ally else (risk.unit.name, TEXT)
    chances = (
        Text(percent(chance) if chance else "–", STRONG, ink, align=RIGHT, width=COLUMN_WIDTH, height=LINE)
        for chance in risk.chances
    )
    return line(Drawing(draw_marker, width=LARGE), Text(name, BODY, ink, grow=1), *chances)


def _warnings(plan: BlastPlan) -> list[str]:
    warnings = []
    if plan.falls_short:
        warnings.append("Out of range: it falls short, and scatters.")
    if plan.delivery is Delivery.PLANTED:
        warnings.append("It goes off as your turn ends. Get clear first.")
    if plan.kick:
        kicker, chance = plan.kick
        warnings.append(f"{kicker.name} kicks a good throw clear: {percent(chance)}.")
    breaches: Counter[str] = Counter()
    for cell, chance in plan.breaches.items():
        kind = plan.terrain.tile(cell).kind.replace("-", " ")
        breaches[kind] = max(breaches[kind], round(100 * chance))
    if breaches:
        warnings.append("Breaks " + ", ".join(f"{kind} {best}%" for kind, best in breaches.most_common(3)))
    return warnings
