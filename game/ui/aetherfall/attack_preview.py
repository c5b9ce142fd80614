"""The preview panel: the answer first, then the d100's target, then what would follow."""

from game.aetherfall.plans.plan_types import AttackPlan, CastPlan, TreatPlan, in_counts
from game.aetherfall.view import AetherfallView
from game.engine.display import percent
from game.match.planner import Shot
from game.render.theme import CHOICE, ENEMY, PADDING, RULE, SECONDARY, TEXT, Typeface
from game.text.log import signed
from game.ui.aetherfall.colours import AETHER, GALVANIC
from game.ui.hud.preview_parts import ANSWER, EDGE, HEAD, INNER, ROW, WIDTH, answer, badge
from game.ui.hud.tooltip_areas import gloss
from game.ui.toolkit.canvas import RIGHT, Canvas, capitals, leading, wrap
from rules.aetherfall import attack, casting, damage, wounds_and_exhaustion
from rules.aetherfall.d100 import Percentile
from rules.aetherfall.spell_text import working_words
from rules.aetherfall.terms import Tier

SUM, SMALL = 52, 16
Note = tuple[str, str, str]
"""Its words, their colour, and the term that explains them."""


def paint_shot(scale: float, shot: Shot, view: AetherfallView, colour: str, wait: int) -> Canvas:
    """`wait` is the counts of a move that would come first."""
    plan, target = shot.plan, view.units[shot.target.id]
    if isinstance(plan, AttackPlan):
        check, notes, outcomes = plan.attack.to_hit, _attack_notes(view, plan), []
        figures = (plan.odds.hit, "To hit", CHOICE), (plan.odds.drop, "To drop", TEXT)
    elif isinstance(plan, CastPlan):
        check, notes, outcomes = plan.check, [_timing(view, plan.counts + wait, shot)], _outcomes(scale, plan)
        notes += [("Two d100: the further from it counts", SECONDARY, "Wild")] * plan.wild
        figures = (plan.chance, "To cast", CHOICE), (plan.odds.backlash, "Backlash", TEXT)
    else:
        check, outcomes = None, []
        notes = [(line, TEXT, "") for line in wrap(scale, f"{shot.label}: {shot.objection}", INNER, 17)]
    notes = [_timing(view, plan.counts + wait, shot), *notes] if isinstance(plan, AttackPlan) else notes
    table = HEAD + (ANSWER + _height(check) if check else 0)
    foot = table + sum(ROW + leading(SMALL) * len(lines) for *_, lines in outcomes) + 8 * bool(outcomes)
    canvas = Canvas(scale, WIDTH, foot + ROW * len(notes) + 14, view.book)
    canvas.plate(accent=colour)
    badge(canvas, target, colour, 27, 28)
    canvas.text(capitals(target.name), 46, 38, 28, TEXT, Typeface.DISPLAY, room=180)
    band = attack.band(view.book, shot.metres)
    canvas.text(
        f"{band.label}, {shot.metres:.0f} m", EDGE, 37, 18, SECONDARY, Typeface.STRONG, RIGHT, room=92
    )
    gloss(canvas, "Range", (EDGE - 92, 18, 92, 26))
    state = [
        f"{wounds_and_exhaustion.hp(target.state)}/{wounds_and_exhaustion.full_hp(target.state)} HP",
        *view.card(target.id).conditions,
    ]
    canvas.text(" · ".join(state), PADDING, 62, 16, SECONDARY, room=INNER)
    if check:
        answer(canvas, HEAD, *figures)
        _working(canvas, check, HEAD + ANSWER)
    y: float = table + 16
    for name, chance, price, lines in outcomes:
        tone = SECONDARY if not chance else ENEMY if name == "Misfire" else TEXT
        canvas.text(name, PADDING, y, 18, tone, Typeface.STRONG)
        canvas.text(price, EDGE - 56, y, 16, SECONDARY, align=RIGHT)
        canvas.text(percent(chance), EDGE, y, 18, tone, Typeface.STRONG, RIGHT)
        gloss(canvas, "Misfire" if name == "Misfire" else "Tier", (PADDING, y - 18, INNER, ROW))
        y = canvas.lines(lines, PADDING, y + leading(SMALL) - 2, SMALL, SECONDARY) + ROW - leading(SMALL) + 2
    for index, (note, tone, term) in enumerate(notes):
        canvas.text(note, PADDING, foot + ROW * (index + 1) - 4, 17, tone, room=INNER)
        if term:
            gloss(canvas, term, (PADDING, foot + ROW * index + 2, INNER, ROW))
    return canvas


