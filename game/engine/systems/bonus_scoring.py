"""This module scores each side's bonus goals by what it knows, and by the truth once the battle is over."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from game.engine.bonus_progress import bonus_title, is_satisfied
from game.engine.components import (
    ORGANISER_WAVE,
    BonusScore,
    BonusState,
    BonusTally,
    Casualty,
    Identity,
    Thing,
    Withdrawn,
)
from game.engine.context import BattleContext
from game.engine.events import BonusDecided
from game.engine.objective_progress import is_inside
from game.engine.scenario import Bonus, BonusKind, Side
from game.engine.unit import Unit
from game.engine.victory_and_defeat import count_eligible, forces_to_come


def score_bonuses(context: BattleContext) -> None:
    for side in context.scenario.sides:
        if side.bonuses:
            _score_side(context, side)


def credit_leaving(context: BattleContext, leaving: Sequence[Unit]) -> None:
    """Count some units that are getting out, and all that they carry."""
    side = context.scenario.side(leaving[0].side)
    for index, bonus in enumerate(side.bonuses):
        if bonus.kind is BonusKind.RETRIEVE:
            _credit(context, side, index, sum(each.holding(bonus.item or "") for each in leaving))
        elif bonus.kind is BonusKind.EXTRACT:
            _credit(context, side, index, sum(each.able and _counts(bonus, each) for each in leaving))


def credit_lure(context: BattleContext, lure: Thing, witnesses: Collection[str]) -> None:
    """Count a lure or a trigger that has been destroyed, for each side but its own."""
    for side in context.scenario.sides:
        for index, bonus in enumerate(side.bonuses):
            if bonus.kind is BonusKind.DESTROY_LURES and side.id != lure.side:
                _credit(context, side, index, 1, seen=side.id in witnesses)


def _credit(context: BattleContext, side: Side, index: int, points: int, seen: bool = True) -> None:
    tally = _tally(context, side)
    scores, old = list(tally.scores), tally.scores[index]
    scores[index] = (
        replace(old, secured=old.secured + points) if seen else replace(old, unseen=old.unseen + points)
    )
    context.world.put(context.sides[side.id], replace(tally, scores=tuple(scores)))


def _tally(context: BattleContext, side: Side) -> BonusTally:
    found = context.world.find(context.sides[side.id], BonusTally)
    return found or BonusTally((BonusScore(),) * len(side.bonuses))


def _score_side(context: BattleContext, side: Side) -> None:
    before, outcome = _tally(context, side), context.field.outcome
    dropped = before.dropped.union(_known_drops(context, side.id))
    pairs = list(zip(side.bonuses, before.scores, strict=True))
    after = BonusTally(
        tuple([_rescored(context, side, bonus, old, dropped) for bonus, old in pairs]), dropped
    )
    if after == before:
        return
    context.world.put(context.sides[side.id], after)
    if outcome and outcome.winner != side.id:
        return
    for (bonus, old), new in zip(pairs, after.scores, strict=True):
        if new.state not in (old.state, BonusState.OPEN):
            decided = BonusDecided(side.id, bonus_title(bonus), new.state is BonusState.MET)
            context.log.emit_to(decided, [side.id])


def _known_drops(context: BattleContext, side: str) -> Iterator[int]:
    """Yield each unit that a side knows to be down. Once the battle is over, it knows of all."""
    world, over = context.world, context.field.outcome
    down = [unit.id for unit in context.units.on_field() if not unit.able and (over or unit.side == side)]
    withdrawn = [id for id in world.ids_with(Withdrawn) if world.get(id, Identity).side != side]
    casualties = world.ids_with(Casualty)
    return (id for id in (*down, *context.fog.knowledge(side).fallen, *withdrawn) if id not in casualties)


def _rescored(
    context: BattleContext, side: Side, bonus: Bonus, old: BonusScore, dropped: frozenset[int]
) -> BonusScore:
    outcome = context.field.outcome
    secured = old.secured + old.unseen if outcome else old.secured
    if bonus.kind is BonusKind.QUICK:
        secured = context.field.clock.round
    elif bonus.kind in (BonusKind.UNHARMED, BonusKind.ELIMINATE):
        secured = _count_drops(context, side.id, bonus, dropped)
    have = secured + _provisional_points(context, side.id, bonus)
    if not bonus.is_limit and secured >= bonus.number:
        state = BonusState.MET
    elif outcome:
        earned = outcome.winner == side.id and is_satisfied(bonus, have)
        state = BonusState.MET if earned else BonusState.FAILED
    else:
        state = BonusState.FAILED if _is_out_of_reach(context, side, bonus, secured) else BonusState.OPEN
    return replace(old, have=have, state=state)


def _count_drops(context: BattleContext, side: str, bonus: Bonus, dropped: frozenset[int]) -> int:
    ours, listing = bonus.kind is BonusKind.UNHARMED, context.units.listing
    return sum(
        (who.side == side) == ours
        and who.wave != ORGANISER_WAVE
        and bonus.counts(who.group, listing(who.sheet).machine)
        for who in [context.world.get(id, Identity) for id in dropped]
    )


def _provisional_points(context: BattleContext, side: str, bonus: Bonus) -> int:
    """Return what would count if the battle ended now, but could yet be lost.

    A battle ends as soon as it is won, which may leave the rest of a side no turn in which to get out.
    """
    if bonus.kind is BonusKind.RETRIEVE:
        return sum(unit.holding(bonus.item or "") for unit in _able_units(context, side))
    if bonus.kind is BonusKind.EXTRACT:
        rows = (row for row in context.scores.actual() if row.side == side and row.unlocked)
        exits = [row.objective for row in rows if row.objective.terms.leaving]
        return sum(
            _counts(bonus, unit) and any(is_inside(exit, unit) for exit in exits)
            for unit in _able_units(context, side)
        )
    return 0


def _is_out_of_reach(context: BattleContext, side: Side, bonus: Bonus, secured: int) -> bool:
    """Say whether a bonus is lost. Only the side's own units are asked, as the enemy's are a secret."""
    if bonus.kind is BonusKind.EXTRACT:
        to_come = forces_to_come(context.sides.with_drawn_forces(side), context.sides.standing(side.id))
        left = sum(_counts(bonus, unit) for unit in _able_units(context, side.id))
        return secured + left + count_eligible(bonus, to_come, context.units.listing) < bonus.number
    return bonus.is_limit and secured > bonus.number


def _able_units(context: BattleContext, side: str) -> list[Unit]:
    return [unit for unit in context.units.on_field() if unit.side == side and unit.able]


def _counts(bonus: Bonus, unit: Unit) -> bool:
    return bonus.counts(unit.identity.group, unit.machine)
