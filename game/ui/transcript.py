"""A recorded battle as text."""

from collections.abc import Iterator

from game.battle.events import Moved, RoundBegan
from game.battle.record import told
from game.files.replays import Replay
from game.ui.narration import Entry
from game.ui.rulesets import PRESENTATIONS


def transcript(replay: Replay, side: str | None = None) -> Iterator[str]:
    """The dice log with its sums in full, and the moves that the board would show."""
    yield f"{replay.header.setup.scenario.name}, seed {replay.header.seed}"
    log, headings = PRESENTATIONS[replay.header.setup.scenario.ruleset].stage.LOG(), set()
    for event in told(replay.steps, side):
        if isinstance(event, RoundBegan):
            headings.add(len(log.entries))
        if isinstance(event, Moved):
            (x, y), (to_x, to_y) = event.path[0], event.path[-1]
            log.entries.append(
                Entry(log.name(event.unit), f"{event.pace.label} from {x}, {y} to {to_x}, {to_y}")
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
