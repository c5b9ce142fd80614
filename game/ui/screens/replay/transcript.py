"""A transcript is a recorded battle as text."""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce

from msgspec.structs import replace

from game.content.replays import Replay
from game.engine.components import Identity
from game.engine.enemy_aliases import with_aliases
from game.engine.events import Appeared, Event, Moved, RoundBegan
from game.engine.recorded_steps import Entities, advance, perceived, perceived_history
from game.match.known_names import misnamed
from game.match.outcome_text import describe_ending
from game.match.replay_secrecy import check_viewer, viewers
from game.text.log import LogEntry
from game.ui.rulesets import PRESENTATIONS

START: Entities = ()


def transcript(replay: Replay, side: str | None = None) -> Iterator[str]:
    """Yield the dice log with its sums in full, and the moves that the board would show.

    With no side, it has all that may be shown. Raises RuleError for a side whose view is secret.
    """
    check_viewer(replay, side)
    yield f"{replay.header.setup.scenario.name}, seed {replay.header.seed}"
    sides: list[str | None] = [side] if side else viewers(replay)
    if side is None and None not in sides:
        titles = (replay.header.setup.scenario.side(id).title for id in sides if id)
        yield f"This battle is unfinished, and is shown only as {' and '.join(titles)} knew it."
    if sides[0] is None:
        yield from _key_to_names(replay)
    log, headings = PRESENTATIONS[replay.header.setup.scenario.ruleset].animator.LOG(), set()
    for event in _known_to_all(replay, sides):
        if isinstance(event, RoundBegan):
            headings.add(len(log.entries))
        if isinstance(event, Moved):
            (x, y), (to_x, to_y) = event.path[0], event.path[-1]
            log.entries.append(
                LogEntry(log.name(event.unit), f"{event.pace.label} from {x}, {y} to {to_x}, {to_y}")
            )
        else:
            log.add(event)
    for index, entry in enumerate(log.entries):
        if index in headings:
            yield from ("", entry.text)
            continue
        dice = " ".join(f"[{face}]" for face in entry.dice)
        yield "  " + " · ".join(filter(None, (entry.text, entry.detail, dice, entry.score, entry.verdict)))
        yield from (f"      {line}" for line in entry.working)
    entities = reduce(advance, replay.steps, START)
    if any(entity.outcome for entity in entities):
        yield f"  {describe_ending(replay.header.setup, entities, side)}"


def _key_to_names(replay: Replay) -> Iterator[str]:
    for side in replay.header.people:
        title = replay.header.setup.scenario.side(side).title
        for true, alias in misnamed(replay.steps, side):
            if alias.name != true.name:
                yield f"{title} knew {true.name} as {alias.name}."


def _known_to_all(replay: Replay, sides: list[str | None]) -> list[Event]:
    """Return the events that every one of some sides perceived, or all events if None is the first."""
    first, *others = sides
    if first is None or not others:
        return perceived_history(replay.steps, first)
    shared = (
        event
        for step in replay.steps
        for event in step.events
        if all(side in event.seen_by for side in others)
    )
    # An Appeared is told to one side at a time. It prints nothing, and gives the names for the rest.
    return [*_met_by_all(replay, sides), *perceived(shared, first)]


def _met_by_all(replay: Replay, sides: list[str | None]) -> list[Appeared]:
    """Introduce the units that all the sides know of, numbered in the order in which the last met each."""
    renumbered = any(change.put.clock and change.put.clock.aliases for change in replay.steps[0].changes)
    witnesses: dict[int, set[str | None]] = defaultdict(set)
    met: dict[int, Appeared] = {}
    names: dict[int, Identity] = {}
    for step in replay.steps:
        for side in sides:
            for event in perceived(step.events, side):
                if isinstance(event, Appeared):
                    witnesses[event.unit].add(side)
                    if len(witnesses[event.unit]) == len(sides):
                        met.setdefault(event.unit, event)
        if len(met) > len(names):
            own = {id: event.identity for id, event in met.items()}
            names = with_aliases(names, own) if renumbered else own
    return [replace(event, identity=names[id]) for id, event in met.items()]
