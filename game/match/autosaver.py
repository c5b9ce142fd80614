"""The autosaver writes a save as each turn begins, and a replay once the battle has no more secrets."""

from pathlib import Path
from typing import Any

from game.content import replays, save_format
from game.engine.events import TurnBegan
from game.files.player_folder import (
    AUTOSAVE,
    REPLAY,
    REPLAYS,
    SAVE,
    SAVES,
    fresh_path,
    home,
    with_folder_made,
)
from game.files.writing import TrackedFile, locked
from game.match.autosave_file import Autosave
from game.match.match import Match


class Autosaver:
    def __init__(self, match: Match, autosaving: bool, resumed: TrackedFile | None = None) -> None:
        self._match = match
        self._title = match.config.setup.scenario.name
        self._steps_seen = 0
        self._as_resumed = match.save() if resumed else None
        """The battle as it was resumed. Until it has moved on from that, there is nothing to write."""
        if resumed and not _is_autosave(resumed.path):
            resumed = None
        self._battle_autosave = Autosave(
            self._title, AUTOSAVE, save_format.encode_save, resumed, self._as_resumed if resumed else None
        )
        self.autosave: Autosave[Any] | None = None
        if autosaving:
            self.autosave = match.save_file.autosave if match.save_file else self._battle_autosave

    def autosave_if_turn_began(self) -> None:
        steps = self._match.battle.steps
        fresh, self._steps_seen = steps[self._steps_seen :], len(steps)
        if any(isinstance(event, TurnBegan) for step in fresh for event in step.events):
            self._autosave_soon()

    def flush(self) -> None:
        """Autosave now."""
        self._autosave_soon()
        if self.autosave:
            self.autosave.flush()

    def save(self) -> None:
        """Save to a file of its own, unless the battle is a campaign's. Raises BadInput."""
        if not self._match.save_file:
            with locked():
                save_format.write_save(
                    with_folder_made(fresh_path(SAVES, self._title, SAVE)), self._match.save()
                )
            return
        self.flush()
        if failure := self._match.save_file.autosave.failure:
            raise failure

    def close(self, abandoned: bool = False) -> None:
        """Save the battle, or delete its autosave if it is over or abandoned. Raises BadInput."""
        match = self._match
        ended = abandoned or match.battle.outcome is not None
        if ended and not match.save_file:
            self._battle_autosave.delete()
        else:
            self.flush()
        # A replay holds every side's secrets. Until the battle is over, its save keeps the record.
        if ended or not self.autosave or (match.viewer is None and not match.curtained):
            with locked():
                replays.write_replay(
                    with_folder_made(fresh_path(REPLAYS, self._title, REPLAY)), match.replay()
                )

    def _autosave_soon(self) -> None:
        if not self.autosave:
            return
        save, save_file = self._match.save(), self._match.save_file
        if not save_file:
            self._battle_autosave.write_soon(save)
        elif save != self._as_resumed:
            self._as_resumed = None
            save_file.write_soon(save)


def _is_autosave(path: Path) -> bool:
    return path.name.endswith(AUTOSAVE) and path.parent.resolve() == (home() / SAVES).resolve()
