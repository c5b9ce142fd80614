"""A map, a picture or a pack that is dropped on the window, or chosen with Import, is imported."""

from functools import partial
from pathlib import Path

from game.campaign.loading import load_campaign
from game.content.importers import import_file
from game.content.importers.importing import SUFFIXES, save_imported
from game.content.importers.picture import is_picture_file
from game.content.packs.installing import install_pack
from game.content.packs.manifest import PackKind
from game.content.packs.reading import kind_of_pack
from game.content.scenarios import load_scenario
from game.files import pictures
from game.files.player_folder import PACK, is_pack
from game.files.reading import BadInput
from game.skirmish.draft import open_book
from game.ui import routes
from game.ui.shared.file_browser import FileBrowser
from game.ui.toolkit.window import Window

NOTE = (
    "Choose a friend's pack, a picture of a map, or a Universal VTT or Tiled map. You can also drop one here."
)


def browse_for_import(window: Window) -> FileBrowser:
    suffixes = (PACK, *pictures.SUFFIXES, *SUFFIXES)
    return FileBrowser(window, "Import", NOTE, suffixes, partial(import_dropped_file, window))


def import_dropped_file(window: Window, path: Path) -> None:
    """Import a file, and offer it for play or for editing. Raise BadInput if it can't be."""
    if not any(route.leads_to(window.screens[0]) for route in (routes.title, routes.skirmish)):
        raise BadInput(path.name, "", "to import a map, drop it on the title screen or the skirmish set-up")
    if is_pack(path):
        _install(window, path)
    elif is_picture_file(path):
        routes.edit_file(window, path)
    else:
        _import_map(window, path)


def _install(window: Window, path: Path) -> None:
    if (kind := kind_of_pack(path)) is PackKind.SCENARIO:
        name = load_scenario(str(path), rules=window.rules).scenario.name
        routes.title(window, showing=install_pack(path, kind))
        window.confirm(f"{name} is now among your scenarios")
    else:
        name = load_campaign(str(path), window.rules).campaign.name
        install_pack(path, kind)
        routes.new_campaign(window)
        window.confirm(f"{name} is now among your campaigns")


def _import_map(window: Window, path: Path) -> None:
    imported = import_file(path, open_book(window.rules))
    map, scenario = save_imported(imported, window.rules)
    if scenario:
        routes.title(window, showing=scenario)
    else:
        routes.skirmish_on(window, map)
    if imported.warnings:
        window.show_error(BadInput(path.name, "", "; ".join(imported.warnings)))
