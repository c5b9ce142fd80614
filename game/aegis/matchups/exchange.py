"""This module says how many units of one force each unit of another is a match for."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from game.aegis.matchups.drop_rates import drop_rate
from rules.aegis.actions.initiative_and_ap import roll_initiative
from rules.aegis.book import Book
from rules.aegis.combat.blast import HARMFUL
from rules.aegis.schema.skirmish import MatchupRules
from rules.aegis.terms import Quirk, TalentEffect
from rules.aegis.units.combatant import Combatant
from rules.caches import bounded_cache
from rules.dice import ScriptedDice

Force = Sequence[Combatant]
"""Only the proportions of its units matter."""

USUAL_TURNS = 3
MINOR_TALENTS = frozenset(
    TalentEffect(each)
    for each in (
        *("recovery", "sprint-charges", "sprint-ap", "run-tn", "ignores-difficult-ground", "runs-hidden"),
        *(
            "sprints-hidden",
            "dead-ground",
            "free-draw",
            "first-reload-ap",
            "calm",
            "chimera-touched",
            "rattles",
        ),
        *(
            "urges",
            "executioner",
            "demolitions",
            "pushes-hardware",
            "half-bleed",
            "overclocks",
            "free-overclock",
        ),
        *("weapons-free", "merge-rounds"),
    )
)
"""These help in a fight, in ways that the drop rates don't see."""
MINOR_QUIRKS = frozenset(
    Quirk(each)
    for each in (
        *("thermal-masking", "hardened-reactor", "reinforced-capsule", "overbuilt", "quad-legs"),
        *("aggressive-actuators", "veteran-machine", "last-stand", "eidolon-compensation"),
    )
)


def match_for(book: Book, terms: MatchupRules, ours: Force, theirs: Force) -> float:
    """Return how many of theirs each of ours beats as often as not.

    Numbers count for more than quality, as in Lanchester's square law. A force that can't be hurt is still a
    match for no more than it can drop before the battle ends.
    """
    dealt, taken = (
        _rate(book, terms, ours, theirs, USUAL_TURNS),
        _rate(book, terms, theirs, ours, USUAL_TURNS),
    )
    turns = min(terms.turns, max(1, 1 / math.sqrt(dealt * taken))) if dealt * taken else terms.turns
    dealt, taken = _rate(book, terms, ours, theirs, turns), _rate(book, terms, theirs, ours, turns)
    in_time = terms.turns * _rate(book, terms, ours, theirs, terms.turns)
    if not dealt * taken:
        return in_time
    sooner = fmean(_initiative(book, each) for each in ours) - fmean(
        _initiative(book, each) for each in theirs
    )
    helped = fmean(map(minor_advantages, ours)) - fmean(map(minor_advantages, theirs))
    larger = fmean(bool(each.frame) for each in ours) - fmean(bool(each.frame) for each in theirs)
    edge = math.exp(terms.initiative * sooner / turns + terms.advantage * helped) * terms.lone_frame**larger
    return min(in_time, float((dealt / taken) ** terms.quality * edge))


def _rate(book: Book, terms: MatchupRules, attackers: Force, targets: Force, turns: float) -> float:
    """Return the drops a turn for each attacker, who has to find a new target after each."""
    time = 0.0
    for target, count in Counter(targets).items():
        rate = fmean(drop_rate(book, terms, each, target, turns) for each in attackers)
        time += count * (1 / rate + terms.finding) if rate else math.inf
    return len(targets) / time


@bounded_cache(1024)
def _initiative(book: Book, who: Combatant) -> int:
    return roll_initiative(book, ScriptedDice((1,)), who).total


@bounded_cache(1024)
def minor_advantages(who: Combatant) -> int:
    """Count the talents, the quirks and the kinds of kit that help in a fight without dealing damage."""
    kit = {
        each.name
        for each in who.mind.loadout.kits
        if each.supply
        and (
            each.item.remedies
            or each.item.sensor
            or (each.item.blast and each.item.blast.payload not in HARMFUL)
        )
    }
    talents = sum(each.effect in MINOR_TALENTS for each in who.mind.character.talents)
    return (
        min(len(kit), 2)
        + talents
        + len(MINOR_QUIRKS.intersection(who.character.quirks))
        + bool(who.character.jumps)
    )
