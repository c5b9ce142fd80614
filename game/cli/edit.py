"""This module implements `ashaegis edit`."""

from functools import partial
from typing import Annotated

import typer

from game.cli.flags import RulesFolder, house_rules


def edit(
    source: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="A scenario or a map, by id or file, or a file to import."),
    ] = None,
    rules: RulesFolder = None,
) -> None:
    """Open the editor of maps and scenarios."""
    from game.editor.opening import find_editable, is_importable, open_draft
    from game.ui import routes
    from game.ui.launch import launch

    tables = house_rules(rules)
    if source is None:
        launch(routes.editor_start, tables)
    elif is_importable(path := find_editable(source)):
        launch(partial(routes.edit_file, path=path), tables)
    else:
        launch(partial(routes.editor, draft=open_draft(path, tables)), tables)
