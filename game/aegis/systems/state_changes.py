"""This module writes a wound or another change onto a unit, and reports it."""

from game.aegis.context import AegisContext
from game.aegis.events import Wounded
from game.aegis.unit import AegisUnit
from game.engine.events import Afflicted
from rules.aegis.combat.attack_roll_and_hit_location import Hit
from rules.aegis.health import injury
from rules.aegis.units import anatomy
from rules.aegis.units.body import Life
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.conditions import conditions


def record_wound(context: AegisContext, id: int, hit: Hit, cause: str = "") -> Combatant:
    """Apply a hit's wounds alone, with no check that follows from them, and return the new state."""
    unit = context.units[id]
    state = injury.apply_hit(context.book, unit.state.with_stance(dormant=False), hit)
    health = AegisUnit(id, unit.identity, unit.footprint, state=state).health
    name = anatomy.own_name(context.book, state, hit.location)
    context.log.emit(Wounded(id, hit.location, hit.wounds, health, cause, name), id)
    change_state(context, id, state)
    return state


def change_state(context: AegisContext, id: int, state: Combatant) -> None:
    """Store a unit's new state, and report each condition that it brings."""
    before = conditions(context.book, context.units[id].state)
    context.units.store(id, state)
    for condition in conditions(context.book, state):
        if condition not in before:
            life = state.body.life
            clock = state.body.clock if life is Life.DYING else 0
            context.log.emit(Afflicted(id, condition, state.conscious, clock, life is Life.DEAD), id)
