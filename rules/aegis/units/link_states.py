"""These rules say what a Link State allows and gives, and the Bleed that it costs (SRD §5, §6)."""

import math

from rules.aegis import labels
from rules.aegis.book import Book
from rules.aegis.schema.machinery import LinkState
from rules.aegis.terms import Attribute, Quirk, RigSystem, SystemCondition, TalentEffect
from rules.aegis.units.combatant import Combatant

MERGE = 3
LACE = "Lace Interface"


def state_of(who: Combatant) -> int:
    return who.frame.link if who.frame else 0


def lace_rank(book: Book, pilot: Combatant, specialty: str) -> int:
    rank = pilot.character.rank(f"{LACE}: {specialty}")
    rank = min(rank, pilot.character.effect(TalentEffect.LACE_AVERSE) or rank)
    return max(0, rank - book.machinery.lace.emp_ranks * pilot.body.lace.scrambled)


def unmet_state(book: Book, pilot: Combatant, state: int) -> LinkState | None:
    """Return the first Link State up to this one whose requirement a pilot doesn't meet."""
    for number, row in enumerate(book.machinery.lace.states[: state + 1]):
        gifted = number == MERGE and pilot.character.effect(TalentEffect.MERGES)
        if not gifted and lace_rank(book, pilot, row.specialty) < row.rank:
            return row
    return None


def deepest_state(book: Book, frame: Combatant) -> int:
    """Return the deepest Link State that a Frame's pilot and its Lace Interface allow."""
    trained = max(state for state in range(MERGE + 1) if not unmet_state(book, frame.mind, state))
    damage = frame.system(RigSystem.LACE)
    return max(0, trained - damage) if damage < SystemCondition.OFFLINE else 0


def is_synced(book: Book, frame: Combatant) -> bool:
    return state_of(frame) >= book.machinery.lace.synced_state


def quirk_modifier(book: Book, frame: Combatant, which: Quirk, applies: object = True) -> tuple[str, int]:
    """Return a quirk's number under its name, or 0 if the Frame lacks it."""
    return which.label, book.machinery.frames.quirks[which] if applies and frame.has(which) else 0


def awareness_modifiers(book: Book, frame: Combatant) -> list[tuple[str, int]]:
    """Return what changes Frame AWR. With its sensors Offline, nothing adds to it."""
    rules, sensors, platform = (
        book.machinery.frames,
        frame.system(RigSystem.SENSORS),
        frame.character.platform,
    )
    if sensors >= SystemCondition.OFFLINE:
        return [
            (labels.damaged_sensors(SystemCondition.OFFLINE), rules.sensors_offline - frame[Attribute.AWR])
        ]
    row = book.machinery.lace.states[state_of(frame)]
    halved = platform is not None and platform.eidolon and frame.system(RigSystem.LACE)
    return [
        (row.name, row.awareness // 2 if halved else row.awareness),
        (labels.damaged_sensors(SystemCondition.DEGRADED), rules.sensors_degraded * sensors),
    ]


def awareness_roll_modifiers(book: Book, frame: Combatant) -> list[tuple[str, int]]:
    """Return what changes a Frame AWR roll."""
    senses = frame.mind.character.talents_for(TalentEffect.FRAME_SENSE)
    return [
        *awareness_modifiers(book, frame),
        *((talent.name, talent.amount) for talent in senses if state_of(frame)),
        lace_affinity(book, frame),
    ]


def lace_affinity(book: Book, frame: Combatant) -> tuple[str, int]:
    return quirk_modifier(book, frame, Quirk.LACE_AFFINITY, is_synced(book, frame))


def add_bleed(who: Combatant, points: int) -> Combatant:
    """Add Bleed. A trait's rate, in per cent, applies to the running total."""
    mind = who.mind
    slower, faster = (
        mind.character.effect(each) / 100 for each in (TalentEffect.HALF_BLEED, TalentEffect.MORE_BLEED)
    )

    def at_trait_rate(strain: int) -> int:
        return math.floor(math.ceil(strain * (faster or 1)) * (slower or 1))

    strain = mind.body.lace.strain
    gained = at_trait_rate(strain + points) - at_trait_rate(strain)
    who = who.with_mind(mind.with_body(bleed=mind.body.bleed + gained)).with_lace(strain=strain + points)
    return who.credit(TalentEffect.HALF_BLEED, gained < points).credit(
        TalentEffect.MORE_BLEED, gained > points
    )
