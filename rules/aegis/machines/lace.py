"""These rules cover shifting Link State, Overclocking, and shedding Bleed (SRD §5, §6, §9)."""

from msgspec.structs import replace

from rules.aegis.actions import item_use
from rules.aegis.actions.checks import Check, check, nonzero_modifiers
from rules.aegis.actions.initiative_and_ap import (
    adjust_next_turn_ap,
    has_unused_talent,
    hold_steady,
    spend,
    use_once_a_scene,
)
from rules.aegis.book import Book
from rules.aegis.combat.attack_roll_and_hit_location import Hit, direct_hit
from rules.aegis.terms import Attribute, Location, OverclockBenefit, Quirk, Remedy, RigSystem, TalentEffect
from rules.aegis.units import link_states
from rules.aegis.units.combatant import Combatant
from rules.names import RuleError

BLEED_REMEDIES = (Remedy.CLEAR_BLEED, Remedy.CALIBRATE)
"""Each takes off 1 Bleed."""
DISORIENTED = "Disoriented"


def shift(book: Book, frame: Combatant, state: int) -> Combatant:
    """Pay to change Link State, and change it. Raises RuleError."""
    if not 0 <= state <= link_states.MERGE:
        raise RuleError("No such Link State")
    if state == link_states.state_of(frame):
        raise RuleError("At that State now")
    if row := link_states.unmet_state(book, frame.mind, state):
        raise RuleError(
            "EMP has scrambled the lace"
            if frame.mind.body.lace.scrambled
            else f"Needs {row.specialty} {row.rank}"
        )
    if state > link_states.deepest_state(book, frame):
        raise RuleError("The Lace Interface is damaged")
    pilot = frame.mind
    if has_unused_talent(pilot, TalentEffect.FREE_SHIFT):
        return with_link_state(
            spend(frame.with_mind(use_once_a_scene(pilot, TalentEffect.FREE_SHIFT)), 0), state
        )
    return with_link_state(spend(frame, book.machinery.lace.shift_ap), state)


def with_link_state(frame: Combatant, state: int) -> Combatant:
    frame = frame.credit(TalentEffect.MERGES, state == link_states.MERGE)
    return frame.with_frame(link=state).with_lace(linked=frame.mind.body.lace.linked or state > 0)


def after_a_round(book: Book, frame: Combatant) -> Combatant:
    """Return the Frame with the Bleed of a round in Merge."""
    if link_states.state_of(frame) != link_states.MERGE:
        return frame
    rounds = frame.mind.body.lace.merged_rounds + 1
    frame = frame.with_lace(merged_rounds=rounds)
    if rounds % (frame.mind.character.effect(TalentEffect.MERGE_ROUNDS) or 1):
        return frame.credit(TalentEffect.MERGE_ROUNDS)
    return link_states.add_bleed(frame, book.machinery.lace.states[link_states.MERGE].bleed)


def has_critical_bleed(book: Book, frame: Combatant) -> bool:
    return bool(link_states.state_of(frame)) and frame.mind.body.bleed >= book.machinery.lace.critical_bleed


def overclock_limit(book: Book, pilot: Combatant) -> int:
    return book.machinery.lace.overclock_limit + pilot.character.effect(TalentEffect.OVERCLOCKS)


def overclock(book: Book, frame: Combatant, spike: OverclockBenefit) -> tuple[Combatant, Check | None]:
    """Return the Frame once the Bleed is paid, and the pilot's check if this is past the limit.

    Raises RuleError.
    """
    rules, pilot, state = book.machinery.lace, frame.mind, link_states.state_of(frame)
    for talent in pilot.character.talents_for(TalentEffect.LACE_AVERSE):
        raise RuleError(talent.name)
    least = rules.overclock_state - bool(pilot.character.effect(TalentEffect.OVERCLOCKS))
    if state < (link_states.MERGE if spike is OverclockBenefit.EXTEND_MERGE else least):
        raise RuleError(f"Needs Link State {least}")
    if spike is OverclockBenefit.AP:
        if frame.turn.overclocked:
            raise RuleError("Once a turn")
        frame = spend(frame, 0).with_turn(ap=frame.turn.ap + 1, overclocked=True, metres=frame.turn.metres)
    done = pilot.body.lace.overclocks
    free = (
        not done
        and link_states.is_synced(book, frame)
        and pilot.character.effect(TalentEffect.FREE_OVERCLOCK)
    )
    frame = link_states.add_bleed(frame, 0 if free else rules.overclock_bleed[spike]).credit(
        TalentEffect.FREE_OVERCLOCK, free
    )
    frame = frame.with_lace(overclocks=done + 1)
    if done >= overclock_limit(book, pilot):
        return frame, check(book, frame.mind, "Overclock past the limit", Attribute.FOR, rules.strain_tn)
    return frame.credit(
        TalentEffect.OVERCLOCKS, done >= rules.overclock_limit or state < rules.overclock_state
    ), None


