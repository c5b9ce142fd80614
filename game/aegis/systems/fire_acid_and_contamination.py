"""This module applies fire, acid, toxin and contamination between attacks (SRD §27, §28)."""

from game.aegis.context import AegisContext, AegisSystem
from game.aegis.light_and_hazards import contaminants_at, is_in_cloud
from game.aegis.systems.check_rolls import roll_check
from game.aegis.systems.state_changes import change_state
from game.aegis.systems.wound_resolution import inflict
from game.aegis.unit import AegisUnit
from game.aegis.wound_causes import WoundCause, cause_text, stage_text
from game.engine.components import Cloud, CloudKind
from game.engine.system import runs_on
from game.engine.triggers import BattlePhase
from rules.aegis.combat import blast
from rules.aegis.combat.attack_roll_and_hit_location import direct_hit
from rules.aegis.health import contamination, injury
from rules.aegis.schema.tables import Contaminant
from rules.aegis.terms import BIPED
from rules.aegis.units.body import Body


class HazardSystem(AegisSystem):
    """Hazards act as a unit's turn ends, so that it can get out first, or if it has no turn, the round."""

    @runs_on(BattlePhase.TURN_END)
    def harm_actor(self, context: AegisContext) -> None:
        if context.units.is_fighting(context.field.clock.active):
            _apply_hazards(context, context.units.actor)

    @runs_on(BattlePhase.ROUND_END)
    def harm_those_without_turns(self, context: AegisContext) -> None:
        for unit in context.units.on_field():
            if not unit.acts or unit.dormant:
                _apply_hazards(context, unit)

    @runs_on(BattlePhase.ROUND_START)
    def check_contaminated_newcomers(self, context: AegisContext) -> None:
        clock = context.field.clock
        for unit in context.units.where(Body, lambda body: body.stages):
            if unit.able and (clock.round == 1 or unit.id not in clock.order):
                _roll_scene_checks(context, unit)


def expose(context: AegisContext, id: int, source: Contaminant) -> None:
    unit = context.units[id]
    immunity = contamination.immunity(unit.state, source)
    if immunity is None:
        roll = roll_check(context, id, contamination.exposure_check(context.book, unit.state, source))
        change_state(
            context,
            id,
            contamination.after_exposure(
                context.book, context.dice.for_unit(unit.id), unit.state, source, roll
            ),
        )
    elif immunity == contamination.SEALED and source.every_round and not unit.shut_in:
        context.log.announce(id, "is Sealed against it")


def _apply_hazards(context: AegisContext, unit: AegisUnit) -> None:
    book, id = context.book, unit.id
    if unit.dead or unit.burrowed or unit.machine:
        return
    if is_in_cloud(context.world.all(Cloud), unit.footprint, CloudKind.FIRE) and (
        hit := blast.burn(book, unit.state)
    ):
        inflict(context, id, hit, cause_text(WoundCause.FIRE))
    for location in BIPED:
        if unit.state.body[location].burning and not context.units[id].dead:
            inflict(
                context,
                id,
                contamination.acid_burn(book, context.units[id].state, location),
                cause_text(WoundCause.ACID),
            )
    if not context.units[id].dead and (hit := contamination.poison(book, context.units[id].state)):
        inflict(context, id, hit, cause_text(WoundCause.TOXIN))
    sources = contaminants_at(context.scenario, context.world.all(Cloud), unit.footprint)
    if unit.state.body.poisoned:
        sources = [*sources, contamination.TOXIN]
    for name in dict.fromkeys(sources):
        expose(context, id, book.contaminants[name])


def _roll_scene_checks(context: AegisContext, unit: AegisUnit) -> None:
    for stage in unit.state.body.stages:
        state = context.units[unit.id].state
        if (
            stage.tn
            and not roll_check(
                context, unit.id, contamination.scene_check(context.book, state, stage)
            ).success
        ):
            if stage.damage:
                inflict(
                    context, unit.id, direct_hit(context.book, state.body, *stage.damage), stage_text(stage)
                )
            else:
                change_state(context, unit.id, injury.fall(state))
