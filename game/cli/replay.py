"""This module implements `ashaegis replay`."""

from functools import partial
from typing import Annotated

import typer

from game.cli.flags import RulesFolder, house_rules, note_own_rules
from game.cli.output import printable
from game.files.find_by_name import file_named
from game.files.reading import as_bad_input
from rules.names import known_spelling


def replay(
    file: Annotated[str, typer.Argument(metavar="FILE")],
    text: Annotated[bool, typer.Option("--text", help="Print it, with no window.")] = False,
    side: Annotated[str | None, typer.Option(metavar="ID", help="Only what this side knew.")] = None,
    rules: RulesFolder = None,
) -> None:
    """Watch a recorded battle."""
    from game.content.replays import read_replay
    from game.match.replay_secrecy import check_viewer

    tables, record = house_rules(rules), read_replay(file_named(file))
    note_own_rules(file, record.header.setup.rules, tables)
    with as_bad_input("--side"):
        side = side and known_spelling("side", side, [each.id for each in record.header.setup.scenario.sides])
        check_viewer(record, side or None)
    if text:
        from game.ui.screens.replay.transcript import transcript

        for line in transcript(record, side or None):
            print(printable(line))
        return
    from game.ui.launch import launch
    from game.ui.screens.loading.screen import watch

    launch(partial(watch, replay=record, side=side or None), tables)
