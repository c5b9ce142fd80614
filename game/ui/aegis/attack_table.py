"""The table of attacks has a row for each way to attack one target, and says more of the chosen row."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from game.aegis.plans.grenade_landing_and_risk import BlastPlan
from game.aegis.plans.plan_types import AegisPlan, AttackPlan, ContestPlan
from game.aegis.view import AegisView
from game.engine.card_and_action_types import LEAST_PERCENT, HealthTrack, percent
from game.engine.forecast import WORTH_A_WARNING, Forecast, may_collapse
from game.grid.cells import distance
from game.match.attack_choice import AttackChoice, takes_aim
from game.match.attack_rows import AttackRow, Dangers, attack_rows, changed_units, helped_units, most_harmed
from game.match.click_planner import TableSubject
from game.render.theme import DISABLED, ENEMY, HIGHLIGHT, INK, SECONDARY, TEXT, Typeface
from game.ui.aegis.attack_notes import row_summary, row_working
from game.ui.aegis.chimera_body import body_outline
from game.ui.hud.glossary_tips import explained, term_tip
from game.ui.hud.handlers import HudHandlers, attack_row_id
from game.ui.hud.odds_and_modifiers import (
    PREVIEW_INNER,
    distance_text,
    lines,
    note,
    preview_panel,
    title_line,
)
from game.ui.hud.parts import side_badge
from game.ui.shared.portrait import unit_portrait
from game.ui.toolkit.buttons import Pressable, Tooltip
from game.ui.toolkit.canvas import CENTRE, RIGHT, text_width
from game.ui.toolkit.layout import END, Column, Grid, Row, Spacer, Widget
from game.ui.toolkit.panels import Tint
from game.ui.toolkit.pictures import Meter
from game.ui.toolkit.style import LABEL, NOTE, SMALL, TIGHT, TextStyle
from game.ui.toolkit.text import KeyCap, Paragraph, Text

ROW_HEIGHT, HEADING_HEIGHT, PART_HEIGHT, PORTRAIT_SIZE = 29, 18, 25, 52
OUTLINE_WIDTH = 64
KEY_WIDTH, AP_WIDTH, CHANCE_WIDTH, DANGER_WIDTH = 24, 24, 50, 92
ROW_LABEL, ROW_FIGURE = TextStyle(19, Typeface.STRONG), TextStyle(21, Typeface.HEADING)
SMALL_PRINT = TextStyle(16, Typeface.HEADING)
NOTHING = "–"


class DangerColumn(NamedTuple):
    """One soldier's chance of being down once the enemy has acted: now, and after each open row."""

    name: str
    now: float
    after: Mapping[AttackChoice, float]
    warnings: Mapping[AttackChoice, str]
    """These rows would put somebody in more danger, and each has a line to say so."""


def attack_table(
    view: AegisView,
    subject: TableSubject,
    aim: str | None,
    colour: str,
    keys: Mapping[str, int],
    forecast: Forecast | None,
    handlers: HudHandlers,
    working_open: bool,
    settled: bool,
) -> Widget:
    """Return the table. Its rows hold still as the choice changes, because the working opens above it.

    The danger after area fire is slow to work out, so it is left blank until the table has `settled`.
    """
    rows = attack_rows(view, subject.there, view.units[subject.target], subject.choice, aim)
    chosen = next((row for row in rows if row.choice == subject.choice), rows[0])
    weighed = [row for row in rows if not row.objection and (settled or not row.action.pointed)]
    danger = _danger_column(view, weighed, forecast, subject.target) if forecast and weighed else None
    parts = {track.id: track for track in view.card(subject.target).tracks}
    worse_off = _warning(danger, rows, chosen) if danger else None
    table = [
        note(worse_off, ENEMY) if worse_off else None,
        _headings(view, danger),
        *(
            _row(row, _label(row, parts), keys.get(row.action.id), row is chosen, subject, danger, handlers)
            for row in rows
        ),
    ]
    part = parts.get(chosen.choice.aim or "")
    panel = preview_panel(
        _target_summary(view, subject, colour, handlers),
        lines(table),
        row_summary(view, chosen, subject.target, part, working_open, handlers),
        accent=colour,
    )
    return Column([row_working(view, chosen) if working_open else None, panel], gap=TIGHT)


