"""A map file that is dropped on the window is imported."""

from pathlib import Path

from game.content.importers import import_file
from game.content.importers.importing import save_imported
from game.files.reading import BadInput
from game.skirmish.draft import open_book
from game.ui import routes
from game.ui.toolkit.window import Window


def import_map(window: Window, path: Path) -> None:
    """Import a file into the player's folder, and offer it for play. Raise BadInput if it can't be."""
    if not any(route.leads_to(window.screens[0]) for route in (routes.title, routes.skirmish)):
        raise BadInput(path.name, "", "to import a map, drop it on the title screen or the skirmish set-up")
    imported = import_file(path, open_book(window.rules))
    map, scenario = save_imported(imported, window.rules)
    if scenario:
        routes.title(window, showing=scenario)
    else:
        routes.skirmish_on(window, map)
    if imported.warnings:
        window.show_error(BadInput(path.name, "", "; ".join(imported.warnings)))
