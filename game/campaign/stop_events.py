"""These functions decide who would make each choice of an event at a stop, and what comes of it."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from game.campaign import contamination
from game.campaign.definition import NAME_PLACEHOLDER, Choice, ChoiceResult, StopEvent
from game.campaign.transaction import CampaignTransaction, CheckAttempt, require
from game.text.templates import series
from rules.aegis.progression import advancement, downtime
from rules.aegis.progression.inventory import StoredItem
from rules.aegis.terms import TalentEffect
from rules.aegis.units.character import is_skill_or_specialty


class Approach(NamedTuple):
    """An approach says who would make a choice, and with what check."""

    member: int
    attempt: CheckAttempt | None
    success: str
    failure: str
    """These two say what passing and failing would bring, where a talent foresees it."""


def holders(transaction: CampaignTransaction, name: str) -> list[int]:
    """Return the able people who have a talent or a trait, whatever its variant."""
    return [
        id
        for id in transaction.able_people()
        if any(is_skill_or_specialty(name, each) for each in transaction.member(id).sheet.talents)
    ]


def subject(transaction: CampaignTransaction, event: StopEvent) -> int:
    """Return the member to whom an event happens."""
    with_trait = holders(transaction, event.trait) if event.trait else []
    return (with_trait or transaction.able_people() or list(transaction.state.people))[0]


def fill_in_name(transaction: CampaignTransaction, text: str, id: int) -> str:
    return text.replace(NAME_PLACEHOLDER, transaction.state.members[id].name)


def approach(transaction: CampaignTransaction, event: StopEvent, choice: Choice) -> Approach:
    """Return how a choice would be made. Raise RuleError if it isn't open."""
    among = transaction.able_people()
    if choice.needs in transaction.book.talents:
        require(among := holders(transaction, choice.needs or ""), f"Needs {choice.needs}")
    elif choice.needs:
        owned = [
            name
            for each in transaction.state.people.values()
            for name in (*each.sheet.gear, *each.sheet.packed)
        ]
        require(
            choice.needs in (*owned, *(piece.name for piece in transaction.state.stores)),
            f"Needs a {choice.needs}",
        )
    require(choice.cost <= transaction.state.scrip, f"Needs {choice.cost} scrip")
    if not choice.skill:
        return Approach(among[0] if choice.needs and among else subject(transaction, event), None, "", "")
    if choice.recall and (
        recallers := [id for id in among if _anyone_has(transaction, TalentEffect.RECALLS, id)]
    ):
        return Approach(recallers[0], None, "", "")
    attempt = transaction.best_attempt(choice.skill.rpartition(": ")[2], choice.skill, choice.tn, among)
    require(attempt, "Nobody is fit to try")
    assert attempt is not None and attempt.member is not None
    social = _is_social(transaction, choice.skill)
    able = transaction.able_people()
    reads_clues = choice.skill == downtime.INVESTIGATION and _anyone_has(
        transaction, TalentEffect.READS_CLUES, *able
    )
    reads_crowd = social and _anyone_has(transaction, TalentEffect.READS_CROWD, *able)
    reads_room = social and _anyone_has(transaction, TalentEffect.READS_ROOM, *able)
    success = describe_result(choice.success) if reads_clues or reads_crowd else ""
    return Approach(attempt.member, attempt, success, describe_result(choice.failure) if reads_room else "")


def _anyone_has(transaction: CampaignTransaction, effect: TalentEffect, *ids: int) -> bool:
    return any(transaction.combatant(id).character.effect(effect) for id in ids)


def _is_social(transaction: CampaignTransaction, skill: str) -> bool:
    return any(
        each.social and is_skill_or_specialty(each.name, skill) for each in transaction.book.families.values()
    )


def describe_result(result: ChoiceResult) -> str:
    scenes = "scene" if abs(result.scenes) == 1 else "scenes"
    parts = {
        f"{result.scrip:+} scrip".replace("-", "−"): result.scrip,
        f"{result.scenes:+} {scenes}".replace("-", "−"): result.scenes,
        ", ".join(result.gain): result.gain,
        "word of what lies ahead": result.intel,
        "another mission": result.opens,
        "a new hand": result.joins,
        "a wound": result.wounds,
        f"exposure to {result.exposure}": result.exposure,
        f"the chance to buy {result.offers}": result.offers,
        "an end to the matter": result.resolves,
        f"{result.pressure:+} pressure".replace("-", "−"): result.pressure,
    }
    return ", ".join(text for text, holds in parts.items() if holds) or "nothing"


