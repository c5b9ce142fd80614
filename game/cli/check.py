"""`ashaegis check`."""

from typing import Annotated

import typer

from game.cli.flags import AsJson
from game.cli.output import BAD_INPUT, complain, plain, print_json
from game.files.reading import BadInput
from rules.names import RuleError


def check(files: Annotated[list[str], typer.Argument(metavar="FILE...")], as_json: AsJson = False) -> None:
    """Validate maps, scenarios, units, saves, replays, playlists and settings."""
    from game.files.kinds import identify

    faults = 0
    for name in files:
        try:
            kind, title = identify(name)
        except (BadInput, RuleError) as error:
            complain(error)
            faults += 1
            continue
        if as_json:
            print_json({"file": name, "kind": kind, "name": title})
        else:
            print(plain(f"{name}: a sound {kind}{' file' * (kind == 'settings')}, '{title}'"))
    if faults:
        raise typer.Exit(BAD_INPUT)
