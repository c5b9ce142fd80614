"""These rules cover initiative and Action Points (SRD §20)."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from rules.aegis import labels
from rules.aegis.actions.checks import condition_bonuses, nonzero_modifiers, talent_modifiers
from rules.aegis.book import Book
from rules.aegis.terms import Attribute, Quirk, RigSystem, Stability, TalentEffect
from rules.aegis.units import link_states
from rules.aegis.units.combatant import Combatant, Turn
from rules.aegis.units.conditions import is_concussed
from rules.aegis.units.encumbrance import load
from rules.dice import Dice
from rules.names import RuleError
from rules.terms import Modifier


class Initiative(NamedTuple):
    total: int
    awareness: int
    die: int


def roll_initiative(book: Book, dice: Dice, who: Combatant) -> Initiative:
    """Roll AWR + d10. What changes every AWR roll changes the total, and a tie goes by base AWR."""
    die, awareness = dice.roll(book.core.checks.die, "Initiative"), who[Attribute.AWR]
    bonuses = [
        *condition_bonuses(book, who.mind, Attribute.AWR),
        *talent_modifiers(who.mind, TalentEffect.INITIATIVE),
    ]
    if who.frame:
        awareness += sum(value for _, value in link_states.awareness_modifiers(book, who))
        bonuses.append(link_states.lace_affinity(book, who))
    return Initiative(awareness + die + sum(value for _, value in bonuses), awareness, die)


def initiative_on_foot(book: Book, frame: Combatant) -> Combatant:
    """Return the one whose AWR places a pilot who is forced out in the order (SRD §9, Combat Sync)."""
    synced = frame.mind.character.effect(TalentEffect.COMBAT_SYNC) and link_states.is_synced(book, frame)
    return frame if synced else frame.mind


def order_of_play(dice: Dice, rolls: Sequence[tuple[str, Initiative]]) -> list[int]:
    """Return indices into `rolls`, which gives each combatant's side. Tied allies keep their order."""

    def standing(index: int) -> tuple[int, int]:
        return -rolls[index][1].total, -rolls[index][1].awareness

    order: list[int] = []
    for _, group in groupby(sorted(range(len(rolls)), key=standing), standing):
        tied = list(group)
        sides = list(dict.fromkeys(rolls[index][0] for index in tied))
        first = dice.roll(len(sides), "Tied initiative") - 1 if len(sides) > 1 else 0
        order += [
            index for side in sides[first:] + sides[:first] for index in tied if rolls[index][0] == side
        ]
    return order


def action_points(book: Book, who: Combatant) -> int:
    """Return 1 + AGI ÷ 2, before anything takes from it. An Exo-Frame's boost doesn't count (SRD §13)."""
    agility = (
        who[Attribute.AGI]
        - who.loadout.boost(Attribute.AGI)
        + link_states.quirk_modifier(book, who, Quirk.DEAD_WEIGHT)[1]
    )
    return 1 + (agility + (not book.options.ap_rounds_down)) // 2


def lost_ap(book: Book, who: Combatant, first_round: bool) -> tuple[Modifier, ...]:
    burden = load(book, who)
    return nonzero_modifiers(
        ("Staggered", -book.core.wounds.stagger_ap * who.body.staggered),
        ("Concussed", -book.core.wounds.concussed_ap * is_concussed(who.mind.body)),
        (burden.name, -burden.ap),
        ("Pinned", -book.core.ap.pinned * who.stance.pinned),
        *who.body.ap_due,
        *[(each.label, each.sway.ap) for each in who.mind.body.influences],
        *talent_modifiers(who.mind, TalentEffect.FIRST_ROUND_AP, first_round),
        *(_frame_ap(book, who) if who.frame else ()),
    )


def _frame_ap(book: Book, frame: Combatant) -> list[tuple[str, int]]:
    assert frame.frame is not None
    state, row = frame.frame.link, book.machinery.lace.states[frame.frame.link]
    degraded = bool(frame.frame.systems.actual(RigSystem.REACTOR))
    return [
        ("Sync Bonus", int(state > 0 and action_points(book, frame) <= book.machinery.rulings.sync_floor)),
        (row.name, row.ap),
        (labels.REACTOR_DEGRADED, book.machinery.frames.reactor_ap * degraded),
        link_states.quirk_modifier(book, frame, Quirk.AGGRESSIVE_ACTUATORS, frame.turn.sprinted),
        link_states.quirk_modifier(book, frame, Quirk.LAST_STAND, frame.frame.last_stand),
    ]


