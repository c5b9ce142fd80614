"""Keeps a battle on disk: a save as each turn begins, and a replay when it is left."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from game.battle.events import TurnBegan
from game.files import replays, saves
from game.files.reading import blame
from game.files.storage import AUTOSAVE, REPLAY, REPLAYS, SAVE, SAVES, fresh_path, home, room_for
from game.ui.match import Match


class Keeper:
    def __init__(self, match: Match, autosaving: bool, resumed: Path | None = None) -> None:
        self._match = match
        self._title = match.seating.setup.scenario.name
        self._autosaving = autosaving
        ours = resumed and resumed.name.endswith(AUTOSAVE) and resumed.parent == home() / SAVES
        self._autosave = resumed if resumed and ours else fresh_path(SAVES, self._title, AUTOSAVE)
        self._writer = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self._seen = 0
        self._failing = False

    def watch(self) -> None:
        """Autosaves in the background if a turn has begun. Raises BadInput as autosaves start to fail."""
        if not self._autosaving or (self._writing and not self._writing.done()):
            return
        if self._writing:
            error, self._writing = self._writing.exception(), None
            failing, self._failing = self._failing, error is not None
            if error and not failing:
                raise error
        steps = self._match.battle.steps
        fresh, self._seen = steps[self._seen :], len(steps)
        if any(isinstance(event, TurnBegan) for step in fresh for event in step.events):
            self._writing = self._writer.submit(self._write, self._autosave, self._match.save())

    def save(self) -> None:
        """To a file of its own, unless it is a campaign's. Raises BadInput."""
        if self._writing:
            wait([self._writing])
        self._write(fresh_path(SAVES, self._title, SAVE), self._match.save())

    def close(self, abandoned: bool = False) -> None:
        """A battle that is over or abandoned leaves no autosave. Raises BadInput."""
        self._writer.shutdown()
        if self._autosaving and not self._match.diary and (abandoned or self._match.battle.outcome):
            with blame(self._autosave):
                self._autosave.unlink(missing_ok=True)
        elif self._autosaving:
            self._write(self._autosave, self._match.save())
            # A replay would give away the secrets of a game that is still on. Its save has the record.
            if self._match.curtained:
                return
        replays.write_replay(room_for(fresh_path(REPLAYS, self._title, REPLAY)), self._match.replay())

    def _write(self, path: Path, save: saves.Save) -> None:
        if self._match.diary:
            self._match.diary.write(save)
        else:
            saves.write_save(room_for(path), save)
