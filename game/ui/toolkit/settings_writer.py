"""The window's changes to the settings are stored without losing what else the file holds."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from game.content.settings import Settings, settings_path, write_settings
from game.files.in_place_edits import set_aside


class SettingsWriter:
    def __init__(self, notify: Callable[[str], None]) -> None:
        self.file_unreadable = False
        """Whether the file couldn't be read at launch, in which case it is renamed before the first write."""
        self._notify = notify
        self._stored_values: dict[str, object] = {}
        """What the file holds for each setting that has been changed but not yet written."""

    def write(self, old: Settings, new: Settings, changed: Iterable[str]) -> None:
        """Store a change, with any earlier ones that failed. Raise BadInput if this one fails too."""
        self._stored_values = {name: getattr(old, name) for name in changed} | self._stored_values
        if self.file_unreadable and (kept := set_aside(settings_path())):
            self._notify(f"Your settings file couldn't be read. It is kept as {kept.name}.")
        self.file_unreadable = False
        write_settings(replace(new, **self._stored_values), new)
        self._stored_values = {}
