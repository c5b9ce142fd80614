"""Writing a wound or a change onto a unit, and reporting it."""

from game.battle.aegis.table import AegisTable
from game.battle.aegis.unit import AegisUnit
from game.battle.events import Afflicted, Wounded
from rules.aegis import injury
from rules.aegis.combatant import Combatant
from rules.aegis.conditions import conditions
from rules.aegis.resolution import Hit


def record(table: AegisTable, id: int, hit: Hit, cause: str = "") -> Combatant:
    """The wound alone, with no check that follows from it."""
    unit = table.unit(id)
    state = injury.suffer(table.book, unit.state.with_stance(dormant=False), hit)
    health = AegisUnit(id, unit.identity, unit.footprint, state=state).health
    table.emit(Wounded(id, hit.location, hit.wounds, health, cause), id)
    become(table, id, state)
    return state


def become(table: AegisTable, id: int, state: Combatant) -> None:
    """Stores a unit's new state, and reports each condition that it brings."""
    before = conditions(table.book, table.unit(id).state)
    table.store(id, state)
    for condition in conditions(table.book, state):
        if condition not in before:
            table.emit(Afflicted(id, condition, state.conscious), id)
