"""Scores objectives, and ends the battle."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.battle.commands import Concede
from game.battle.components import STAGED, Aboard, Identity, Outcome, Standing, Withdrawn
from game.battle.edits import CallTime
from game.battle.events import Announced, Ended, Extracted, Progressed
from game.battle.knowledge import is_told_exactly, scoreboard
from game.battle.moments import Boundary, Moment, Order
from game.battle.objectives import Progress, carried_out, counts, headway, is_inside
from game.battle.outcomes import Cause, Defeat, counted, deed, defeat, is_enough
from game.battle.scenario import Goal, Side
from game.battle.table import System, Table
from game.battle.unit import Unit, party
from game.grid.cells import Footprint


class Concessions(System):
    def process(self, table: Table, moment: Moment) -> None:
        if isinstance(moment, Order) and isinstance(moment.command, Concede):
            side = moment.command.side
            table.change(table.sides[side], Standing, conceded=True, reserves=())
            table.emit(Announced(f"{table.scenario.side(side).title} concedes"))
            for unit in table.units():
                if unit.side == side and unit.able and len(table.sides) > 2:
                    table.remove(unit.id, Aboard)
                    table.remove(unit.id, Footprint)


class Objectives(System):
    def process(self, table: Table, moment: Moment) -> None:
        round_over, opening = moment is Boundary.ROUND_END, table.objectives
        facts = table.aspects(), table.world.each(Standing)
        if facts != table.judged or round_over or isinstance(moment, CallTime):
            table.judged = facts
            _score_all(table, round_over)
            if outcome := _outcome(table, moment):
                table.put(table.field, outcome)
        for side in table.sides:
            _report_known_scores(table, side, opening)
        if outcome := table.outcome:
            table.emit(Ended(outcome))


def _score_all(table: Table, round_over: bool) -> None:
    units, before = table.units(), None
    # One that is met may unlock another that is as good as met. A round counts only once.
    while (rows := table.objectives) != before:
        for row in rows:
            if row.open:
                _set(table, row, _score(table, row, units, round_over))
        before, round_over = rows, False


def _report_known_scores(table: Table, side: str, opening: Sequence[Progress]) -> None:
    """Tell a side of each change in a score that it knows only from what it has seen."""
    rows, board = table.objectives_known_to(side), scoreboard(table, side)
    scores = tuple([row.have for row in rows])
    if scores == board.reported:
        return
    for row, reported in zip(rows, board.reported or [row.have for row in opening], strict=True):
        if row.have != reported and not is_told_exactly(table, side, row):
            table.retell(_progressed(table, row), [side])
    table.put(table.sides[side], replace(board, reported=scores))


def get_out(table: Table, unit: Unit) -> None:
    """With all that it carries or drags, toward any objective that counts them."""
    take_off(table, party({each.id: each for each in table.units()}, table.unit(unit.mover)), scoring=True)


def take_off(table: Table, leaving: list[Unit], scoring: bool = False) -> None:
    for each in leaving:
        table.emit(Extracted(each.id), each.id)
    for index, row in enumerate(table.objectives if scoring else ()):
        if row.side == leaving[0].side and row.open and is_inside(row.objective, leaving[0]):
            _set(table, row, row.have + carried_out(row.objective, leaving))
            gained = table.objectives[index].have - row.have
            for side in (side for side in table.sides if not table.knows(side, leaving[0].id)):
                board = scoreboard(table, side)
                table.put(table.sides[side], replace(board, missed=board.missed + (index,) * gained))
    for each in leaving:
        table.remove(each.id, Aboard)
        table.remove(each.id, Footprint)


def _score(table: Table, row: Progress, units: list[Unit], round_over: bool) -> int:
    match row.objective.kind:
        case Goal.ELIMINATE:
            marked = [unit for unit in units if unit.side != row.side and counts(row.objective, unit)]
            fallen = sum(not unit.able and unit.identity.wave != STAGED for unit in marked)
            enemies = (side for side in table.sides if side != row.side)
            waiting = (each.force for side in enemies for each in table.standing(side).reserves)
            unfinished = (
                any(unit.able for unit in marked) or counted(row.objective, list(waiting), table.listing) > 0
            )
            return min(fallen + _withdrawn(table, row), row.need - unfinished)
        case Goal.REACH:
            return sum(
                unit.side == row.side and counts(row.objective, unit) and is_inside(row.objective, unit)
                for unit in units
            )
        case Goal.HOLD:
            present = {unit.side for unit in units if is_inside(row.objective, unit) and not unit.hidden}
            return row.have + (round_over and present == {row.side})
        case Goal.SURVIVE:
            return row.have + (round_over and any(unit.side == row.side and unit.acts for unit in units))
        case Goal.EXTRACT | Goal.RETRIEVE | Goal.RESCUE:
            return row.have


def _withdrawn(table: Table, row: Progress) -> int:
    gone = ((table.world.get(id, Identity), each) for id, each in table.world.each(Withdrawn))
    return sum(
        who.side != row.side and who.wave != STAGED and row.objective.counts(who.group, each.machine)
        for who, each in gone
    )


def _set(table: Table, row: Progress, have: int) -> None:
    have = min(have, row.need)
    if have != row.have:
        objectives = table.scenario.side(row.side).objectives
        progress = zip(objectives, table.standing(row.side).progress, strict=True)
        scores = tuple(have if objective is row.objective else old for objective, old in progress)
        table.change(table.sides[row.side], Standing, progress=scores)
        told = [side for side in table.sides if is_told_exactly(table, side, row)]
        table.tell(_progressed(table, replace(row, have=have)), told)


def _progressed(table: Table, row: Progress) -> Progressed:
    title = table.scenario.side(row.side).title
    return Progressed(row.side, deed(row.objective), row.have, row.need, title, row.at_least)


def _outcome(table: Table, moment: Moment) -> Outcome | None:
    rounds, sides, objectives = table.clock.round, table.scenario.sides, table.objectives
    rows = {side.id: [row for row in objectives if row.side == side.id] for side in sides}
    winners = [side for side in sides if is_enough(side, [row.met for row in rows[side.id]])]
    if len(winners) == 1:
        last = [row for row in rows[winners[0].id] if row.met][-1]
        return Outcome(winners[0].id, f"Objective met: {deed(last.objective)}", rounds)
    if winners:
        return Outcome(None, "More than one side met its objectives", rounds)
    beaten = {side.id: reason for side in sides if (reason := _defeat(table, side, rows[side.id]))}
    left = [side.id for side in sides if side.id not in beaten]
    if len(left) <= 1:
        return Outcome(left[0] if left else None, "; ".join(beaten.values()), rounds)
    if isinstance(moment, CallTime):
        shares = {id: headway(table.scenario.side(id), objectives) for id in left}
        ahead = [id for id in left if shares[id] == max(shares.values())]
        if len(ahead) > 1:
            return Outcome(None, "Time is up, with the sides level", rounds)
        return Outcome(ahead[0], f"Time is up, with {table.scenario.side(ahead[0]).title} ahead", rounds)
    if moment is Boundary.ROUND_END and rounds >= table.scenario.rounds:
        return Outcome(None, "Out of time", rounds)
    return None


def _defeat(table: Table, side: Side, rows: list[Progress]) -> str | None:
    match defeat(side, table.standing(side.id), rows, table.units(), table.listing):
        case Defeat(Cause.CONCEDED):
            return f"{side.title} conceded"
        case Defeat(Cause.NOBODY_STANDING):
            return f"{side.title}: nobody left standing"
        case Defeat(Cause.TOO_FEW_TO_GET_OUT):
            return f"{side.title}: too few left to get out"
        case Defeat(Cause.TOO_LATE_TO_RESCUE, objective) if objective:
            return f"{side.title}: too late for {objective.target or 'the fallen'}"
    return None
