"""A mission's report says what the company has to show for it."""

from typing import NamedTuple

from game.aegis.service.callsigns import Callsign
from game.campaign.state import CampaignState, JournalLine
from rules.aegis.terms import Location


class Award(NamedTuple):
    xp: int
    reason: str


class Honours(NamedTuple):
    """These are what a mission has added to someone's name and looks."""

    callsign: Callsign | None = None
    scars: tuple[Location, ...] = ()


class MissionReport(NamedTuple):
    before: CampaignState
    after: CampaignState
    salvage: tuple[str, ...]
    awards: dict[int, list[Award]]
    honours: dict[int, Honours]
    """These two are by member."""

    @property
    def scrip(self) -> int:
        return self.after.scrip - self.before.scrip

    @property
    def lost(self) -> list[int]:
        return [id for id in self.before.present if id not in self.after.present]

    @property
    def joined(self) -> list[int]:
        return [id for id in self.after.present if id not in self.before.present]

    @property
    def lines(self) -> tuple[JournalLine, ...]:
        return self.after.journal[len(self.before.journal) :]