def stakes(choice: Choice) -> tuple[str, str]:
    """Return what the company can tell that a choice might gain, and what it risks.

    It knows just what a choice with no check brings, but only the kind of thing that a check would.
    """
    if choice.blind:
        return "", ""
    if not choice.skill:
        only_words = choice.success == ChoiceResult(choice.success.text)
        return "" if only_words else describe_result(choice.success), ""
    gains, risks = _kinds({}), _kinds({})
    for result in (choice.success, choice.failure):
        gains |= _kinds(
            {
                "scrip": result.scrip > 0,
                "time": result.scenes > 0,
                "gear": result.gain,
                "word of what lies ahead": result.intel,
                "another mission": result.opens,
                "a new hand": result.joins,
                "a trait": result.offers,
                "an end to the matter": result.resolves,
                "less pressure": result.pressure < 0,
            }
        )
        risks |= _kinds(
            {
                "scrip": result.scrip < 0,
                "time": result.scenes < 0,
                "a wound": result.wounds,
                "contamination": result.exposure,
                "more pressure": result.pressure > 0,
            }
        )
    return series(gains), series(risks)


def _kinds(candidates: Mapping[str, object]) -> dict[str, None]:
    return dict.fromkeys(kind for kind, applies in candidates.items() if applies)


def choose(transaction: CampaignTransaction, index: int) -> None:
    event = transaction.state.event
    require(event and 0 <= index < len(event.choices), "There is no such choice")
    assert event is not None
    choice, affected = event.choices[index], subject(transaction, event)
    xp = transaction.book.career.awards.trigger
    id, attempt, _, _ = approach(transaction, event, choice)
    transaction.log(event.title, heading=True)
    transaction.log(f"› {fill_in_name(transaction, choice.label, affected)}")
    transaction.pay(choice.cost)
    transaction.update_state(
        pending_events=transaction.state.pending_events[1:],
        answered_events=(*transaction.state.answered_events, transaction.state.pending_events[0]),
    )
    passed = attempt is None or _roll_choice(transaction, id, attempt, choice.skill or "")
    _apply_result(
        transaction, event, choice.success if passed else choice.failure, affected if event.trait else id
    )
    if event.trait and transaction.book.talents[event.trait].xp < 0:
        transaction.award_xp(affected, xp, f"{event.trait} came into play")
    if (
        choice.needs
        and choice.needs in transaction.book.talents
        and transaction.book.talents[choice.needs].story
    ):
        transaction.award_xp(id, xp, f"called on {choice.needs}")
    drop_stale_events(transaction)


def _roll_choice(transaction: CampaignTransaction, id: int, attempt: CheckAttempt, skill: str) -> bool:
    roll, character = transaction.roll(attempt), transaction.combatant(id).character
    for talent in character.talents_for(TalentEffect.SECOND_TRY):
        if not roll.success and skill == downtime.INFLUENCE:
            roll = transaction.roll(attempt, f"again, by {talent.name}")
    for talent in character.talents_for(TalentEffect.FAST_TALK):
        if not roll.success and _is_social(transaction, skill):
            transaction.update_state(intel=True)
            transaction.log(f"{talent.name}: they still let slip what lies ahead.")
    if roll.critical:
        transaction.award_xp(id, transaction.book.career.awards.trigger, "a critical roll turned the scene")
    return roll.success


def _apply_result(transaction: CampaignTransaction, event: StopEvent, result: ChoiceResult, id: int) -> None:
    state = transaction.state
    result = replace(
        result,
        scrip=max(result.scrip, -state.scrip),
        scenes=max(result.scenes, -state.scenes),
        pressure=max(result.pressure, -state.pressure),
    )
    if result.text:
        transaction.log(fill_in_name(transaction, result.text, id))
    if result != ChoiceResult(result.text):
        transaction.log(f"It brings {describe_result(result)}.")
    transaction.update_state(
        scrip=state.scrip + result.scrip,
        scenes=state.scenes + result.scenes,
        intel=state.intel or result.intel,
        pressure=state.pressure + result.pressure,
        opened_missions=(*state.opened_missions, *filter(None, [result.opens])),
    )
    transaction.add_to_stores(map(StoredItem, result.gain))
    if result.joins and not transaction.company_is_full:
        transaction.enlist(result.joins)
    for location, points in result.wounds.items():
        transaction.update_member(
            id, sheet=downtime.hurt(transaction.member(id).sheet, transaction.combatant(id), location, points)
        )
    if result.exposure:
        contamination.expose(transaction, id, result.exposure)
    if result.offers:
        transaction.update_member(id, offered_traits=(*transaction.member(id).offered_traits, result.offers))
    if result.resolves and event.trait:
        for name in transaction.member(id).sheet.talents:
            if is_skill_or_specialty(event.trait, name):
                transaction.update_member(
                    id, sheet=advancement.without_talent(transaction.member(id).sheet, name)
                )


def drop_stale_events(transaction: CampaignTransaction) -> None:
    """Drop each waiting event that is about a trait which no able person has."""
    events = transaction.state.definition.campaign.events
    transaction.update_state(
        pending_events=tuple(
            id
            for id in transaction.state.pending_events
            if not (trait := events[id].trait) or holders(transaction, trait)
        )
    )