def severance_check(book: Book, pilot: Combatant) -> Check:
    """Return the check for a pilot who is torn out of a Merge."""
    return _lace_check(book, pilot, "Break the Merge", book.machinery.rulings.severance_tn)


def has_severe_bleed(book: Book, who: Combatant) -> bool:
    return who.mind.body.bleed >= book.machinery.lace.severe_bleed


def disorientation_check(book: Book, who: Combatant) -> Check:
    """Return the check that Severe Bleed calls for each round. In a Frame it is the pilot's own."""
    return _lace_check(book, who.mind, "Disorientation", book.machinery.rulings.disorientation_tn)


def disoriented(book: Book, who: Combatant) -> Combatant:
    return adjust_next_turn_ap(who, DISORIENTED, -book.machinery.rulings.disoriented_ap)


def _lace_check(book: Book, pilot: Combatant, purpose: str, tn: int) -> Check:
    rank = max(link_states.lace_rank(book, pilot, row.specialty) for row in book.machinery.lace.states)
    kits = [kit.item for kit in pilot.loadout.kits if Remedy.CALIBRATE in kit.item.remedies]
    equipment = nonzero_modifiers(*((kit.name, kit.equip_mod) for kit in kits))
    bonuses = nonzero_modifiers((link_states.LACE, rank))
    return check(book, pilot, purpose, Attribute.AWR, tn, equipment=equipment, bonuses=bonuses)


def backlash(book: Book, pilot: Combatant) -> tuple[Combatant, Hit]:
    """Return a pilot who has failed either check, with more Bleed, and a wound that is still to be taken."""
    rules = book.machinery.lace
    return link_states.add_bleed(pilot, rules.strain_bleed), direct_hit(
        book, pilot.body, Location.HEAD, rules.strain_damage
    )


def rest(book: Book, who: Combatant) -> Combatant:
    """Pay to rest at Link State 0, which sheds Bleed. Raises RuleError."""
    if link_states.state_of(who):
        raise RuleError("Only at Link State 0")
    if who.turn.rested:
        raise RuleError("Once a turn")
    return shed_bleed(book, spend(hold_steady(who), book.machinery.rulings.rest_ap).with_turn(rested=True))


def use_bleed_remedy(book: Book, frame: Combatant, remedy: Remedy) -> Combatant:
    """Use the pilot's own kit in the capsule, on the Frame's AP. Raises RuleError."""
    if remedy not in BLEED_REMEDIES:
        raise RuleError("No room for that in the capsule")
    pilot, _ = item_use.use(
        replace(frame.mind, turn=frame.turn),
        lambda item: remedy in item.remedies,
        book.core.ap.equipment,
        "None left",
    )
    return shed_bleed(
        book, spend(frame, frame.turn.ap - pilot.turn.ap).with_mind(replace(pilot, turn=frame.mind.turn))
    )


def shed_bleed(book: Book, who: Combatant) -> Combatant:
    if not who.mind.body.bleed:
        raise RuleError("No Bleed")
    return who.with_mind(who.mind.with_body(bleed=max(0, who.mind.body.bleed - book.machinery.lace.eased)))


def compensate(book: Book, frame: Combatant, system: RigSystem) -> Combatant:
    """Use Eidolon Compensation: a system works one step better until the Frame's next turn.

    Raises RuleError.
    """
    name, cost = link_states.quirk_modifier(book, frame, Quirk.EIDOLON_COMPENSATION)
    if not cost or frame.frame is None:
        raise RuleError(f"Needs {name}")
    if frame.frame.systems.compensated:
        raise RuleError("Once a round")
    if not frame.system(system):
        raise RuleError("Nothing wrong with it")
    systems = replace(frame.frame.systems, compensated=system)
    # The AP that a Degraded reactor took as the turn began comes back.
    regained = -book.machinery.frames.reactor_ap if system is RigSystem.REACTOR else 0
    return (
        link_states.add_bleed(spend(frame, 0), cost)
        .with_frame(systems=systems)
        .with_turn(ap=frame.turn.ap + regained)
    )