def paint_treatment(scale: float, title: str, plan: TreatPlan, view: AetherfallView) -> Canvas:
    canvas = Canvas(scale, WIDTH, 48 + ANSWER + _height(plan.check) + 12, view.book)
    canvas.plate(accent=CHOICE)
    canvas.text(capitals(title), PADDING, 38, 28, TEXT, Typeface.DISPLAY, room=INNER)
    answer(canvas, 48, (plan.check.chance, "To succeed", CHOICE))
    _working(canvas, plan.check, 48 + ANSWER)
    return canvas


def _height(check: Percentile) -> float:
    return ROW * len(check.terms) + SUM


def _working(canvas: Canvas, check: Percentile, top: float) -> None:
    y = top + 16
    for index, (label, value) in enumerate(check.terms):
        tone = TEXT if index else SECONDARY
        canvas.text(label, PADDING, y, 18, tone, room=INNER - 40)
        canvas.text(signed(value) if index else str(value), EDGE, y, 18, tone, Typeface.STRONG, RIGHT)
        gloss(canvas, label, (PADDING, y - 18, INNER, ROW))
        y += ROW
    canvas.rule(PADDING, y - 16, INNER)
    canvas.text("Roll d100 at or under", PADDING, y + 10, 22, TEXT, Typeface.HEADING)
    canvas.text(str(check.target).replace("-", "−"), EDGE, y + 10, 22, TEXT, Typeface.DISPLAY, RIGHT)
    canvas.fill((PADDING, y + 19, INNER, 8), RULE, 2)
    canvas.fill((PADDING, y + 19, INNER * check.chance, 8), CHOICE, 2)
    gloss(canvas, "d100", (PADDING, y - 12, INNER, 42))


def _timing(view: AetherfallView, counts: int, shot: Shot) -> Note:
    token, lands = view.units[shot.target.id].token, view.count + counts
    words = f"{in_counts(counts)}: lands on {lands}"
    if token is None or token.command is None or shot.target.side == view.side:
        return words, TEXT, "Timing track"
    order = (
        "before"
        if lands < token.lands
        else "with"
        if (lands, view.count) == (token.lands, token.started)
        else "after"
    )
    return f"{words}, {order} their {token.label}", CHOICE if order == "before" else TEXT, "Timing track"


def _attack_notes(view: AetherfallView, plan: AttackPlan) -> list[Note]:
    declared, odds, victim = plan.attack, plan.odds, plan.target.state
    ward, soak = damage.protection(view.book, victim, declared.blow)
    less = f", less {soak} soak" * bool(soak) + (
        ", sheltered" if ward is None else f", ward {ward}" * bool(ward)
    )
    notes = [
        (
            f"{damage.dice_against(victim, declared.blow)}{less}: {odds.damage:.1f}, counting misses",
            TEXT,
            "Damage",
        )
    ]
    if check := declared.reliability:
        risk = f"Malfunction {percent(odds.malfunction)}, at Reliability {check.target}"
        notes.append((risk, ENEMY if odds.malfunction > 0.2 else SECONDARY, "Reliability"))
    if declared.defence:
        notes.append((f"They defend, at {declared.defence.target}", CHOICE, "Active defence"))
    if declared.shift:
        notes.append(
            (f"Balance {signed(declared.shift)}", GALVANIC if declared.shift < 0 else AETHER, "Balance")
        )
    if plan.target.casting:
        holds = casting.concentration(view.book, victim).chance
        notes.append(
            (f"A wound breaks their spell {percent(1 - holds)} of the time", CHOICE, "Concentration")
        )
    return notes + [("A 00 hits your friend beside it", ENEMY, "Into melee")] * (plan.friend is not None)


def _outcomes(scale: float, plan: CastPlan) -> list[tuple[str, float, str, list[str]]]:
    """Each with its chance, its price and what it does."""

    def row(name: str, chance: float, tier: Tier, words: str) -> tuple[str, float, str, list[str]]:
        price = casting.release(plan.book, plan.spell, plan.wild, tier)
        return (
            name,
            chance,
            f"{price.ep} EP · {price.backlash}% backlash",
            wrap(scale, words, INNER, SMALL, 2),
        )

    tiers = zip(plan.odds.tiers.items(), plan.spell.tiers, strict=True)
    rows = [row(tier.label, chance, tier, working_words(working)) for (tier, chance), working in tiers]
    return [
        *rows,
        row("Misfire", plan.odds.misfire, Tier.WEAK, "; or ".join(map(working_words, plan.spell.mishaps))),
    ]
