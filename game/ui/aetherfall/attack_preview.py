"""These panels preview an attack, a spell or a treatment, each of which is a roll of the d100."""

from game.aetherfall.plans.plan_types import AttackPlan, CastPlan, TreatPlan, in_counts
from game.aetherfall.view import AetherfallView
from game.engine.card_and_action_types import percent
from game.match.click_planner import Shot
from game.render.theme import ENEMY, HIGHLIGHT, SECONDARY, TEXT
from game.text.log import signed
from game.ui.aetherfall.colours import AETHER, GALVANIC
from game.ui.hud.glossary_tips import explained
from game.ui.hud.odds_and_modifiers import (
    Chance,
    distance_text,
    large_chances,
    line,
    lines,
    modifier_list,
    note,
    preview_panel,
    title_line,
    total_line,
)
from game.ui.hud.parts import DETAIL, side_badge, with_minus
from game.ui.toolkit.canvas import RIGHT
from game.ui.toolkit.layout import Column, Widget
from game.ui.toolkit.pictures import Meter
from game.ui.toolkit.style import LARGE, NOTE, SMALL, STRONG, TIGHT
from game.ui.toolkit.text import Paragraph, Text
from rules.aetherfall import attack, casting, damage, wounds_and_exhaustion
from rules.aetherfall.book import Book
from rules.aetherfall.d100 import PercentileCheck
from rules.aetherfall.spell_text import describe_effect
from rules.aetherfall.terms import Tier

ALARMING_MALFUNCTION = 0.2
PERCENT_WIDTH = 48


def shot_preview(view: AetherfallView, shot: Shot, colour: str, move_counts: int) -> Widget:
    """Preview an attack or a spell, which begins after a move of `move_counts`."""
    plan, book, top = shot.plan, view.book, _target_summary(view, shot, colour)
    if isinstance(plan, AttackPlan):
        chances = Chance(plan.odds.hit, "To hit"), Chance(plan.odds.drop, "To drop", TEXT)
        sections, notes = _check_sections(book, plan.attack.to_hit), _attack_notes(book, plan)
    elif isinstance(plan, CastPlan):
        chances = Chance(plan.chance, "To cast"), Chance(plan.odds.backlash, "Backlash", TEXT)
        sections, notes = [*_check_sections(book, plan.check), _spell_outcomes(plan)], []
        if plan.wild:
            notes.append(explained(book, "Wild", note("Two d100: the further from it counts", SECONDARY)))
    else:
        return preview_panel(top, Paragraph(f"{shot.label}: {shot.objection}", DETAIL), accent=colour)
    timing = explained(book, "Timing track", _timing(view, shot, plan.counts + move_counts))
    top.append(large_chances(book, *chances))
    return preview_panel(top, *sections, lines([timing, *notes]), accent=colour)


def treatment_preview(book: Book, title: str, plan: TreatPlan) -> Widget:
    odds = large_chances(book, Chance(plan.check.chance, "To succeed"))
    return preview_panel([title_line(title), odds], *_check_sections(book, plan.check))


def _target_summary(view: AetherfallView, shot: Shot, colour: str) -> list[Widget]:
    target, band = view.units[shot.target.id], attack.band(view.book, shot.metres)
    distance = explained(view.book, "Range", distance_text(f"{band.label}, {shot.metres:.0f} m"))
    health = f"{wounds_and_exhaustion.hp(target.state)}/{wounds_and_exhaustion.full_hp(target.state)} HP"
    return [
        title_line(target.name, distance, side_badge(target, colour)),
        note(" · ".join([health, *view.card(target.id).conditions]), SECONDARY, NOTE),
    ]


def _check_sections(book: Book, check: PercentileCheck) -> list[Widget | None]:
    target = total_line("Roll d100 at or under", with_minus(check.target))
    roll = lines([target, Meter(check.chance, thickness=SMALL, height=LARGE)])
    return [modifier_list(book, check.terms), explained(book, "d100", roll)]


def _timing(view: AetherfallView, shot: Shot, counts: int) -> Widget:
    """Say when the action lands, and whether that is before the target's own."""
    token, lands = view.units[shot.target.id].token, view.count + counts
    words = f"{in_counts(counts)}: lands on {lands}"
    if token is None or token.command is None or shot.target.side == view.side:
        return note(words)
    if lands < token.lands:
        return note(f"{words}, before their {token.label}", HIGHLIGHT)
    order = "with" if (lands, view.count) == (token.lands, token.started) else "after"
    return note(f"{words}, {order} their {token.label}")


def _attack_notes(book: Book, plan: AttackPlan) -> list[Widget]:
    declared, odds = plan.attack, plan.odds
    notes = {"Damage": note(f"{_damage_roll(book, plan)}: {odds.damage:.1f}, counting misses")}
    if check := declared.reliability:
        risk = f"Malfunction {percent(odds.malfunction)}, at Reliability {check.target}"
        notes["Reliability"] = note(risk, ENEMY if odds.malfunction > ALARMING_MALFUNCTION else SECONDARY)
    if declared.defence:
        notes["Active defence"] = note(f"They defend, at {declared.defence.target}", HIGHLIGHT)
    if shift := declared.shift:
        notes["Balance"] = note(f"Balance {signed(shift)}", GALVANIC if shift < 0 else AETHER)
    if plan.target.casting:
        breaks = 1 - casting.concentration(book, plan.target.state).chance
        notes["Concentration"] = note(f"A wound breaks their spell {percent(breaks)} of the time", HIGHLIGHT)
    if plan.friend is not None:
        notes["Into melee"] = note("A 00 hits your friend beside it", ENEMY)
    return [explained(book, term, widget) for term, widget in notes.items()]


def _damage_roll(book: Book, plan: AttackPlan) -> str:
    victim, blow = plan.target.state, plan.attack.blow
    ward, soak = damage.protection(book, victim, blow)
    parts = [str(damage.dice_against(victim, blow))]
    if soak:
        parts.append(f"less {soak} soak")
    if ward is None:
        parts.append("sheltered")
    elif ward:
        parts.append(f"ward {ward}")
    return ", ".join(parts)


def _spell_outcomes(plan: CastPlan) -> Widget:
    """List each tier, and then a misfire, with its price, its chance and what it does."""

    def outcome(name: str, term: str, colour: str, chance: float, tier: Tier, effect: str) -> Widget:
        price, tone = casting.release(plan.book, plan.spell, plan.wild, tier), colour if chance else SECONDARY
        heading = line(
            Text(name, STRONG, tone),
            Text(f"{price.ep} EP · {price.backlash}% backlash", NOTE, align=RIGHT, grow=1),
            Text(percent(chance), STRONG, tone, align=RIGHT, width=PERCENT_WIDTH),
            height=20,
        )
        return lines([explained(plan.book, term, heading), Paragraph(effect, NOTE, max_lines=2)])

    tiers = [
        outcome(tier.label, "Tier", TEXT, chance, tier, describe_effect(effect))
        for (tier, chance), effect in zip(plan.odds.tiers.items(), plan.spell.tiers, strict=True)
    ]
    mishaps = "; or ".join(map(describe_effect, plan.spell.mishaps))
    misfire = outcome("Misfire", "Misfire", ENEMY, plan.odds.misfire, Tier.WEAK, mishaps)
    return Column([*tiers, misfire], gap=TIGHT)
