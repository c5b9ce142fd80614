"""Rounds and the initiative order (SRD §20)."""

from itertools import dropwhile

from game.aegis.components import Slot
from game.aegis.context import AegisContext, AegisSystem
from game.aegis.events import InitiativeRolled
from game.engine.commands import EndTurn
from game.engine.components import Clock
from game.engine.events import RoundBegan, TurnBegan
from game.engine.triggers import BattlePhase, PlannedCommand, Trigger
from rules.aegis.actions import turns
from rules.aegis.terms import Effect


class RoundSystem(AegisSystem):
    """Runs first, so that every other system sees the new round or the fresh AP."""

    def process(self, context: AegisContext, trigger: Trigger) -> None:
        if trigger is BattlePhase.ROUND_START:
            # Those staged in the last round act in this one. This round's waves have yet to arrive.
            waiting = _order_with_newcomers(context)
            context.change(context.field, Clock, round=context.clock.round + 1, waiting=waiting)
            context.emit(RoundBegan(context.clock.round))
        elif trigger is BattlePhase.TURN_START:
            unit, first_round = context.actor, context.clock.round == 1
            losses = turns.lost_ap(context.book, unit.state, first_round)
            context.store(unit.id, turns.start_turn(context.book, unit.state, first_round))
            context.emit(TurnBegan(unit.id, context.actor.state.turn.ap, losses), unit.id)
        elif trigger is BattlePhase.TURN_END and context.fighting(context.clock.active):
            context.store(context.actor.id, turns.end_turn(context.actor.state))


class TurnSystem(AegisSystem):
    """Runs last, and says what comes next."""

    def process(self, context: AegisContext, trigger: Trigger) -> None:
        match trigger:
            case BattlePhase.BATTLE_START:
                _roll_initiative(context)
                context.coming.append(BattlePhase.ROUND_START)
            case BattlePhase.ROUND_START:
                # A wave goes to the bottom of the order, and first acts next round.
                context.change(context.field, Clock, order=_order_with_newcomers(context))
                _next_turn(context)
            case BattlePhase.TURN_END:
                _next_turn(context)
            case BattlePhase.ROUND_END:
                context.coming.append(BattlePhase.ROUND_START)
            case PlannedCommand(EndTurn()):
                _end_turn(context)
            case _ if not isinstance(trigger, BattlePhase) and not context.fighting(context.clock.active):
                _end_turn(context)


def _order_with_newcomers(context: AegisContext) -> tuple[int, ...]:
    order = context.clock.order
    return (*order, *(unit.id for unit in context.units() if unit.id not in order))


def _end_turn(context: AegisContext) -> None:
    resumes = context.clock.resumes
    if resumes is not None:
        context.change(context.field, Clock, active=resumes, resumes=None)
    if not context.fighting(resumes):
        context.coming.append(BattlePhase.TURN_END)


def _roll_initiative(context: AegisContext) -> None:
    units, rolls = [unit for unit in context.units() if unit.acts or not unit.able], []
    for unit in units:
        roll = turns.roll_initiative(context.book, context.dice(unit.id), unit.state)
        context.emit(InitiativeRolled(unit.id, roll.die, roll.total), unit.id)
        context.store(unit.id, unit.state.credit(Effect.INITIATIVE))
        context.put(unit.id, Slot(roll.total))
        rolls.append((unit.side, roll))
    order = turns.order_of_play(context.open_dice, rolls)
    ids = [units[index].id for index in order]
    context.change(
        context.field, Clock, order=(*ids, *(unit.id for unit in context.units() if unit.id not in ids))
    )


def _next_turn(context: AegisContext) -> None:
    waiting = [id for id in context.clock.waiting if context.fighting(id)]
    waiting = list(dropwhile(lambda id: context.unit(id).dormant or not context.unit(id).acts, waiting))
    context.change(context.field, Clock, active=waiting[0] if waiting else None, waiting=tuple(waiting[1:]))
    context.coming.append(BattlePhase.TURN_START if waiting else BattlePhase.ROUND_END)
