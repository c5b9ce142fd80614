"""How much of a recorded battle may be shown. One that is over has no secrets."""

from game.battle.events import Ended
from game.files.replays import Replay
from rules.names import RuleError


def viewers(replay: Replay) -> list[str | None]:
    """List the sides as which a replay may be watched, with None first if everything may be shown.

    An unfinished battle may yet be continued from a save, so it is shown only as its people knew it.
    """
    people = replay.header.people
    if people and not any(isinstance(event, Ended) for event in replay.steps[-1].events):
        return list(people)
    return [None, *(side.id for side in replay.header.setup.scenario.sides)]


def check_viewer(replay: Replay, side: str | None) -> None:
    """Raise RuleError if a side is asked for whose view of a replay is secret."""
    allowed = viewers(replay)
    if side is not None and side not in allowed:
        raise RuleError(
            f"this battle is unfinished, so it is shown only as its players knew it: "
            f"give {' or '.join(filter(None, allowed))}"
        )
