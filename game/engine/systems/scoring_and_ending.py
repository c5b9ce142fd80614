"""This module scores objectives, and ends the battle."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.engine.commands import Concede
from game.engine.components import (
    ORGANISER_WAVE,
    Aboard,
    Identity,
    Knowledge,
    Outcome,
    Scoreboard,
    Standing,
    Withdrawn,
)
from game.engine.context import BattleContext
from game.engine.events import Announced, Ended, Extracted, Progressed
from game.engine.objective_progress import (
    Progress,
    counts_for,
    holds,
    is_inside,
    points_for_leaving,
    victory_share,
)
from game.engine.organiser_edits import CallTime
from game.engine.scenario import Goal, Side
from game.engine.system import System, handles, runs_always
from game.engine.systems.bonus_scoring import credit_leaving, score_bonuses
from game.engine.triggers import BattlePhase, Trigger
from game.engine.unit import Unit, with_carried_units
from game.engine.victory_and_defeat import (
    Defeat,
    DefeatCause,
    count_eligible,
    defeat,
    meets_victory_condition,
    standalone_title,
)
from game.grid.cells import Footprint


class ConcessionSystem(System[BattleContext]):
    @handles(Concede)
    def concede(self, context: BattleContext, command: Concede) -> None:
        side = command.side
        context.world.change(context.sides[side], Standing, conceded=True, reserves=())
        context.log.emit(Announced(f"{context.scenario.side(side).title} concedes"))
        if len(context.sides) > 2:
            for unit in context.units.where(Identity, lambda identity: identity.side == side):
                if unit.able:
                    context.world.remove(unit.id, Aboard)
                    context.world.remove(unit.id, Footprint)


class ObjectiveSystem(System[BattleContext]):
    _last_scored_from: object = None
    """Nothing is scored afresh while these facts stay the same."""
    _last_reported_from: object = None
    """Nothing is reported afresh while these stay the same."""

    def clear_cache(self) -> None:
        super().clear_cache()
        self._last_scored_from = self._last_reported_from = None

    @runs_always
    def score(self, context: BattleContext, trigger: Trigger) -> None:
        round_over, opening = trigger is BattlePhase.ROUND_END, context.scores.actual()
        facts = context.units.aspects(), context.world.query(Standing)
        if facts != self._last_scored_from or round_over or isinstance(trigger, CallTime):
            self._last_scored_from = facts
            _score_all(context, round_over)
            if outcome := _outcome(context, trigger):
                context.world.put(context.field.entity, outcome)
        world = context.world
        heard = facts, world.query(Standing), world.query(Knowledge), world.query(Scoreboard)
        if heard != self._last_reported_from or context.field.outcome:
            self._last_reported_from = heard
            for side in context.sides:
                _report_known_scores(context, side, opening)
        score_bonuses(context)
        if outcome := context.field.outcome:
            context.log.emit(Ended(outcome))


def _score_all(context: BattleContext, round_over: bool) -> None:
    units, before = context.units.on_field(), None
    # One that is met may unlock another that is as good as met. A round counts only once.
    while (rows := context.scores.actual()) != before:
        for row in rows:
            if row.open:
                _set_score(context, row, _score(context, row, units, round_over))
        before, round_over = rows, False


def _report_known_scores(context: BattleContext, side: str, opening: Sequence[Progress]) -> None:
    """Tell a side of each change in a score that it knows only from what it has seen."""
    rows, board = context.scores.known_to(side), context.scores.scoreboard(side)
    scores = tuple([row.have for row in rows])
    if scores == board.reported:
        return
    for row, reported in zip(rows, board.reported or [row.have for row in opening], strict=True):
        if row.have != reported and not context.scores.is_known_exactly(side, row):
            context.log.retell(_progressed(context, row), [side])
    context.world.put(context.sides[side], replace(board, reported=scores))


def extract(context: BattleContext, unit: Unit) -> None:
    """Take a unit off the field with all that it carries or drags, and score any objective for that."""
    remove_from_field(
        context,
        with_carried_units({each.id: each for each in context.units.on_field()}, context.units[unit.mover]),
        scoring=True,
    )


def remove_from_field(context: BattleContext, leaving: list[Unit], scoring: bool = False) -> None:
    for each in leaving:
        context.log.emit(Extracted(each.id), each.id)
    if scoring:
        _score_extraction(context, leaving)
        credit_leaving(context, leaving)
    for each in leaving:
        context.world.remove(each.id, Aboard)
        context.world.remove(each.id, Footprint)


def _score_extraction(context: BattleContext, leaving: list[Unit]) -> None:
    for index, row in enumerate(context.scores.actual()):
        if row.side == leaving[0].side and row.open and is_inside(row.objective, leaving[0]):
            _set_score(context, row, row.have + points_for_leaving(row.objective, leaving))
            gained = context.scores.actual()[index].have - row.have
            for side in (side for side in context.sides if not context.fog.knows(side, leaving[0].id)):
                board = context.scores.scoreboard(side)
                context.world.put(
                    context.sides[side], replace(board, missed=board.missed + (index,) * gained)
                )


def _score(context: BattleContext, row: Progress, units: list[Unit], round_over: bool) -> int:
    match row.objective.kind:
        case Goal.ELIMINATE:
            marked = [unit for unit in units if unit.side != row.side and counts_for(row.objective, unit)]
            fallen = sum(not unit.able and unit.identity.wave != ORGANISER_WAVE for unit in marked)
            enemies = (side for side in context.sides if side != row.side)
            waiting = (each.force for side in enemies for each in context.sides.standing(side).reserves)
            unfinished = (
                any(unit.able for unit in marked)
                or count_eligible(row.objective, list(waiting), context.units.listing) > 0
            )
            return min(fallen + _count_withdrawn(context, row), row.need - unfinished)
        case Goal.REACH:
            return sum(
                unit.side == row.side and counts_for(row.objective, unit) and is_inside(row.objective, unit)
                for unit in units
            )
        case Goal.HOLD:
            present = [unit for unit in units if is_inside(row.objective, unit) and not unit.hidden]
            alone = {unit.side for unit in present} == {row.side}
            return row.have + (round_over and alone and any(holds(row.objective, unit) for unit in present))
        case Goal.SURVIVE:
            return row.have + (round_over and any(unit.side == row.side and unit.acts for unit in units))
        case Goal.EXTRACT | Goal.RETRIEVE | Goal.RESCUE:
            return row.have


def _count_withdrawn(context: BattleContext, row: Progress) -> int:
    return sum(
        who.side != row.side and who.wave != ORGANISER_WAVE and row.objective.counts(who.group, each.machine)
        for _, who, each in context.world.query(Identity, Withdrawn)
    )


def _set_score(context: BattleContext, row: Progress, have: int) -> None:
    have = min(have, row.need)
    if have != row.have:
        objectives = context.scenario.side(row.side).objectives
        progress = zip(objectives, context.sides.standing(row.side).progress, strict=True)
        scores = tuple(have if objective is row.objective else old for objective, old in progress)
        context.world.change(context.sides[row.side], Standing, progress=scores)
        informed = [side for side in context.sides if context.scores.is_known_exactly(side, row)]
        context.log.emit_to(_progressed(context, replace(row, have=have)), informed)


def _progressed(context: BattleContext, row: Progress) -> Progressed:
    title = context.scenario.side(row.side).title
    return Progressed(row.side, standalone_title(row.objective), row.have, row.need, title, row.at_least)


def _outcome(context: BattleContext, trigger: Trigger) -> Outcome | None:
    rounds, sides, objectives = context.field.clock.round, context.scenario.sides, context.scores.actual()
    rows = {side.id: [row for row in objectives if row.side == side.id] for side in sides}
    winners = [side for side in sides if meets_victory_condition(side, [row.met for row in rows[side.id]])]
    if len(winners) == 1:
        last = [row for row in rows[winners[0].id] if row.met][-1]
        return Outcome(winners[0].id, f"Objective met: {standalone_title(last.objective)}", rounds)
    if winners:
        return Outcome(None, "More than one side met its objectives", rounds)
    beaten = {side.id: reason for side in sides if (reason := _defeat_reason(context, side, rows[side.id]))}
    left = [side.id for side in sides if side.id not in beaten]
    directed = [id for id in left if context.scenario.side(id).director]
    if len(left) <= 1 or (beaten and directed == left):
        return Outcome(left[0] if left else None, "; ".join(beaten.values()), rounds)
    if isinstance(trigger, CallTime):
        shares = {id: victory_share(context.scenario.side(id), objectives) for id in left}
        ahead = [id for id in left if shares[id] == max(shares.values())]
        if len(ahead) > 1:
            return Outcome(None, "Time is up, with the sides level", rounds)
        return Outcome(ahead[0], f"Time is up, with {context.scenario.side(ahead[0]).title} ahead", rounds)
    if trigger is BattlePhase.ROUND_END and rounds >= context.scenario.rounds:
        return Outcome(directed[0] if directed and directed != left else None, "Out of time", rounds)
    return None


def _defeat_reason(context: BattleContext, side: Side, rows: list[Progress]) -> str | None:
    side = context.sides.with_drawn_forces(side)
    match defeat(
        side, context.sides.standing(side.id), rows, context.units.on_field(), context.units.listing
    ):
        case Defeat(DefeatCause.CONCEDED):
            return f"{side.title} conceded"
        case Defeat(DefeatCause.NOBODY_STANDING):
            return f"{side.title}: nobody left standing"
        case Defeat(DefeatCause.TOO_FEW_TO_GET_OUT):
            return f"{side.title}: too few left to get out"
        case Defeat(DefeatCause.TOO_LATE_TO_RESCUE, objective) if objective:
            return f"{side.title}: too late for {objective.target or 'the fallen'}"
    return None
