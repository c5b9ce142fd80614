"""This module says which skills are rolled in a campaign's events and downtime."""

from collections.abc import Iterable
from functools import cache

from game.aegis.character_editing.battle_skills import ranked_entries
from game.campaign.definition import CampaignFile
from game.content.shipped import shipped_campaigns
from game.files.converting import read_as
from rules.aegis.book import Book
from rules.aegis.progression.downtime import DECON

DOWNTIME_SKILLS = ("Medicine", "Engineering", "Survival", DECON)
"""The campaign's code names these. A test holds this in step with it."""


def skills_between_battles(book: Book, campaigns: Iterable[CampaignFile] | None = None) -> frozenset[str]:
    """Return the skills that some campaigns call for, or with None those that the shipped ones do."""
    events = (
        event for each in (_shipped() if campaigns is None else campaigns) for event in each.events.values()
    )
    in_events = (choice.skill for event in events for choice in event.choices)
    return ranked_entries(book, {*DOWNTIME_SKILLS, *in_events})


@cache
def _shipped() -> list[CampaignFile]:
    return [read_as(path, CampaignFile, "campaign") for path in shipped_campaigns().values()]
