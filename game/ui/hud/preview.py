"""The preview panel: the answer first, then the itemised TN, then the dice."""

from collections.abc import Sequence

from game.battle.display import Card
from game.battle.plans.plan import AttackPlan, CheckPlan, ContestPlan
from game.ui.canvas import RIGHT, Canvas, capitals, leading, wrap
from game.ui.hud.initiative import badge
from game.ui.narration import signed
from game.ui.planner import Shot
from game.ui.theme import CHOICE, ENEMY, PADDING, RULE, SECONDARY, TEXT, Face, percent
from rules.aegis.attack import Damage
from rules.aegis.checks import Check, Modifier
from rules.aegis.terms import VITALS

WIDTH = 336
INNER, EDGE = WIDTH - 2 * PADDING, WIDTH - PADDING
HEAD, ANSWER, ROW, DICE = 72, 100, 24, 96


def paint_shot(scale: float, shot: Shot, card: Card, colour: str) -> Canvas:
    plan = shot.plan
    conditions = wrap(scale, " · ".join(card.conditions), INNER, 16, 3)
    notes = _notes(scale, shot)
    body = ANSWER + _check_height(plan.attack.check) if isinstance(plan, AttackPlan) else ANSWER * bool(plan)
    top = HEAD + leading(16) * len(conditions)
    canvas = Canvas(scale, WIDTH, top + body + ROW * len(notes) + 16)
    canvas.plate(accent=colour)
    badge(canvas, shot.target, colour, 27, 28)
    canvas.text(capitals(card.name), 46, 38, 28, TEXT, Face.DISPLAY, room=210)
    canvas.text(f"{shot.metres:.1f} m", EDGE, 37, 18, SECONDARY, Face.STRONG, RIGHT)
    vitals = [
        f"{track.label} {track.pools[0][0]}+{track.pools[1][0]}, DR {track.dr}" for track in card.tracks[:2]
    ]
    canvas.text(" · ".join(vitals), PADDING, 62, 16, SECONDARY, room=INNER)
    canvas.lines(conditions, PADDING, 83, 16, CHOICE)
    tone = SECONDARY if shot.objection else CHOICE
    if isinstance(plan, AttackPlan):
        _answer(canvas, top, tone, (plan.odds.hit, "To hit"), (plan.odds.drop, "To drop"))
        _check(canvas, plan.attack.check, top + ANSWER)
    elif plan:
        _answer(canvas, top, tone, (shot.chance, "To seize"))
    for index, (note, paint) in enumerate(notes):
        canvas.text(note, PADDING, top + body + ROW * (index + 1) - 2, 17, paint, room=INNER)
    return canvas


def paint_check(scale: float, title: str, plan: CheckPlan | ContestPlan) -> Canvas:
    body = _check_height(plan.check) if isinstance(plan, CheckPlan) else ROW
    canvas = Canvas(scale, WIDTH, 48 + ANSWER + body + 12)
    canvas.plate(accent=CHOICE)
    canvas.text(capitals(title), PADDING, 38, 28, TEXT, Face.DISPLAY, room=INNER)
    chance = plan.check.chance if isinstance(plan, CheckPlan) else plan.contest.chance
    _answer(canvas, 48, CHOICE, (chance, "To succeed"))
    if isinstance(plan, CheckPlan):
        _check(canvas, plan.check, 48 + ANSWER)
    else:
        canvas.text(_opposed(plan), PADDING, 48 + ANSWER + ROW - 2, 17, room=INNER)
    return canvas


def paint_hints(scale: float, hints: Sequence[tuple[str, str]]) -> Canvas:
    canvas = Canvas(scale, WIDTH, 20 + 26 * len(hints))
    canvas.plate()
    for index, (key, meaning) in enumerate(hints):
        canvas.keycap(key, PADDING, 13 + 26 * index)
        canvas.text(meaning, 92, 29 + 26 * index, 17, SECONDARY, room=EDGE - 92)
    return canvas


def _answer(canvas: Canvas, top: float, tone: str, *figures: tuple[float, str]) -> None:
    for index, (chance, caption) in enumerate(figures):
        x, colour = PADDING + 168 * index, TEXT if index else tone
        canvas.text(percent(chance), x, top + 54, 64, colour, Face.DISPLAY, room=140)
        canvas.label(caption, x, top + 78, colour)
        if index:
            canvas.fill((x - 18, top + 8, 1, 70), RULE)
    canvas.rule(PADDING, top + 92, INNER)


def _check_height(check: Check) -> float:
    return ROW * len(check.modifiers) + DICE + 12


def _check(canvas: Canvas, check: Check, top: float) -> None:
    y = top + 18
    for index, (label, value) in enumerate(check.modifiers):
        colour = TEXT if index else SECONDARY
        canvas.text(label, PADDING, y, 18, colour, room=INNER - 40)
        canvas.text(signed(value) if index else str(value), EDGE, y, 18, colour, Face.STRONG, RIGHT)
        y += ROW
    canvas.rule(PADDING, y - 14, INNER)
    canvas.text("Target number", PADDING, y + 12, 22, TEXT, Face.HEADING)
    canvas.text(str(check.tn), EDGE, y + 12, 22, TEXT, Face.DISPLAY, RIGHT)
    canvas.text(_sum(check.bonuses), PADDING, y + 36, 16, SECONDARY, room=INNER - 80)
    canvas.text(f"2d{check.die} {signed(check.bonus)}", EDGE, y + 36, 18, TEXT, Face.STRONG, RIGHT)
    needed = min(max(check.tn - check.bonus, 3), 2 * check.die)
    for total in range(2, 2 * check.die + 1):
        height = 3 * (check.die - abs(total - check.die - 1)) + 1
        canvas.fill(
            (PADDING + (total - 2) * 16, y + 80 - height, 14, height), CHOICE if total >= needed else RULE
        )
    canvas.text(f"Need {needed}+", PADDING, y + 60, 16, CHOICE, Face.STRONG)
    canvas.rule(PADDING, y + 90, INNER)


def _sum(bonuses: Sequence[Modifier]) -> str:
    terms = [f"{'−' if value < 0 else '+'} {label} {abs(value)}" for label, value in bonuses]
    return " ".join(terms).removeprefix("+ ")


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
    shares = dict(plan.odds.locations)
    places = [(each.label, shares.pop(each, 0)) for each in VITALS] + [("Limb", sum(shares.values()))]
    notes += [
        (f"{shot.label}: {_bullets(plan.attack.damage)}", TEXT),
        (" · ".join(f"{place} {percent(share)}" for place, share in places if share), SECONDARY),
    ]
    return notes + [("A double 1 hits your friend beside it", ENEMY)] * (plan.friend is not None)


def _bullets(damage: Damage) -> str:
    count, sides = damage.bullets
    each = f"{damage.base + 1}–{damage.base + damage.die} damage"
    return f"{count}–{count * sides} bullets of {each}" if count else f"{each}, less DR"