def start_turn(book: Book, who: Combatant, first_round: bool = False) -> Combatant:
    full = action_points(book, who)
    ap = max(book.core.rulings.minimum_ap, full + sum(loss.value for loss in lost_ap(book, who, first_round)))
    turn = Turn(ap, full, began_steady=who.turn.stability is Stability.STEADY)
    if who.frame:
        who = who.with_frame(systems=replace(who.frame.systems, compensated=None))
    return replace(who, turn=turn).with_body(staggered=False, ap_due=())


def end_turn(who: Combatant) -> Combatant:
    return who.with_stance(pinned=False)


def adjust_next_turn_ap(who: Combatant, cause: str, ap: int) -> Combatant:
    """Add to the AP of its next turn, or take from them."""
    return who.with_body(ap_due=(*who.body.ap_due, (cause, ap)))


def voice_of_command(book: Book, who: Combatant, ally: Combatant) -> tuple[Combatant, Combatant]:
    """Use Voice of Command (SRD §9), and return the speaker and the ally with AP to spend at once.

    Raises RuleError.
    """
    who = use_once_a_scene(who, TalentEffect.URGES)
    return simple_task(book, who), ally.with_turn(ap=who.mind.character.effect(TalentEffect.URGES), metres=0)


def require_talent(book: Book, who: Combatant, effect: TalentEffect) -> None:
    if not who.mind.character.talents_for(effect):
        raise RuleError(f"Needs {book.talent(effect).name}")


def use_once_a_scene(who: Combatant, effect: TalentEffect) -> Combatant:
    """Use up a talent of its own, or of its pilot. Raises RuleError."""
    mind = who.mind
    if not mind.character.talents_for(effect):
        raise RuleError("Lacks the talent")
    if effect in mind.body.used:
        raise RuleError("Once a battle")
    return who.with_mind(mind.with_body(used=(*mind.body.used, effect.value))).credit(effect)


def has_unused_talent(who: Combatant, effect: TalentEffect) -> bool:
    """Return whether it, or its pilot, has a talent that works once a scene and is still unused."""
    return bool(who.mind.character.talents_for(effect)) and effect not in who.mind.body.used


def note_attempt(who: Combatant, purpose: str) -> Combatant:
    """Note a non-combat skill check, which One Track Mind can't repeat. Raises RuleError."""
    for talent in who.character.talents_for(TalentEffect.ONE_TRY):
        if purpose in who.body.used:
            raise RuleError(f"{talent.name}: tried already")
        return who.with_body(used=(*who.body.used, purpose)).credit(TalentEffect.ONE_TRY)
    return who


def spend(who: Combatant, ap: int) -> Combatant:
    """Pay for any action but a move, which forfeits the metres left from one. Raises RuleError."""
    if who.turn.sprinted and ap > 1:
        raise RuleError("Not at full speed" if who.turn.driven else "Not after a Sprint")
    if who.frame and who.loadout.offline:
        raise RuleError("Offline: reboot")
    if who.stance.burrowed:
        raise RuleError("Underground")
    require_ap(who, ap)
    return who.with_turn(ap=who.turn.ap - ap, metres=0, follow_up=())


def simple_task(book: Book, who: Combatant) -> Combatant:
    """Pay for something the action menu doesn't list, such as working a door. Raises RuleError."""
    return spend(who, book.core.ap.simple_task)


def require_ap(who: Combatant, ap: int) -> None:
    if ap > who.turn.ap:
        raise RuleError(f"Needs {ap} AP")


def hold_steady(who: Combatant) -> Combatant:
    """Commit to staying Steady, which rules out Run and Sprint for the rest of the turn. Raises RuleError."""
    if who.turn.stability is not Stability.STEADY:
        raise RuleError("Steady only")
    if who.ride and who.ride.carrier.turn.stability is not Stability.STEADY:
        raise RuleError("Not on the move")
    return who.with_turn(stays_steady=True)
