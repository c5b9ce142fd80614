"""Importing a file that is dropped on the window, or that lies among the player's maps."""

from pathlib import Path

from game.content.importers import read_foreign
from game.content.importers.importing import keep_imported
from game.files.reading import BadInput
from game.ui.screens.skirmish.screen import SkirmishScreen, skirmish_on
from game.ui.screens.title.screen import TitleScreen
from game.ui.toolkit.window import Window
from rules.aegis.book import open_book


def import_map(window: Window, path: Path) -> None:
    """Imports it into the player's folder, and offers it for play. Raises BadInput."""
    if not isinstance(window.scenes[0], TitleScreen | SkirmishScreen):
        raise BadInput(path.name, "", "to import a map, drop it on the title screen or the skirmish set-up")
    imported = read_foreign(path, open_book(house_rules=window.rules))
    map, scenario = keep_imported(imported, window.rules)
    if scenario:
        window.show(TitleScreen(window, showing=scenario))
    else:
        skirmish_on(window, map)
    if imported.warnings:
        window.show_error(BadInput(path.name, "", "; ".join(imported.warnings)))
