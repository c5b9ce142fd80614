"""These functions say who was who in a battle, for people who knew their enemies by other names."""

from collections.abc import Iterator, Sequence

from game.engine.components import Identity
from game.engine.enemy_aliases import identities, with_aliases
from game.engine.recorded_steps import HistoryStep, perceived_history


def misnamed(steps: Sequence[HistoryStep], side: str) -> Iterator[tuple[Identity, Identity]]:
    """Yield the true identity and the alias of each enemy that a side knew by another name or numeral."""
    true = identities(perceived_history(steps, None))
    for id, alias in identities(perceived_history(steps, side)).items():
        if (alias.name, alias.number) != (true[id].name, true[id].number):
            yield true[id], alias


def as_remembered(steps: Sequence[HistoryStep], people: Sequence[str]) -> dict[int, Identity]:
    """Return every unit's identity as a debrief shows it.

    A lone player's enemies keep the names that the player saw, and those never met are numbered after them.
    Opposing players share no one set of names, so they are shown the true ones.
    """
    true = identities(perceived_history(steps, None))
    if len(people) != 1 or not any(misnamed(steps, people[0])):
        return true
    return with_aliases(identities(perceived_history(steps, people[0])), true)
