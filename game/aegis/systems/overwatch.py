"""A unit on Overwatch shoots at an enemy that moves in its sight (SRD §9, §20)."""

from dataclasses import replace

from game.aegis.context import AegisContext
from game.aegis.plans.attack_plans import plan_attack
from game.aegis.systems.attack_resolution import resolve_attack
from game.engine.commands import Attack
from rules.aegis.units.combatant import Turn
from rules.names import RuleError
from rules.terms import AttackKind, FireMode


def fire_overwatch(context: AegisContext, id: int) -> bool:
    """Have each enemy on Overwatch that can shoot at a unit do so, and say whether any did."""
    fired = False
    for watcher in context.units.where(Turn, lambda turn: turn.overwatch):
        mover = context.units[id]
        if watcher.side != mover.side and mover.able and context.fog.knows(watcher.side, id):
            try:
                plan = plan_attack(
                    replace(context.views.build(watcher.side), active=watcher.id),
                    Attack(id, mode=FireMode.SINGLE),
                    AttackKind.OVERWATCH,
                )
            except RuleError:
                continue
            resolve_attack(context, context.units[watcher.id], plan)
            fired = True
    return fired
