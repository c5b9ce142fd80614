"""This module awards a mission's XP, and says what earned it (SRD §8, Earning XP)."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import astuple

from game.aegis.components import AegisEntity
from game.aegis.events import Credited
from game.campaign.mission_report import Award
from game.campaign.transaction import CampaignTransaction
from game.engine.events import Attacked, Event, RoundBegan
from game.text.templates import series
from rules.aegis.actions.checks import Check
from rules.aegis.book import Book
from rules.aegis.units.combatant import Combatant
from rules.terms import Modifier


def mission_awards(
    book: Book, went: bool, won: bool, milestone: bool, triggers: Sequence[str]
) -> list[Award]:
    awards = book.career.awards
    if went:
        earned = [Award(awards.most, "fought and won") if won else Award(awards.least, "fought and lost")]
    else:
        earned = [Award(awards.least, "kept camp")]
    if won and milestone:
        earned.append(Award(awards.milestone, "the company passed a milestone"))
    return [*earned, *(Award(awards.trigger, each) for each in triggers)]


def grant(transaction: CampaignTransaction, awards: Mapping[int, Sequence[Award]]) -> None:
    """Give out XP. The journal has one line for each reason, however many share it."""
    earners: dict[Award, list[str]] = defaultdict(list)
    for id, earned in awards.items():
        member = transaction.member(id)
        transaction.update_member(id, xp=member.xp + sum(each.xp for each in earned))
        for each in earned:
            earners[each].append(member.name)
    for (xp, reason), names in earners.items():
        earn = f"earn {xp} XP each" if len(names) > 1 else f"earns {xp} XP"
        transaction.log(f"{series(names)} {earn}: {reason}.")


def triggers(who: Combatant, entities: dict[int, AegisEntity], history: list[Event]) -> Iterator[str]:
    """Yield what stands in for the triggers that a GM would notice."""
    number = 0
    for event in history:
        number += isinstance(event, RoundBegan)
        if isinstance(event, Attacked) and event.unit in entities and event.critical:
            yield f"a critical roll in round {number}"
            break
    credited = {
        name for each in history if getattr(each, "unit", None) in entities for name in _credited_names(each)
    }
    drawbacks = {
        each.trait: each.name for each in who.character.talents if each.xp < 0 and each.name in credited
    }
    yield from (f"{name} came into play" for name in drawbacks.values())
    platforms = (each.character.platform for each in entities.values() if each.character)
    if who.body.lace.merged_rounds and any(each and each.eidolon for each in platforms):
        yield "Merge with an Eidolon"


def _credited_names(event: Event) -> list[str]:
    """Return the names of the talents and modifiers that made a difference to an event."""
    if isinstance(event, Credited):
        return [event.talent]
    fields = [each.bonuses + each.modifiers if isinstance(each, Check) else each for each in astuple(event)]
    return [
        part.label
        for each in fields
        if isinstance(each, tuple)
        for part in each
        if isinstance(part, Modifier)
    ]
