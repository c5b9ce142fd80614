"""What wears a unit down between attacks: fire, acid, toxin and contamination (SRD §27, §28)."""

from game.battle.aegis.surroundings import amid, contaminants_at
from game.battle.aegis.systems.harm import become
from game.battle.aegis.systems.wounds import inflict
from game.battle.aegis.table import AegisSystem, AegisTable
from game.battle.aegis.unit import AegisUnit
from game.battle.components import Cloud, CloudKind
from game.battle.moments import Boundary, Moment
from rules.aegis import blast, contamination, injury
from rules.aegis.resolution import harm
from rules.aegis.tables import Contaminant
from rules.aegis.terms import BIPED


class Hazards(AegisSystem):
    """They bite as a unit's turn ends, so that it can get out first; or if it has none, the round."""

    def process(self, table: AegisTable, moment: Moment) -> None:
        if moment is Boundary.TURN_END and table.fighting(table.clock.active):
            _endure(table, table.actor)
        elif moment is Boundary.ROUND_END:
            for unit in table.units():
                if not unit.acts or unit.dormant:
                    _endure(table, unit)
        elif moment is Boundary.ROUND_START:
            for unit in table.units():
                if unit.able and (table.clock.round == 1 or unit.id not in table.clock.order):
                    _start_scene(table, unit)


def expose(table: AegisTable, id: int, source: Contaminant) -> None:
    unit = table.unit(id)
    immunity = contamination.immunity(unit.state, source)
    if immunity is None:
        roll = table.roll(id, contamination.exposure_check(table.book, unit.state, source))
        become(table, id, contamination.exposed(table.book, table.dice(unit.id), unit.state, source, roll))
    elif immunity == contamination.SEALED and source.every_round and not unit.shut_in:
        table.announce(id, "is Sealed against it")


def _endure(table: AegisTable, unit: AegisUnit) -> None:
    book, id = table.book, unit.id
    if unit.dead or unit.burrowed or unit.machine:
        return
    if amid(table.all(Cloud), unit.footprint, CloudKind.FIRE) and (hit := blast.burn(book, unit.state)):
        inflict(table, id, hit, "Fire")
    for location in BIPED:
        if unit.state.body[location].burning and not table.unit(id).dead:
            inflict(table, id, contamination.acid_burn(book, table.unit(id).state, location), "Acid")
    if not table.unit(id).dead and (hit := contamination.poison(book, table.unit(id).state)):
        inflict(table, id, hit, "Toxin")
    sources = contaminants_at(table.scenario, table.all(Cloud), unit.footprint) + [
        contamination.TOXIN
    ] * bool(unit.state.body.poisoned)
    for name in dict.fromkeys(sources):
        expose(table, id, book.contaminants[name])


def _start_scene(table: AegisTable, unit: AegisUnit) -> None:
    for stage in unit.state.body.stages:
        state = table.unit(unit.id).state
        if stage.tn and not table.roll(unit.id, contamination.scene_check(table.book, state, stage)).success:
            if stage.damage:
                inflict(table, unit.id, harm(table.book, state.body, *stage.damage), stage.label)
            else:
                become(table, unit.id, injury.fall(state))
