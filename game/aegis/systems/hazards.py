"""What wears a unit down between attacks: fire, acid, toxin and contamination (SRD §27, §28)."""

from game.aegis.context import AegisContext, AegisSystem
from game.aegis.surroundings import amid, contaminants_at
from game.aegis.systems.harm import become
from game.aegis.systems.wounds import inflict
from game.aegis.unit import AegisUnit
from game.engine.components import Cloud, CloudKind
from game.engine.triggers import BattlePhase, Trigger
from rules.aegis.combat import blast
from rules.aegis.combat.attack_roll import harm
from rules.aegis.health import contamination, injury
from rules.aegis.schema.tables import Contaminant
from rules.aegis.terms import BIPED


class HazardSystem(AegisSystem):
    """They bite as a unit's turn ends, so that it can get out first; or if it has none, the round."""

    def process(self, context: AegisContext, trigger: Trigger) -> None:
        if trigger is BattlePhase.TURN_END and context.fighting(context.clock.active):
            _endure(context, context.actor)
        elif trigger is BattlePhase.ROUND_END:
            for unit in context.units():
                if not unit.acts or unit.dormant:
                    _endure(context, unit)
        elif trigger is BattlePhase.ROUND_START:
            for unit in context.units():
                if unit.able and (context.clock.round == 1 or unit.id not in context.clock.order):
                    _start_scene(context, unit)


def expose(context: AegisContext, id: int, source: Contaminant) -> None:
    unit = context.unit(id)
    immunity = contamination.immunity(unit.state, source)
    if immunity is None:
        roll = context.roll(id, contamination.exposure_check(context.book, unit.state, source))
        become(
            context, id, contamination.exposed(context.book, context.dice(unit.id), unit.state, source, roll)
        )
    elif immunity == contamination.SEALED and source.every_round and not unit.shut_in:
        context.announce(id, "is Sealed against it")


def _endure(context: AegisContext, unit: AegisUnit) -> None:
    book, id = context.book, unit.id
    if unit.dead or unit.burrowed or unit.machine:
        return
    if amid(context.all(Cloud), unit.footprint, CloudKind.FIRE) and (hit := blast.burn(book, unit.state)):
        inflict(context, id, hit, "Fire")
    for location in BIPED:
        if unit.state.body[location].burning and not context.unit(id).dead:
            inflict(context, id, contamination.acid_burn(book, context.unit(id).state, location), "Acid")
    if not context.unit(id).dead and (hit := contamination.poison(book, context.unit(id).state)):
        inflict(context, id, hit, "Toxin")
    sources = contaminants_at(context.scenario, context.all(Cloud), unit.footprint) + [
        contamination.TOXIN
    ] * bool(unit.state.body.poisoned)
    for name in dict.fromkeys(sources):
        expose(context, id, book.contaminants[name])


def _start_scene(context: AegisContext, unit: AegisUnit) -> None:
    for stage in unit.state.body.stages:
        state = context.unit(unit.id).state
        if (
            stage.tn
            and not context.roll(unit.id, contamination.scene_check(context.book, state, stage)).success
        ):
            if stage.damage:
                inflict(context, unit.id, harm(context.book, state.body, *stage.damage), stage.label)
            else:
                become(context, unit.id, injury.fall(state))
