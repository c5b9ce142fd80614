"""The events at a stop: who would make each choice, and what comes of it."""

from typing import NamedTuple

from msgspec.structs import replace

from game.campaign import contamination
from game.campaign.definition import WHO, Choice, ChoiceResult, StopEvent
from game.campaign.transaction import CampaignTransaction, CheckAttempt, need
from rules.aegis.progression import advancement, downtime
from rules.aegis.progression.inventory import Piece
from rules.aegis.terms import Effect
from rules.aegis.units.character import covers


class Approach(NamedTuple):
    """How a choice would be gone about."""

    member: int
    attempt: CheckAttempt | None
    success: str
    failure: str
    """What each would bring, where a talent tells."""


def holders(transaction: CampaignTransaction, name: str) -> list[int]:
    """Of a talent or a trait, whatever its variant."""
    return [
        id
        for id in transaction.awake()
        if any(covers(name, each) for each in transaction.member(id).sheet.talents)
    ]


def subject(transaction: CampaignTransaction, event: StopEvent) -> int:
    """Whom it happens to."""
    return next(
        iter(
            [
                *(holders(transaction, event.trait) if event.trait else ()),
                *transaction.awake(),
                *transaction.state.people,
            ]
        )
    )


def worded(transaction: CampaignTransaction, text: str, id: int) -> str:
    return text.replace(WHO, transaction.state.members[id].name)


def approach(transaction: CampaignTransaction, event: StopEvent, choice: Choice) -> Approach:
    """Raises RuleError."""
    among = transaction.awake()
    if choice.needs in transaction.book.talents:
        need(among := holders(transaction, choice.needs or ""), f"Needs {choice.needs}")
    elif choice.needs:
        owned = [
            name
            for each in transaction.state.people.values()
            for name in (*each.sheet.gear, *each.sheet.packed)
        ]
        need(
            choice.needs in (*owned, *(piece.name for piece in transaction.state.stores)),
            f"Needs a {choice.needs}",
        )
    need(choice.cost <= transaction.state.scrip, f"Needs {choice.cost} scrip")
    if not choice.skill:
        return Approach(among[0] if choice.needs and among else subject(transaction, event), None, "", "")
    if choice.recall and (minds := [id for id in among if _has(transaction, Effect.RECALLS, id)]):
        return Approach(minds[0], None, "", "")
    attempt = transaction.best(choice.skill.rpartition(": ")[2], choice.skill, choice.tn, among)
    need(attempt, "Nobody is fit to try")
    assert attempt is not None and attempt.member is not None
    social = _is_social(transaction, choice.skill)
    clues = choice.skill == downtime.INVESTIGATION and _has(
        transaction, Effect.READS_CLUES, *transaction.awake()
    )
    return Approach(
        attempt.member,
        attempt,
        gist(choice.success)
        * (clues or (social and _has(transaction, Effect.READS_CROWD, *transaction.awake()))),
        gist(choice.failure) * (social and _has(transaction, Effect.READS_ROOM, *transaction.awake())),
    )


def _has(transaction: CampaignTransaction, effect: Effect, *ids: int) -> bool:
    return any(transaction.who(id).character.effect(effect) for id in ids)


def _is_social(transaction: CampaignTransaction, skill: str) -> bool:
    return any(each.social and covers(each.name, skill) for each in transaction.book.families.values())


def gist(result: ChoiceResult) -> str:
    parts = {
        f"{result.scrip:+} scrip".replace("-", "−"): result.scrip,
        f"{result.scenes:+} scene{'s' * (abs(result.scenes) != 1)}".replace("-", "−"): result.scenes,
        ", ".join(result.gain): result.gain,
        "word of what lies ahead": result.intel,
        "another mission": result.opens,
        "a new hand": result.joins,
        "a wound": result.wounds,
        f"exposure to {result.exposure}": result.exposure,
        f"the chance to buy {result.offers}": result.offers,
        "an end to the matter": result.resolves,
    }
    return ", ".join(text for text, holds in parts.items() if holds) or "nothing"


def choose(transaction: CampaignTransaction, index: int) -> None:
    event = transaction.state.event
    need(event and 0 <= index < len(event.choices), "There is no such choice")
    assert event is not None
    choice, xp, affected = (
        event.choices[index],
        transaction.book.career.awards.trigger,
        subject(transaction, event),
    )
    id, attempt, _, _ = approach(transaction, event, choice)
    transaction.note(event.title, heading=True)
    transaction.note(f"› {worded(transaction, choice.label, affected)}")
    transaction.pay(choice.cost)
    transaction.change(
        events=transaction.state.events[1:],
        answered=(*transaction.state.answered, transaction.state.events[0]),
    )
    passed = attempt is None or _tries(transaction, id, attempt, choice.skill or "")
    _befall(transaction, event, choice.success if passed else choice.failure, affected if event.trait else id)
    if event.trait and transaction.book.talents[event.trait].xp < 0:
        transaction.award(affected, xp, f"{event.trait} came into play")
    if (
        choice.needs
        and choice.needs in transaction.book.talents
        and transaction.book.talents[choice.needs].story
    ):
        transaction.award(id, xp, f"called on {choice.needs}")
    drop_stale(transaction)


def _tries(transaction: CampaignTransaction, id: int, attempt: CheckAttempt, skill: str) -> bool:
    roll, character = transaction.roll(attempt), transaction.who(id).character
    for talent in character.talents_for(Effect.SECOND_TRY):
        if not roll.success and skill == downtime.INFLUENCE:
            roll = transaction.roll(attempt, f"again, by {talent.name}")
    for talent in character.talents_for(Effect.FAST_TALK):
        if not roll.success and _is_social(transaction, skill):
            transaction.change(intel=True)
            transaction.note(f"{talent.name}: they still let slip what lies ahead.")
    if roll.critical:
        transaction.award(id, transaction.book.career.awards.trigger, "a critical roll turned the scene")
    return roll.success


def _befall(transaction: CampaignTransaction, event: StopEvent, result: ChoiceResult, id: int) -> None:
    state = transaction.state
    result = replace(result, scrip=max(result.scrip, -state.scrip), scenes=max(result.scenes, -state.scenes))
    if result.text:
        transaction.note(worded(transaction, result.text, id))
    if result != ChoiceResult(result.text):
        transaction.note(f"It brings {gist(result)}.")
    transaction.change(
        scrip=state.scrip + result.scrip,
        scenes=state.scenes + result.scenes,
        intel=state.intel or result.intel,
        opened=(*state.opened, *filter(None, [result.opens])),
    )
    transaction.store(map(Piece, result.gain))
    if result.joins and not transaction.full:
        transaction.enlist(result.joins)
    for location, points in result.wounds.items():
        transaction.update(
            id, sheet=downtime.hurt(transaction.member(id).sheet, transaction.who(id), location, points)
        )
    if result.exposure:
        contamination.expose(transaction, id, result.exposure)
    if result.offers:
        transaction.update(id, offers=(*transaction.member(id).offers, result.offers))
    for name in transaction.member(id).sheet.talents if result.resolves and event.trait else ():
        if covers(event.trait or "", name):
            transaction.update(id, sheet=advancement.without_talent(transaction.member(id).sheet, name))


def drop_stale(transaction: CampaignTransaction) -> None:
    """An event about a trait happens only while someone who has it is about."""
    events = transaction.state.definition.campaign.events
    transaction.change(
        events=tuple(
            id
            for id in transaction.state.events
            if not (trait := events[id].trait) or holders(transaction, trait)
        )
    )
