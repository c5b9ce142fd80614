"""A feat is a deed that is worth a line in a record, and perhaps a callsign."""

from collections.abc import Iterator
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import msgspec
from msgspec import Struct

from game.aegis.service.deeds import Deeds


class FeatKind(StrEnum):
    LAST_STANDING = "last-standing"
    GIANT_KILLS = "giant-kills"
    BLAST_KILLS = "blast-kills"
    RESCUES = "rescues"
    LONG_ODDS = "long-odds"
    MELEE_KILLS = "melee-kills"
    OVERWATCH_KILLS = "overwatch-kills"
    KILLS = "kills"
    WOUNDS_BORNE = "wounds-borne"
    CAREER_RESCUES = "career-rescues"
    CAREER_KILLS = "career-kills"
    CAREER_MISSIONS = "career-missions"


class FeatRow(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """This is a row of assets/aegis/feats.toml, which explains its keys."""

    sentence: str
    callsign_at: int
    callsigns: tuple[str, ...]
    notable_at: int | None = None
    sentence_for_one: str = ""


class Feat(NamedTuple):
    row: FeatRow
    amount: int
    sentence: str


def feats(deeds: Deeds, missions: int = 0, kills: int = 0, rescues: int = 0) -> Iterator[Feat]:
    """Yield every kind of feat with how much of it was done, the rarest first.

    The numbers are the person's totals before this battle.
    """
    chance = round(100 * deeds.longest_odds)
    amounts = {
        FeatKind.LAST_STANDING: int(deeds.last_standing),
        FeatKind.GIANT_KILLS: deeds.giant_kills,
        FeatKind.BLAST_KILLS: deeds.blast_kills,
        FeatKind.RESCUES: deeds.rescues,
        FeatKind.LONG_ODDS: 100 - chance,
        FeatKind.MELEE_KILLS: deeds.melee_kills,
        FeatKind.OVERWATCH_KILLS: deeds.overwatch_kills,
        FeatKind.KILLS: deeds.kill_count,
        FeatKind.WOUNDS_BORNE: 0 if deeds.fell or deeds.died else len(deeds.wounds),
        FeatKind.CAREER_RESCUES: rescues + deeds.rescues,
        FeatKind.CAREER_KILLS: kills + deeds.kill_count,
        FeatKind.CAREER_MISSIONS: missions + 1,
    }
    friends = ", ".join(deeds.rescued[:-1]) + " and " if deeds.rescues > 1 else ""
    friends += "".join(deeds.rescued[-1:])
    for kind, row in _rows().items():
        amount = amounts[kind]
        template = row.sentence_for_one if amount == 1 and row.sentence_for_one else row.sentence
        yield Feat(row, amount, template.format(count=amount, chance=chance, friends=friends))


@cache
def _rows() -> dict[FeatKind, FeatRow]:
    text = (files("assets") / "aegis" / "feats.toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[FeatKind, FeatRow])
