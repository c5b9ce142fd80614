"""The game's window is the toolkit's, told which screens to open."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from game.match.autosave_file import Autosave
from game.ui import routes
from game.ui.toolkit.window import Window


class GameWindow(Window):
    def show_home(self) -> None:
        routes.title(self)

    def import_file(self, path: Path) -> None:
        routes.import_file(self, path)

    def ask_about_conflict(self, autosave: Autosave[Any]) -> None:
        routes.ask_about_conflict(self, autosave)

    def ask_before_leaving(self, autosave: Autosave[Any], leave: Callable[[], None]) -> None:
        routes.ask_before_leaving(self, autosave, leave)
