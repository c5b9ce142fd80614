"""These popups list the saves and the replays, and open them."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from game.campaign.saves import read_campaign_save
from game.content.replays import read_replay, read_summary
from game.content.save_format import read_label, read_save
from game.files.player_folder import AUTOSAVE, CAMPAIGN_SAVE, REPLAY, REPLAYS, SAVE, SAVES
from game.files.writing import ChangedOnDisk, TrackedFile
from game.match.autosave_file import Autosave
from game.ui import routes
from game.ui.shared.file_list import FileListPopup
from game.ui.toolkit.window import Window


class SavesPopup(FileListPopup):
    title, folder, suffix = "Load", SAVES, SAVE

    def describe(self, path: Path) -> tuple[str, str]:
        label = read_label(path)
        progress = f"Round {label.round}" if label.round else "Mustering"
        return label.scenario, f"{progress} · autosave" if path.name.endswith(AUTOSAVE) else progress

    def open(self, path: Path) -> None:
        load(self.window, path)


def load(window: Window, path: Path, in_place_of: Autosave[Any] | None = None) -> None:
    """Open a save, once what is being played has been saved, or given up if it is `in_place_of`.

    Raise BadInput if it can't be read.
    """
    file = TrackedFile(path)
    if window.autosave and (current := window.autosave.file) and current.path == path:
        # Leaving writes to this very file, which must not look like another program's doing.
        with suppress(ChangedOnDisk):
            current.check()
            file = current
    if path.suffix.lower() == CAMPAIGN_SAVE:
        go = partial(routes.resume_campaign, window, read_campaign_save(path), file)
    else:
        go = partial(routes.resume_battle, window, read_save(path), file)
    if in_place_of:
        in_place_of.discard()
    window.leave(go)


class ReplaysPopup(FileListPopup):
    title, folder, suffix = "Replays", REPLAYS, REPLAY

    def describe(self, path: Path) -> tuple[str, str]:
        header, outcome = read_summary(path)
        scenario = header.setup.scenario
        if outcome is None:
            return scenario.name, "Unfinished"
        winner = next((f"{side.title} won" for side in scenario.sides if side.id == outcome.winner), "A draw")
        return scenario.name, f"{winner} in round {outcome.rounds}"

    def open(self, path: Path) -> None:
        routes.watch_replay(self.window, read_replay(path))
