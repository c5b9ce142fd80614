"""These functions print or share a scenario, and tell the player where the file is."""

import webbrowser
from functools import partial
from pathlib import Path

import platformdirs
import pygame

from game.content.new_file_names import free_sheet_path, unused_path
from game.content.packs.installing import share
from game.content.packs.manifest import PackKind
from game.engine.scenario import Setup
from game.files.player_folder import with_folder_made
from game.files.reading import BadInput, read_bytes
from game.files.writing import write_whole
from game.printing.paper import Paper
from game.ui.toolkit.dialogs import BACK, Dialog, DialogButton, DialogPopup
from game.ui.toolkit.window import Window

SHARING = "A friend drops it on the game's window, or opens it with Import."
PRINTING = (
    "The briefings, the map with everyone on it, and a record sheet for each unit. Which size is your paper?"
)


def ask_to_print(window: Window, setup: Setup) -> None:
    papers = (
        DialogButton(f"paper:{each}", each.capitalize(), on_press=partial(_print, window, setup, each))
        for each in Paper
    )
    window.open(DialogPopup(window, Dialog("Print", PRINTING, (*papers, BACK))))


def share_scenario(window: Window, path: Path, setup: Setup) -> None:
    try:
        pack = share(path, PackKind.SCENARIO, setup.scenario.name, setup.rules)
    except BadInput as error:
        window.show_error(error)
    else:
        _show_file(window, "Ready to send", f"{pack.name} has all that the scenario needs. {SHARING}", pack)


def _print(window: Window, setup: Setup, paper: Paper) -> None:
    # The title screen must not wait for the printer's modules.
    from game.printing.handout import add_handout
    from game.printing.pages import Pages
    from game.printing.writing import missing_characters_note, write_pages

    add_handout(pages := Pages(paper), setup)
    try:
        missing = write_pages(path := with_folder_made(free_sheet_path(setup.scenario.name)), pages)
    except BadInput as error:
        window.show_error(error)
        return
    note = f" But {missing_characters_note(missing)}." if missing else ""
    open_it = DialogButton("open", "Open it", on_press=partial(_open, window, path))
    _show_file(
        window,
        "Ready to print",
        f"{path.name} has the players' pages, and then the GM's.{note}",
        path,
        open_it,
    )


def _show_file(window: Window, title: str, text: str, path: Path, *buttons: DialogButton) -> None:
    folder = DialogButton("folder", "Show its folder", on_press=partial(_open, window, path.parent))
    downloads = platformdirs.user_downloads_path()
    if downloads.is_dir():
        buttons += (
            DialogButton(
                "downloads", "Copy it to Downloads", on_press=partial(_copy, window, path, downloads)
            ),
        )
    done = DialogButton("done", "Done", pygame.K_ESCAPE)
    window.open(
        DialogPopup(window, Dialog(title, f"{text} It is in {path.parent}", (done, *buttons, folder)))
    )


def _copy(window: Window, path: Path, folder: Path) -> None:
    try:
        write_whole(copy := unused_path(str(folder), path.stem, path.suffix), read_bytes(path))
    except BadInput as error:
        window.show_error(error)
    else:
        window.confirm(f"Copied to {copy}")


def _open(window: Window, path: Path) -> None:
    if not webbrowser.open(path.absolute().as_uri()):
        window.notify(f"Nothing on this computer would open {path}")
