"""Rounds and the initiative order (SRD §20)."""

from itertools import dropwhile

from game.battle.aegis.table import AegisSystem, AegisTable
from game.battle.commands import EndTurn
from game.battle.components import Clock, Slot
from game.battle.events import InitiativeRolled, RoundBegan, TurnBegan
from game.battle.moments import Boundary, Moment, Order
from rules.aegis import turns
from rules.aegis.terms import Effect


class Rounds(AegisSystem):
    """Runs first, so that every other system sees the new round or the fresh AP."""

    def process(self, table: AegisTable, moment: Moment) -> None:
        if moment is Boundary.ROUND_START:
            # Those staged in the last round act in this one. This round's waves have yet to arrive.
            waiting = _order_with_newcomers(table)
            table.change(table.field, Clock, round=table.clock.round + 1, waiting=waiting)
            table.emit(RoundBegan(table.clock.round))
        elif moment is Boundary.TURN_START:
            unit, first_round = table.actor, table.clock.round == 1
            losses = turns.lost_ap(table.book, unit.state, first_round)
            table.store(unit.id, turns.start_turn(table.book, unit.state, first_round))
            table.emit(TurnBegan(unit.id, table.actor.state.turn.ap, losses), unit.id)
        elif moment is Boundary.TURN_END and table.fighting(table.clock.active):
            table.store(table.actor.id, turns.end_turn(table.actor.state))


class Turns(AegisSystem):
    """Runs last, and says what comes next."""

    def process(self, table: AegisTable, moment: Moment) -> None:
        match moment:
            case Boundary.BATTLE_START:
                _roll_initiative(table)
                table.coming.append(Boundary.ROUND_START)
            case Boundary.ROUND_START:
                # A wave goes to the bottom of the order, and first acts next round.
                table.change(table.field, Clock, order=_order_with_newcomers(table))
                _next_turn(table)
            case Boundary.TURN_END:
                _next_turn(table)
            case Boundary.ROUND_END:
                table.coming.append(Boundary.ROUND_START)
            case Order(EndTurn()):
                _end_turn(table)
            case _ if not isinstance(moment, Boundary) and not table.fighting(table.clock.active):
                _end_turn(table)


def _order_with_newcomers(table: AegisTable) -> tuple[int, ...]:
    order = table.clock.order
    return (*order, *(unit.id for unit in table.units() if unit.id not in order))


def _end_turn(table: AegisTable) -> None:
    resumes = table.clock.resumes
    if resumes is not None:
        table.change(table.field, Clock, active=resumes, resumes=None)
    if not table.fighting(resumes):
        table.coming.append(Boundary.TURN_END)


def _roll_initiative(table: AegisTable) -> None:
    units, rolls = [unit for unit in table.units() if unit.acts or not unit.able], []
    for unit in units:
        roll = turns.roll_initiative(table.book, table.dice(unit.id), unit.state)
        table.emit(InitiativeRolled(unit.id, roll.die, roll.total), unit.id)
        table.store(unit.id, unit.state.credit(Effect.INITIATIVE))
        table.put(unit.id, Slot(roll.total))
        rolls.append((unit.side, roll))
    order = turns.order_of_play(table.open_dice, rolls)
    ids = [units[index].id for index in order]
    table.change(table.field, Clock, order=(*ids, *(unit.id for unit in table.units() if unit.id not in ids)))


def _next_turn(table: AegisTable) -> None:
    waiting = [id for id in table.clock.waiting if table.fighting(id)]
    waiting = list(dropwhile(lambda id: table.unit(id).dormant or not table.unit(id).acts, waiting))
    table.change(table.field, Clock, active=waiting[0] if waiting else None, waiting=tuple(waiting[1:]))
    table.coming.append(Boundary.TURN_START if waiting else Boundary.ROUND_END)