def _warning(danger: DangerColumn, rows: Sequence[AttackRow], chosen: AttackRow) -> str:
    """Return the chosen row's warning, or else another's, or else a line if no row is any help."""
    if row := next((each for each in (chosen, *rows) if each.choice in danger.warnings), None):
        return f"{row.action.label} {danger.warnings[row.choice]}"
    useless = all(danger.now - each < LEAST_PERCENT for each in danger.after.values())
    return (
        f"From here, no attack on it helps {danger.name}" if useless and danger.now >= WORTH_A_WARNING else ""
    )


def _danger_column(
    view: AegisView, rows: Sequence[AttackRow], forecast: Forecast, target: int
) -> DangerColumn | None:
    """Return the column of the target's victim, unless an attack helps only someone else."""
    outcomes = {row.choice: forecast.dangers_after(row.command) for row in rows}
    direct = [outcomes[row.choice] for row in rows if not row.action.pointed]
    now = forecast.dangers
    victims = [each.victim for each in forecast.attacks if each.enemy == target and each.victim in now]
    endangered = [id for id in victims if id and now[id] >= LEAST_PERCENT and not may_collapse(forecast, id)]
    helped = sorted(helped_units(now, direct), key=lambda id: id not in endangered)
    for id in (helped or endangered or changed_units(now, outcomes.values()))[:1]:
        after = {choice: dangers[id] for choice, dangers in outcomes.items()}
        warnings = {
            choice: line for choice, each in outcomes.items() if (line := _worse_off(view, now, each))
        }
        return DangerColumn(view.units[id].name, now[id], after, warnings)
    return None


def _worse_off(view: AegisView, now: Dangers, after: Dangers) -> str:
    if (worst := most_harmed(now, after)) is None:
        return ""
    return f"raises {view.units[worst].name} from {percent(now[worst])} to {percent(after[worst])} down"


