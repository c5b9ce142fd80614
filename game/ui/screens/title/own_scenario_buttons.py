"""Each of the player's own scenarios can be edited, copied, printed, shared or deleted from its card."""

from functools import partial
from pathlib import Path

from game.content.files_in_use import deletion_warning
from game.content.own_scenarios import BrokenScenario
from game.engine.scenario import Setup
from game.files.reading import BadInput, as_bad_input
from game.ui import routes
from game.ui.shared.scenario_output import ask_to_print, share_scenario
from game.ui.toolkit.buttons import SmallButton
from game.ui.toolkit.canvas import Handler
from game.ui.toolkit.dialogs import BACK, Dialog, DialogButton, DialogPopup
from game.ui.toolkit.layout import Row, Widget
from game.ui.toolkit.style import TIGHT
from game.ui.toolkit.window import Window


def own_scenario_buttons(window: Window, path: Path, setup: Setup | BrokenScenario) -> Widget:
    handlers: dict[str, Handler] = {"Edit": partial(_edit, window, path, False)}
    name = path.name
    if isinstance(setup, Setup):
        name = setup.scenario.name
        handlers["Copy"] = partial(_edit, window, path, True)
        handlers["Print"] = partial(ask_to_print, window, setup)
        handlers["Share"] = partial(share_scenario, window, path, setup)
    handlers["Delete"] = partial(_ask_to_delete, window, path, name)
    return Row(
        [SmallButton(label, each, id=f"own:{label}", grow=1) for label, each in handlers.items()], TIGHT
    )


def _edit(window: Window, path: Path, as_copy: bool) -> None:
    try:
        routes.edit_file(window, path, as_copy)
    except BadInput as error:
        window.show_error(error)


def _ask_to_delete(window: Window, path: Path, name: str) -> None:
    delete = DialogButton("delete", "Delete", on_press=partial(_delete, window, path))
    text = f"{deletion_warning(name, path, window.rules)} Its map and its characters are kept."
    window.open(DialogPopup(window, Dialog("Delete?", text, (BACK._replace(label="Keep"), delete))))


def _delete(window: Window, path: Path) -> None:
    try:
        with as_bad_input(path):
            path.unlink(missing_ok=True)
    except BadInput as error:
        window.show_error(error)
    routes.title(window)
