"""This module names the causes of wounds, and converts them to and from the text that events store.

Saves and replays hold the text, so it must not change. Logic compares a `WoundCause` instead.
"""

from enum import Enum, auto

from rules.aegis import labels
from rules.aegis.book import Book
from rules.aegis.schema.tables import Stage
from rules.aegis.terms import BlastZone, Location
from rules.caches import bounded_cache


class WoundCause(Enum):
    ATTACK = auto()
    """The attack just before it made the wound."""
    BLAST = auto()
    FIRE = auto()
    ACID = auto()
    TOXIN = auto()
    CONTAMINATION = auto()
    CRASH = auto()
    LACE = auto()
    CAPSULE = auto()
    """A hit on a Frame reached its pilot."""
    REND = auto()
    SURGE = auto()
    IMPACT = auto()
    """A ram, a tread or a swipe made the wound. Its text is the weapon's name."""


_TEXTS = {
    WoundCause.ATTACK: "",
    WoundCause.FIRE: "Fire",
    WoundCause.ACID: "Acid",
    WoundCause.TOXIN: "Toxin",
    WoundCause.CRASH: "Crash",
    WoundCause.LACE: "Lace",
    WoundCause.CAPSULE: "Capsule",
    WoundCause.REND: "Rend",
    WoundCause.SURGE: "Emergence Surge",
}
_LINGERING = frozenset(_TEXTS[each] for each in (WoundCause.FIRE, WoundCause.ACID, WoundCause.TOXIN))
_LAUNCHER_ENDINGS = ("Launcher", "Ordnance")
_ACID_BURNS = {labels.acid_on(location): location for location in Location}


def cause_text(cause: WoundCause) -> str:
    """Return the text of a cause that has only one. Raises KeyError for a blast, a stage or an impact."""
    return _TEXTS[cause]


def blast_text(zone: BlastZone) -> str:
    return f"{zone.label} zone"


def stage_text(stage: Stage) -> str:
    return stage.label


def cause_of(book: Book, text: str) -> WoundCause:
    """Return the cause that a `Wounded` event's text stands for. Any other text is a weapon's name."""
    return _causes_by_text(book).get(text, WoundCause.IMPACT)


@bounded_cache(4)
def _causes_by_text(book: Book) -> dict[str, WoundCause]:
    stages = (stage for track in book.stages.values() for stage in track)
    return {
        **{stage_text(stage): WoundCause.CONTAMINATION for stage in stages},
        **{blast_text(zone): WoundCause.BLAST for zone in BlastZone},
        **{text: cause for cause, text in _TEXTS.items()},
    }


def is_lingering(text: str) -> bool:
    """Say whether a wound's cause goes on from turn to turn, and so is nobody's attack."""
    return text in _LINGERING


def is_launcher(item: str) -> bool:
    """Say whether a blast's item fired a shell. Its events store only the name, so that has to tell."""
    return item.endswith(_LAUNCHER_ENDINGS)


def acid_burn_location(condition: str) -> Location | None:
    """Return where an `Afflicted` event's condition is an acid burn, or None if it is not one."""
    return _ACID_BURNS.get(condition)
