"""These panels preview an attack on one target, a check or an opposed roll."""

from game.aegis.plans.plan_types import AttackPlan, ContestPlan
from game.engine.card_and_action_types import Card, percent
from game.match.click_planner import Shot
from game.render.theme import ENEMY, HIGHLIGHT, SECONDARY, TEXT
from game.text.log import signed
from game.ui.aegis.roll_breakdown import check_sections
from game.ui.hud.glossary_tips import explained, term_tip
from game.ui.hud.odds_and_modifiers import (
    Chance,
    distance_text,
    large_chances,
    lines,
    note,
    preview_panel,
    title_line,
)
from game.ui.hud.parts import DETAIL, side_badge
from game.ui.toolkit.layout import Widget
from game.ui.toolkit.style import NOTE
from game.ui.toolkit.text import Paragraph
from rules.aegis.actions.checks import Check
from rules.aegis.book import Book
from rules.aegis.combat.attack import Damage
from rules.aegis.combat.jams_and_follow_ups import lacks_iff
from rules.aegis.terms import VITALS
from rules.terms import AttackKind


def shot_preview(book: Book, shot: Shot, target: Card, colour: str) -> Widget:
    plan, top = shot.plan, _target_summary(book, shot, target, colour)
    if plan is None:
        return preview_panel(top, Paragraph(f"{shot.label}: {shot.objection}", DETAIL), accent=colour)
    tone = SECONDARY if shot.objection else HIGHLIGHT
    delay = note(f"{shot.objection}: odds are for next turn", HIGHLIGHT) if shot.objection else None
    if isinstance(plan, ContestPlan):
        odds = large_chances(book, Chance(shot.chance, f"To {shot.label}", tone))
        notes = explained(book, "Opposed roll", lines([delay, _opposed_rolls(plan)]))
        return preview_panel([*top, odds], notes, accent=colour)
    assert isinstance(plan, AttackPlan)
    odds = large_chances(book, Chance(plan.odds.hit, "To hit", tone), Chance(plan.odds.drop, "To drop", TEXT))
    notes = explained(book, "Damage", lines([delay, *_damage_notes(shot.label, plan)]))
    return preview_panel([*top, odds], *check_sections(book, plan.attack.check), notes, accent=colour)


def check_preview(book: Book, title: str, check: Check) -> Widget:
    odds = large_chances(book, Chance(check.chance, "To succeed"))
    return preview_panel([title_line(title), odds], *check_sections(book, check))


def contest_preview(book: Book, title: str, plan: ContestPlan) -> Widget:
    odds = large_chances(book, Chance(plan.contest.chance, "To succeed"))
    return preview_panel([title_line(title), odds], explained(book, "Opposed roll", _opposed_rolls(plan)))


def _target_summary(book: Book, shot: Shot, target: Card, colour: str) -> list[Widget]:
    distance = explained(book, "Range", distance_text(f"{shot.metres:.1f} m"))
    conditions = {condition: term_tip(book, condition) for condition in target.conditions}
    return [
        title_line(target.name, distance, side_badge(shot.target, colour)),
        explained(book, "DR", note(_health(target), SECONDARY, NOTE)),
        Paragraph(" · ".join(conditions), NOTE, HIGHLIGHT, max_lines=3, terms=conditions),
    ]


def _health(target: Card) -> str:
    if vitals := target.tracks[: len(VITALS)]:
        pools = (f"{each.label} {each.pools[0][0]}+{each.pools[1][0]}, DR {each.dr}" for each in vitals)
        return "HP: " + " · ".join(pools)
    meter = target.meter
    return f"{meter.label} {meter.left}/{meter.full}, DR {meter.dr}" if meter else ""


def _opposed_rolls(plan: ContestPlan) -> Widget:
    ours, theirs = (
        f"2d{each.die} {signed(each.bonus - each.tn)}"
        for each in (plan.contest.challenger, plan.contest.defender)
    )
    return note(f"{ours} must beat their {theirs}")


def _damage_notes(label: str, plan: AttackPlan) -> list[Widget]:
    damage, target = plan.attack.damage, plan.target.state
    if plan.attack.manner is AttackKind.DOUBLE_TAP:
        label = "Double Tap"
    notes = [note(f"{label}: {_damage_range(damage)}")]
    if not damage.outright:
        average = f"{plan.odds.damage:.1f} damage on average"
        notes.append(note(_hit_locations(plan) if len(target.body.parts) > 1 else average, SECONDARY))
    if target.turn.reared:
        notes.append(note("Reared: its underside has less DR", HIGHLIGHT))
    if plan.friend is not None:
        miss = "No IFF: any miss" if lacks_iff(plan.after) else "A double 1"
        notes.append(note(f"{miss} hits your friend beside it", ENEMY))
    return notes


def _hit_locations(plan: AttackPlan) -> str:
    shares = dict(plan.odds.locations)
    places = [(each.label, shares.pop(each, 0)) for each in VITALS] + [("Limb", sum(shares.values()))]
    return " · ".join(f"{place} {percent(share)}" for place, share in places if share)


def _damage_range(damage: Damage) -> str:
    if damage.outright:
        return f"a hit {damage.outright} it outright"
    count, sides = damage.bullets
    each = f"{damage.base + 1}–{damage.base + damage.die} damage"
    return f"{count}–{count * sides} bullets of {each}" if count else f"{each}, less DR"
