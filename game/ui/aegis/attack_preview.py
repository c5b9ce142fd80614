"""The preview panel: the answer first, then the itemised TN, then the dice."""

from game.aegis.plans.plan_types import AttackPlan, CheckPlan, ContestPlan
from game.engine.display import Card, percent
from game.match.planner import Shot
from game.render.theme import CHOICE, ENEMY, PADDING, SECONDARY, TEXT, Typeface
from game.text.log import signed
from game.ui.aegis.roll_breakdown import working, working_height
from game.ui.hud.preview_parts import ANSWER, EDGE, HEAD, INNER, ROW, WIDTH, answer, badge
from game.ui.hud.tooltip_areas import gloss, gloss_each
from game.ui.toolkit.canvas import RIGHT, Canvas, capitals, leading, wrap
from rules.aegis.book import Book
from rules.aegis.combat.attack import Damage
from rules.aegis.combat.reactions import lacks_iff
from rules.aegis.terms import VITALS, Manner


def paint_shot(scale: float, shot: Shot, card: Card, colour: str, book: Book) -> Canvas:
    plan = shot.plan
    conditions = wrap(scale, " · ".join(card.conditions), INNER, 16, 3)
    notes = _notes(scale, shot)
    body = ANSWER + working_height(plan.attack.check) if isinstance(plan, AttackPlan) else ANSWER * bool(plan)
    top = HEAD + leading(16) * len(conditions)
    canvas = Canvas(scale, WIDTH, top + body + ROW * len(notes) + 16, book)
    canvas.plate(accent=colour)
    badge(canvas, shot.target, colour, 27, 28)
    canvas.text(capitals(card.name), 46, 38, 28, TEXT, Typeface.DISPLAY, room=210)
    canvas.text(f"{shot.metres:.1f} m", EDGE, 37, 18, SECONDARY, Typeface.STRONG, RIGHT)
    vitals = [
        f"{track.label} {track.pools[0][0]}+{track.pools[1][0]}, DR {track.dr}" for track in card.tracks[:2]
    ]
    if (meter := card.meter) and not card.tracks:
        vitals = [f"{meter.label} {meter.left}/{meter.full}, DR {meter.dr}"]
    canvas.text("HP: " * bool(card.tracks) + " · ".join(vitals), PADDING, 62, 16, SECONDARY, room=INNER)
    canvas.lines(conditions, PADDING, 83, 16, CHOICE)
    gloss(canvas, "Range", (EDGE - 60, 18, 60, 26))
    gloss(canvas, "DR", (PADDING, 46, INNER, 21))
    gloss_each(canvas, card.conditions, conditions, PADDING, 83, 16)
    tone = SECONDARY if shot.objection else CHOICE
    if isinstance(plan, AttackPlan):
        answer(canvas, top, (plan.odds.hit, "To hit", tone), (plan.odds.drop, "To drop", TEXT))
        working(canvas, plan.attack.check, top + ANSWER)
    elif plan:
        answer(canvas, top, (shot.chance, f"To {shot.label}", tone))
    for index, (note, paint) in enumerate(notes):
        canvas.text(note, PADDING, top + body + ROW * (index + 1) - 2, 17, paint, room=INNER)
    if plan:
        term = "Damage" if isinstance(plan, AttackPlan) else "Opposed roll"
        gloss(canvas, term, (PADDING, top + body + 4, INNER, ROW * len(notes)))
    return canvas


def paint_check(scale: float, title: str, plan: CheckPlan | ContestPlan, book: Book) -> Canvas:
    check = plan.check if isinstance(plan, CheckPlan) else None
    canvas = Canvas(scale, WIDTH, 48 + ANSWER + (working_height(check) if check else ROW) + 12, book)
    canvas.plate(accent=CHOICE)
    canvas.text(capitals(title), PADDING, 38, 28, TEXT, Typeface.DISPLAY, room=INNER)
    if isinstance(plan, ContestPlan):
        answer(canvas, 48, (plan.contest.chance, "To succeed", CHOICE))
        canvas.text(_opposed(plan), PADDING, 48 + ANSWER + ROW - 2, 17, room=INNER)
        gloss(canvas, "Opposed roll", (PADDING, 48 + ANSWER + 4, INNER, ROW))
    elif check:
        answer(canvas, 48, (check.chance, "To succeed", CHOICE))
        working(canvas, check, 48 + ANSWER)
    return canvas


def _opposed(plan: ContestPlan) -> str:
    ours, theirs = (
        f"2d{each.die} {signed(each.bonus - each.tn)}"
        for each in (plan.contest.challenger, plan.contest.defender)
    )
    return f"{ours} must beat their {theirs}"


def _notes(scale: float, shot: Shot) -> list[tuple[str, str]]:
    plan = shot.plan
    if plan is None:
        return [(line, TEXT) for line in wrap(scale, f"{shot.label}: {shot.objection}", INNER, 17)]
    notes = [(f"{shot.objection}: odds are for next turn", CHOICE)] if shot.objection else []
    if isinstance(plan, ContestPlan):
        return [*notes, (_opposed(plan), TEXT)]
    assert isinstance(plan, AttackPlan)
    label = "Double Tap" if plan.attack.manner is Manner.DOUBLE_TAP else shot.label
    shares = dict(plan.odds.locations)
    places = [(each.label, shares.pop(each, 0)) for each in VITALS] + [("Limb", sum(shares.values()))]
    notes += [
        (f"{label}: {_bullets(plan.attack.damage)}", TEXT),
    ]
    if len(plan.target.state.body.parts) > 1 and not plan.attack.damage.outright:
        notes.append((" · ".join(f"{place} {percent(share)}" for place, share in places if share), SECONDARY))
    else:
        notes += [(f"{plan.odds.damage:.1f} damage on average", SECONDARY)] * (
            not plan.attack.damage.outright
        )
    notes += [("Reared: its underside has less DR", CHOICE)] * plan.target.state.turn.reared
    miss = "No IFF: any miss" if lacks_iff(plan.after) else "A double 1"
    return notes + [(f"{miss} hits your friend beside it", ENEMY)] * (plan.friend is not None)


def _bullets(damage: Damage) -> str:
    if damage.outright:
        return f"a hit {damage.outright} it outright"
    count, sides = damage.bullets
    each = f"{damage.base + 1}–{damage.base + damage.die} damage"
    return f"{count}–{count * sides} bullets of {each}" if count else f"{each}, less DR"
