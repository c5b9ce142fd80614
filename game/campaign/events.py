"""The events at a stop: who would make each choice, and what comes of it."""

from typing import NamedTuple

from msgspec.structs import replace

from game.campaign import exposure
from game.campaign.camp import Attempt, Camp, need
from game.files.campaigns import WHO, Choice, Event, Result
from rules.aegis import advancement, downtime
from rules.aegis.belongings import Piece
from rules.aegis.character import covers
from rules.aegis.terms import Effect


class Approach(NamedTuple):
    """How a choice would be gone about."""

    member: int
    attempt: Attempt | None
    success: str
    failure: str
    """What each would bring, where a talent tells."""


def holders(camp: Camp, name: str) -> list[int]:
    """Of a talent or a trait, whatever its variant."""
    return [id for id in camp.awake() if any(covers(name, each) for each in camp.member(id).sheet.talents)]


def subject(camp: Camp, event: Event) -> int:
    """Whom it happens to."""
    return next(
        iter([*(holders(camp, event.trait) if event.trait else ()), *camp.awake(), *camp.state.people])
    )


def worded(camp: Camp, text: str, id: int) -> str:
    return text.replace(WHO, camp.state.members[id].name)


def approach(camp: Camp, event: Event, choice: Choice) -> Approach:
    """Raises RuleError."""
    among = camp.awake()
    if choice.needs in camp.book.talents:
        need(among := holders(camp, choice.needs or ""), f"Needs {choice.needs}")
    elif choice.needs:
        owned = [
            name for each in camp.state.people.values() for name in (*each.sheet.gear, *each.sheet.packed)
        ]
        need(
            choice.needs in (*owned, *(piece.name for piece in camp.state.stores)), f"Needs a {choice.needs}"
        )
    need(choice.cost <= camp.state.scrip, f"Needs {choice.cost} scrip")
    if not choice.skill:
        return Approach(among[0] if choice.needs and among else subject(camp, event), None, "", "")
    if choice.recall and (minds := [id for id in among if _has(camp, Effect.RECALLS, id)]):
        return Approach(minds[0], None, "", "")
    attempt = camp.best(choice.skill.rpartition(": ")[2], choice.skill, choice.tn, among)
    need(attempt, "Nobody is fit to try")
    assert attempt is not None and attempt.member is not None
    social = _is_social(camp, choice.skill)
    clues = choice.skill == downtime.INVESTIGATION and _has(camp, Effect.READS_CLUES, *camp.awake())
    return Approach(
        attempt.member,
        attempt,
        gist(choice.success) * (clues or (social and _has(camp, Effect.READS_CROWD, *camp.awake()))),
        gist(choice.failure) * (social and _has(camp, Effect.READS_ROOM, *camp.awake())),
    )


def _has(camp: Camp, effect: Effect, *ids: int) -> bool:
    return any(camp.who(id).character.effect(effect) for id in ids)


def _is_social(camp: Camp, skill: str) -> bool:
    return any(each.social and covers(each.name, skill) for each in camp.book.families.values())


def gist(result: Result) -> str:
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


def choose(camp: Camp, index: int) -> None:
    event = camp.state.event
    need(event and 0 <= index < len(event.choices), "There is no such choice")
    assert event is not None
    choice, xp, affected = event.choices[index], camp.book.career.awards.trigger, subject(camp, event)
    id, attempt, _, _ = approach(camp, event, choice)
    camp.note(event.title, heading=True)
    camp.note(f"› {worded(camp, choice.label, affected)}")
    camp.pay(choice.cost)
    camp.change(events=camp.state.events[1:], answered=(*camp.state.answered, camp.state.events[0]))
    passed = attempt is None or _tries(camp, id, attempt, choice.skill or "")
    _befall(camp, event, choice.success if passed else choice.failure, affected if event.trait else id)
    if event.trait and camp.book.talents[event.trait].xp < 0:
        camp.award(affected, xp, f"{event.trait} came into play")
    if choice.needs and choice.needs in camp.book.talents and camp.book.talents[choice.needs].story:
        camp.award(id, xp, f"called on {choice.needs}")
    drop_stale(camp)


def _tries(camp: Camp, id: int, attempt: Attempt, skill: str) -> bool:
    roll, character = camp.roll(attempt), camp.who(id).character
    for talent in character.talents_for(Effect.SECOND_TRY):
        if not roll.success and skill == downtime.INFLUENCE:
            roll = camp.roll(attempt, f"again, by {talent.name}")
    for talent in character.talents_for(Effect.FAST_TALK):
        if not roll.success and _is_social(camp, skill):
            camp.change(intel=True)
            camp.note(f"{talent.name}: they still let slip what lies ahead.")
    if roll.critical:
        camp.award(id, camp.book.career.awards.trigger, "a critical roll turned the scene")
    return roll.success


def _befall(camp: Camp, event: Event, result: Result, id: int) -> None:
    state = camp.state
    result = replace(result, scrip=max(result.scrip, -state.scrip), scenes=max(result.scenes, -state.scenes))
    if result.text:
        camp.note(worded(camp, result.text, id))
    if result != Result(result.text):
        camp.note(f"It brings {gist(result)}.")
    camp.change(
        scrip=state.scrip + result.scrip,
        scenes=state.scenes + result.scenes,
        intel=state.intel or result.intel,
        opened=(*state.opened, *filter(None, [result.opens])),
    )
    camp.store(map(Piece, result.gain))
    if result.joins and not camp.full:
        camp.enlist(result.joins)
    for location, points in result.wounds.items():
        camp.update(id, sheet=downtime.hurt(camp.member(id).sheet, camp.who(id), location, points))
    if result.exposure:
        exposure.expose(camp, id, result.exposure)
    if result.offers:
        camp.update(id, offers=(*camp.member(id).offers, result.offers))
    for name in camp.member(id).sheet.talents if result.resolves and event.trait else ():
        if covers(event.trait or "", name):
            camp.update(id, sheet=advancement.without_talent(camp.member(id).sheet, name))


def drop_stale(camp: Camp) -> None:
    """An event about a trait happens only while someone who has it is about."""
    events = camp.state.saga.campaign.events
    camp.change(
        events=tuple(
            id for id in camp.state.events if not (trait := events[id].trait) or holders(camp, trait)
        )
    )
