"""A side with fog knows its enemies by aliases, as their own names would tell of units it hasn't seen."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from msgspec.structs import replace

from game.engine.components import Identity
from game.engine.events import Appeared, Event


def with_aliases(
    known: Mapping[int, Identity], met: Mapping[int, Identity], common_names: Collection[str] = ()
) -> dict[int, Identity]:
    """Return the aliases that a side already uses, and one more for each unit that it has just met.

    Each enemy side is numbered in the order of meeting. A name that isn't one of the `common_names` takes its
    number only once a namesake has been met, and an alias never changes. It has no face, callsign or scars,
    which would tell one namesake from another. It keeps a picture of its own, as it does its miniature.
    """
    aliases = dict(known)
    strangers = {id: who for id, who in met.items() if id not in known}
    numbers = Counter(who.side for who in known.values())
    namesakes = Counter((who.side, who.group) for who in (*known.values(), *strangers.values()))
    for id, who in strangers.items():
        numbers[who.side] += 1
        number = numbers[who.side]
        numbered = who.group in common_names or namesakes[who.side, who.group] > 1
        name = f"{who.group} {number}" if numbered else who.group
        aliases[id] = replace(
            who, name=name, number=number, wave=0, looks=who.looks.pictures, callsign="", scars=()
        )
    return aliases


def identities(history: Iterable[Event]) -> dict[int, Identity]:
    """Return who each unit is in a side's history, or in the whole record, in the order of appearance."""
    return {event.unit: event.identity for event in history if isinstance(event, Appeared)}
