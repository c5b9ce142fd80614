"""`ashaegis check`."""

from typing import Annotated

import typer

from game.cli.flags import AsJson, RulesFolder, overlay
from game.cli.output import BAD_INPUT, complain, plain, print_json
from game.files.reading import BadInput
from rules.names import RuleError

NOUNS = {"settings": "settings file", "rules": "folder of rules"}


def check(
    files: Annotated[list[str], typer.Argument(metavar="FILE...")],
    rules: RulesFolder = None,
    as_json: AsJson = False,
) -> None:
    """Validate maps, scenarios, units, saves, replays, playlists, settings and folders of rules."""
    from game.files.kinds import identify

    tables, faults = overlay(rules), 0
    for name in files:
        try:
            kind, title = identify(name, tables)
        except (BadInput, RuleError) as error:
            complain(error)
            faults += 1
            continue
        if as_json:
            print_json({"file": name, "kind": kind, "name": title})
        else:
            print(plain(f"{name}: a sound {NOUNS.get(kind, kind)}, '{title}'"))
    if faults:
        raise typer.Exit(BAD_INPUT)
