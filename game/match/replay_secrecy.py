"""These functions decide how much of a recorded battle may be shown. One that is over has no secrets."""

from game.content.replays import Replay
from game.engine.events import Ended
from rules.names import RuleError


def viewers(replay: Replay) -> list[str | None]:
    """List the sides as which a replay may be watched, with None first if everything may be shown.

    An unfinished battle may yet be continued from a save, so it is shown only as its people knew it.
    """
    if replay.header.people and _has_secrets(replay):
        return list(replay.header.people)
    return [None, *(side.id for side in replay.header.setup.scenario.sides)]


def _has_secrets(replay: Replay) -> bool:
    if any(isinstance(event, Ended) for event in replay.steps[-1].events):
        return False
    clocks = [change.put.clock for step in replay.steps for change in step.changes if change.put.clock]
    return not (clocks and clocks[-1].open_table and not clocks[-1].deploying)


def check_viewer(replay: Replay, side: str | None) -> None:
    """Raise RuleError if a side is asked for whose view of a replay is secret."""
    allowed = viewers(replay)
    if side is not None and side not in allowed:
        raise RuleError(
            f"this battle is unfinished, so it is shown only as its players knew it: "
            f"give {' or '.join(filter(None, allowed))}"
        )
