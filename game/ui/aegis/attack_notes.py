"""These say more of the chosen row of the table of attacks: in two lines under it, or in full above it."""

from game.aegis.actions.attack_actions import describe_blast
from game.aegis.plans.grenade_landing_and_risk import BlastPlan
from game.aegis.plans.plan_types import AttackPlan, ConePlan, ContestPlan
from game.aegis.view import AegisView
from game.engine.card_and_action_types import HealthTrack, percent
from game.match.attack_rows import AttackRow
from game.render.theme import ENEMY, HIGHLIGHT, SECONDARY, TEXT
from game.ui.aegis.area_overlay import friendly_fire
from game.ui.aegis.roll_breakdown import check_line, check_sections, opposed_rolls
from game.ui.hud.glossary_tips import explained
from game.ui.hud.handlers import HudHandlers
from game.ui.hud.odds_and_modifiers import PREVIEW_INNER, lines, note, preview_panel
from game.ui.hud.parts import LINE
from game.ui.toolkit.layout import Column, Widget
from game.ui.toolkit.style import NOTE
from game.ui.toolkit.text import Paragraph
from rules.aegis.combat.attack import Damage
from rules.aegis.combat.jams_and_follow_ups import lacks_iff
from rules.aegis.terms import VITALS
from rules.terms import AttackKind

SUMMARY_HEIGHT = LINE + NOTE.line_height


def row_summary(
    view: AegisView,
    row: AttackRow,
    target: int,
    part: HealthTrack | None,
    working_open: bool,
    handlers: HudHandlers,
) -> Widget:
    """Return what a row must roll, and then whatever most needs saying of it. `part` is where it aims."""
    book, plan = view.book, row.plan
    match plan:
        case AttackPlan():
            roll = check_line(plan.attack.check, working_open, handlers.toggle_working)
            remark = explained(book, "Damage", [*_cautions(plan), _damage_note(plan, part)][0])
        case ContestPlan():
            roll, remark = opposed_rolls(book, plan), _remark(row.action.hint)
        case ConePlan():
            pinned = next((1 - check.chance for unit, check in plan.checks if unit.id == target), 0)
            roll = note(f"Pins it {percent(pinned)} of the time, with {len(plan.checks)} in the cone")
            remark = _remark("No pack can mob in the cone")
        case BlastPlan():
            roll, remark = note(describe_blast(view, plan.blast)), _remark("It is aimed at the target's cell")
            if ally := friendly_fire(plan):
                remark = _remark(f"It catches {ally.unit.name} {percent(ally.caught)} of the time", ENEMY)
        case _:
            reason = f"{row.action.label}: {row.objection}" if row.objection else row.action.hint
            return Paragraph(reason, NOTE, TEXT, max_lines=2, width=PREVIEW_INNER, height=SUMMARY_HEIGHT)
    if row.objection:
        remark = _remark(f"{row.objection}: odds are for next turn", HIGHLIGHT)
    return Column([roll, remark], gap=0, width=PREVIEW_INNER, height=SUMMARY_HEIGHT)


def row_working(view: AegisView, row: AttackRow) -> Widget | None:
    """Return a panel with each part of a row's Target Number, its dice and its damage."""
    if not isinstance(plan := row.plan, AttackPlan):
        return None
    notes = [_damage_note(plan, None), _hit_locations(view, plan), *_cautions(plan)]
    modifiers, dice = check_sections(view.book, plan.attack.check)
    return preview_panel([modifiers], dice, explained(view.book, "Damage", lines(notes)), accent=None)


def _remark(text: str, colour: str = SECONDARY) -> Widget:
    return note(text, colour, NOTE)


def _cautions(plan: AttackPlan) -> list[Widget]:
    cautions = []
    if plan.friend is not None:
        miss = "No IFF: any miss" if lacks_iff(plan.after) else "A double 1"
        cautions.append(_remark(f"{miss} hits your friend beside it", ENEMY))
    if plan.target.state.turn.reared:
        cautions.append(_remark("Reared: its underside has less DR", HIGHLIGHT))
    return cautions


def _damage_note(plan: AttackPlan, part: HealthTrack | None) -> Widget:
    damage = _damage_range(plan.attack.damage)
    if part and part.loss and not part.lost and part.id not in VITALS:
        return _remark(f"Destroy it for “{part.loss}”", HIGHLIGHT)
    return _remark(f"Double Tap: {damage}" if plan.attack.manner is AttackKind.DOUBLE_TAP else damage)


def _hit_locations(view: AegisView, plan: AttackPlan) -> Widget | None:
    names = {track.id: track.label for track in view.card(plan.target.id).tracks}
    if plan.attack.damage.outright:
        return None
    if not names:
        return _remark(f"{plan.odds.damage:.1f} damage on average")
    shares = dict(plan.odds.locations)
    places = [(names[each], shares.pop(each, 0)) for each in VITALS] + [("Limb", sum(shares.values()))]
    return _remark(" · ".join(f"{place} {percent(share)}" for place, share in places if share))


def _damage_range(damage: Damage) -> str:
    if damage.outright:
        return f"A hit {damage.outright} it outright"
    count, sides = damage.bullets
    each = f"{damage.base + 1}–{damage.base + damage.die} damage"
    if count:
        return f"{count}–{count * sides} bullets of {each}"
    if high := damage.penetration:
        faces = f"{high.face}+" if high.face < damage.die else high.face
        return f"{each}, less DR. A roll of {faces} ignores {high.dr} DR"
    return f"{each}, less DR"
