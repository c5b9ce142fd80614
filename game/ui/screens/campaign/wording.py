"""Several of the campaign's panels describe a member, a stop or a check in the same words."""

from collections.abc import Iterable, Mapping

from game.campaign.definition import Stop
from game.campaign.downtime_scenes import needs_repair
from game.campaign.mission_setup import unfit_reason
from game.campaign.state import CampaignState, Member
from game.text.templates import with_sign
from rules.aegis.actions.checks import Check
from rules.aegis.book import Book
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.units.body import Life
from rules.aegis.units.conditions import conditions


def applicable(notes: Mapping[str, object]) -> list[str]:
    """Return the notes whose conditions are true."""
    return [text for text, applies in notes.items() if applies]


def join_notes(notes: Mapping[str, object]) -> str:
    """Return the notes whose conditions are true, on one line."""
    return " · ".join(applicable(notes))


def member_problems(book: Book, member: Member) -> list[str]:
    """Return all that is wrong with a member, the worst first."""
    combatant, levels = build_combatant(book, member.sheet), book.career.addiction.levels
    condition_names = conditions(book, combatant.with_body(life=Life.CONSCIOUS))
    dependencies = [
        f"Craves {drug}" if history.craving else f"{levels[history.level].name}: {drug}"
        for drug, history in member.drug_histories.items()
        if history.level
    ]
    minor = {
        "Wounded": member.sheet.wounds and member.person and not condition_names,
        "Damaged gear" if member.person else "Damaged": needs_repair(member),
    }
    return [*filter(None, [unfit_reason(book, member)]), *condition_names, *dependencies, *applicable(minor)]


def describe_skills(ranks: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{name.rpartition(': ')[2]} {rank}" for name, rank in ranks)


def stop_services(stop: Stop) -> list[str]:
    names = applicable({"Ward": stop.ward, "Medical facility": stop.facility, "Depot": stop.depot})
    return [*names, f"{stop.market.label} market"] if stop.market else names


def describe_check(check: Check) -> str:
    """Return a check's dice, its bonuses and its target number."""
    bonuses = ", ".join(f"{label} {with_sign(value)}" for label, value in check.bonuses)
    modifiers = ", ".join(f"{label} {with_sign(value)}" for label, value in check.modifiers[1:])
    roll = f"2d{check.die}, {bonuses}, against {check.tn}"
    return f"{roll} ({modifiers})." if modifiers else f"{roll}."


def with_defeats(note: str, state: CampaignState) -> str:
    """Add to a note how near the company's defeats are to ending the campaign, if they can."""
    recall = state.definition.campaign.recall
    return f"{note}. Defeats so far: {state.defeats}; {recall.defeats} end the campaign" if recall else note