def _target_summary(
    view: AegisView, subject: TableSubject, colour: str, handlers: HudHandlers
) -> list[Widget | None]:
    book, target, card = view.book, view.units[subject.target], view.card(subject.target)
    metres = f"{distance(subject.there.actor.footprint, target.footprint):.1f} m"
    if subject.there is not view:
        metres += " after the move"
    elif view.waiting[:1] == (target.id,):
        metres += " · acts next"
    health: Widget = Spacer()
    if card.tracks:
        aimed = next((action.id for action in view.actions if takes_aim(action)), None)
        parts = [_part(view, track, aimed, subject, colour, handlers) for track in card.tracks]
        health = Grid(parts, (len(parts) + 1) // 2, gap=2, rows=2, downwards=True, grow=1)
    elif meter := card.meter:
        words = Text(f"{meter.label} {meter.left}/{meter.full}, DR {meter.dr}", NOTE)
        bar = Column([words, Meter(meter.left / meter.full, colour, thickness=6)], TIGHT, justify=CENTRE)
        health = explained(book, "DR", bar, grow=1)
    portrait: Widget = unit_portrait(target.identity, colour, width=PORTRAIT_SIZE, height=PORTRAIT_SIZE)
    if card.body_plan:
        portrait = body_outline(card, colour, OUTLINE_WIDTH)
    conditions = {condition: term_tip(book, condition) for condition in card.conditions}
    return [
        title_line(card.name, explained(book, "Range", distance_text(metres)), side_badge(target, colour)),
        Row([portrait, health], gap=TIGHT, width=PREVIEW_INNER, height=PORTRAIT_SIZE),
        Paragraph(" · ".join(conditions), NOTE, HIGHLIGHT, max_lines=2, terms=conditions),
    ]


def _part(
    view: AegisView,
    track: HealthTrack,
    aimed: str | None,
    subject: TableSubject,
    colour: str,
    handlers: HudHandlers,
) -> Widget:
    """Return the bar of one part of the target, which aims there if the actor has an aimed attack."""
    left, full = map(sum, zip(*track.pools, strict=True))
    lit = subject.choice.aim == track.id
    ink = HIGHLIGHT if lit else SECONDARY if left else DISABLED
    bar = Column([Text(track.label, SMALL_PRINT, ink, height=18), Meter(left / full, colour)], gap=0)
    face = Tint(bar, padding=(TIGHT, 0), fill=INK if lit else None, height=PART_HEIGHT)
    pools = " + ".join(str(pool) for pool, _ in track.pools)
    loss = f" {'Lost' if track.lost else 'If lost'}, {track.loss.lower()}." if track.loss else ""
    tip = track.label, f"{pools} HP of {full}, behind DR {track.dr}.{loss}"
    location = next((each for each in view.aimable if each == track.id), None)
    if aimed is None or location is None:
        return Tooltip(face, tip, f"part:{track.id}")
    on_press = partial(handlers.aim_at, AttackChoice(aimed, location))
    return Pressable(face, on_press, id=f"part:{track.id}", tip=(*tip, "Press to aim here."))


def _headings(view: AegisView, danger: DangerColumn | None) -> Widget:
    def heading(text: str, term: str, width: float) -> Widget:
        words = Text(text, LABEL, align=RIGHT, width=width, height=HEADING_HEIGHT)
        return explained(view.book, term, words)

    last = heading("Damage", "Average damage", DANGER_WIDTH)
    if danger:
        now = Text(f"{percent(danger.now)} now", SMALL_PRINT, ENEMY, align=RIGHT, height=HEADING_HEIGHT)
        name = Text(f"{danger.name} down", LABEL._replace(tracking=0), align=RIGHT, height=HEADING_HEIGHT)
        last = explained(view.book, "Down", Column([name, now], gap=0, width=DANGER_WIDTH))
    cells = [
        Spacer(),
        heading("AP", "AP", AP_WIDTH),
        heading("Hit", "To hit", CHANCE_WIDTH),
        heading("Drop", "To drop", CHANCE_WIDTH),
        last,
        Spacer(width=TIGHT),
    ]
    height = HEADING_HEIGHT * (2 if danger else 1) + TIGHT
    return Row(cells, gap=0, align=END, width=PREVIEW_INNER, height=height)


def _label(row: AttackRow, parts: Mapping[str, HealthTrack]) -> str:
    part = parts.get(row.choice.aim or "")
    return part.label if part and (row.plan or not row.action.reason) else row.action.label


def _row(
    row: AttackRow,
    label: str,
    key: int | None,
    lit: bool,
    subject: TableSubject,
    danger: DangerColumn | None,
    handlers: HudHandlers,
) -> Widget:
    ink = INK if lit else DISABLED if row.objection else TEXT

    def cell(text: str, width: float, style: TextStyle = ROW_FIGURE) -> Widget:
        return Text(text, style, ink, align=RIGHT, width=width, height=ROW_HEIGHT)

    if isinstance(row.plan, AegisPlan):
        chances = (NOTHING if each is None else percent(each) for each in _chances(row.plan, subject.target))
        cells = [cell(str(row.plan.ap), AP_WIDTH), *(cell(each, CHANCE_WIDTH) for each in chances)]
        if row.objection:
            cells.append(cell(_short_objection(row.objection), DANGER_WIDTH, SMALL_PRINT))
        elif danger:
            after = danger.after.get(row.choice)
            cells.append(cell("" if after is None else percent(after), DANGER_WIDTH))
        else:
            cells.append(cell(_damage(row.plan, subject.target), DANGER_WIDTH))
    else:
        cells = [cell(row.objection or "", AP_WIDTH + 2 * CHANCE_WIDTH + DANGER_WIDTH, SMALL_PRINT)]
    key_cap = Row([KeyCap(key or "", lit)], width=KEY_WIDTH, height=ROW_HEIGHT)
    contents = Row([key_cap, Text(label, ROW_LABEL, ink, grow=1), *cells], gap=0)
    fill = (SECONDARY if row.objection else HIGHLIGHT) if lit else None
    face = Tint(contents, padding=(SMALL / 2, 0), fill=fill, width=PREVIEW_INNER, height=ROW_HEIGHT)
    return Pressable(face, partial(handlers.choose_attack, row.choice), id=attack_row_id(row.choice))


def _short_objection(objection: str) -> str:
    """Return words that fit the last column. The chosen row's summary gives the objection in full."""
    fits = text_width(1, objection, SMALL_PRINT.size, SMALL_PRINT.face) <= DANGER_WIDTH - TIGHT
    return objection if fits else "Next turn"


def _damage(plan: AegisPlan, target: int) -> str:
    """Return the average damage to the target, which the last column gives while nobody is in danger."""
    if isinstance(plan, BlastPlan):
        return f"{sum(risk.damage for risk in plan.risks if risk.unit.id == target):.1f}"
    return f"{plan.odds.damage:.1f}" if isinstance(plan, AttackPlan) else NOTHING


def _chances(plan: AegisPlan, target: int) -> tuple[float | None, float | None]:
    """Return the chances to hit the target and to drop it, each None if the attack has no such thing."""
    match plan:
        case AttackPlan():
            return plan.odds.hit, plan.odds.drop
        case ContestPlan():
            return plan.chance, None
        case BlastPlan():
            return next(((risk.caught, risk.drop) for risk in plan.risks if risk.unit.id == target), (0, 0))
    return None, None
