"""This module runs the rounds and the initiative order (SRD §20)."""

from itertools import dropwhile

from game.aegis.components import Initiative
from game.aegis.context import AegisContext, AegisSystem
from game.aegis.events import InitiativeRolled
from game.engine.commands import Command, EndTurn
from game.engine.events import RoundBegan, TurnBegan
from game.engine.organiser_edits import Edit
from game.engine.system import handles, runs_on
from game.engine.triggers import BattlePhase
from rules.aegis.actions import initiative_and_ap
from rules.aegis.terms import TalentEffect


class RoundSystem(AegisSystem):
    """This runs first, so that every other system sees the new round or the fresh AP."""

    @runs_on(BattlePhase.ROUND_START)
    def start_round(self, context: AegisContext) -> None:
        # Those staged in the last round act in this one. This round's waves have yet to arrive.
        waiting = _order_with_newcomers(context)
        context.field.change_clock(round=context.field.clock.round + 1, waiting=waiting)
        context.log.emit(RoundBegan(context.field.clock.round))

    @runs_on(BattlePhase.TURN_START)
    def start_turn(self, context: AegisContext) -> None:
        unit, first_round = context.units.actor, context.field.clock.round == 1
        losses = initiative_and_ap.lost_ap(context.book, unit.state, first_round)
        context.units.store(unit.id, initiative_and_ap.start_turn(context.book, unit.state, first_round))
        context.log.emit(TurnBegan(unit.id, context.units.actor.state.turn.ap, losses), unit.id)

    @runs_on(BattlePhase.TURN_END)
    def end_turn(self, context: AegisContext) -> None:
        if context.units.is_fighting(context.field.clock.active):
            context.units.store(context.units.actor.id, initiative_and_ap.end_turn(context.units.actor.state))


class TurnSystem(AegisSystem):
    """This runs last, and says what comes next."""

    @runs_on(BattlePhase.BATTLE_START)
    def roll_initiative(self, context: AegisContext) -> None:
        units, rolls = [unit for unit in context.units.on_field() if unit.acts or not unit.able], []
        for unit in units:
            roll = initiative_and_ap.roll_initiative(context.book, context.dice.for_unit(unit.id), unit.state)
            context.log.emit(InitiativeRolled(unit.id, roll.die, roll.total), unit.id)
            context.units.store(unit.id, unit.state.credit(TalentEffect.INITIATIVE))
            context.world.put(unit.id, Initiative(roll.total))
            rolls.append((unit.side, roll))
        order = initiative_and_ap.order_of_play(context.dice.open, rolls)
        ids = [units[index].id for index in order]
        context.field.change_clock(
            order=(*ids, *(unit.id for unit in context.units.on_field() if unit.id not in ids))
        )

    @runs_on(BattlePhase.BATTLE_START, BattlePhase.ROUND_END)
    def next_round(self, context: AegisContext) -> None:
        context.upcoming.append(BattlePhase.ROUND_START)

    @runs_on(BattlePhase.ROUND_START)
    def add_newcomers(self, context: AegisContext) -> None:
        """Put a wave at the bottom of the order. It first acts next round."""
        context.field.change_clock(order=_order_with_newcomers(context))

    @runs_on(BattlePhase.ROUND_START, BattlePhase.TURN_END)
    def next_turn(self, context: AegisContext) -> None:
        units = context.units
        waiting = [id for id in context.field.clock.waiting if units.is_fighting(id)]
        waiting = list(dropwhile(lambda id: units[id].dormant or not units[id].acts, waiting))
        context.field.change_clock(active=waiting[0] if waiting else None, waiting=tuple(waiting[1:]))
        context.upcoming.append(BattlePhase.TURN_START if waiting else BattlePhase.ROUND_END)

    @handles(Command)
    def end_turn_after_command(self, context: AegisContext, command: Command) -> None:
        if isinstance(command, EndTurn) or not context.units.is_fighting(context.field.clock.active):
            _end_turn(context)

    @runs_on(Edit)
    def end_turn_after_edit(self, context: AegisContext) -> None:
        if not context.units.is_fighting(context.field.clock.active):
            _end_turn(context)


def _order_with_newcomers(context: AegisContext) -> tuple[int, ...]:
    order = context.field.clock.order
    return (*order, *(unit.id for unit in context.units.on_field() if unit.id not in order))


def _end_turn(context: AegisContext) -> None:
    resumes = context.field.clock.resumes
    if resumes is not None:
        context.field.change_clock(active=resumes, resumes=None)
    if not context.units.is_fighting(resumes):
        context.upcoming.append(BattlePhase.TURN_END)
