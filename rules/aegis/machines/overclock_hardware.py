"""Overclock Hardware makes a Frame's system work normally for one use, and then Destroys it (SRD §9)."""

from msgspec.structs import replace

from rules.aegis.actions.initiative_and_ap import spend, use_once_a_scene
from rules.aegis.book import Book
from rules.aegis.combat.frame_system_damage import internals_of, with_systems
from rules.aegis.machines.frames import require_repairable
from rules.aegis.terms import RigSystem, SystemCondition, TalentEffect
from rules.aegis.units.combatant import Combatant
from rules.names import RuleError


def push(book: Book, frame: Combatant, system: RigSystem) -> Combatant:
    """Return the Frame with a Degraded or Offline system working normally. Raises RuleError."""
    if frame.frame is None:
        raise RuleError("Only a Frame has systems")
    frame = use_once_a_scene(spend(frame, 0), TalentEffect.PUSHES_HARDWARE)
    require_repairable(frame, system)
    # The AP that a Degraded reactor took as the turn began comes back.
    regained = (
        -book.machinery.frames.reactor_ap if system is RigSystem.REACTOR and frame.system(system) else 0
    )
    systems = replace(internals_of(frame).systems, pushed=system)
    return frame.with_frame(systems=systems).with_turn(ap=frame.turn.ap + regained)


def lasts_the_round(system: RigSystem) -> bool:
    """Return whether a push lasts until the Frame's next turn, and not only for the turn that it is in."""
    return system is RigSystem.LIFE_SUPPORT


def destroy_pushed_system(frame: Combatant) -> Combatant:
    """Return the Frame with its pushed system Destroyed."""
    systems = internals_of(frame).systems
    assert systems.pushed is not None
    return with_systems(
        frame, replace(systems.put(systems.pushed, SystemCondition.DESTROYED), pushed=None, arm_used=False)
    )
