"""Importing a file that is dropped on the window, or that lies among the player's maps."""

from pathlib import Path

from game.files.importers import read_foreign
from game.files.importers.saving import keep_imported
from game.files.reading import BadInput
from game.ui.scenes.skirmish import SkirmishScene, skirmish_on
from game.ui.scenes.title import Title
from game.ui.window import Window
from rules.aegis.book import open_book


def take_in(window: Window, path: Path) -> None:
    """Imports it into the player's folder, and offers it for play. Raises BadInput."""
    if not isinstance(window.scenes[0], Title | SkirmishScene):
        raise BadInput(path.name, "", "to import a map, drop it on the title screen or the skirmish set-up")
    imported = read_foreign(path, open_book(overlay=window.rules))
    map, scenario = keep_imported(imported, window.rules)
    if scenario:
        window.show(Title(window, showing=scenario))
    else:
        skirmish_on(window, map)
    if imported.warnings:
        window.complain(BadInput(path.name, "", "; ".join(imported.warnings)))
