"""This module implements `ashaegis kiosk`."""

from datetime import date
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from game.cli.flags import RulesFolder, choice, house_rules
from game.engine.match_config import Difficulty
from game.files.find_by_name import file_named
from game.files.reading import BadInput, as_bad_input


def kiosk(
    scenarios: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SCENARIO...]", help="Ids or files. With none, all that ship."),
    ] = None,
    playlist: Annotated[
        str | None, typer.Option(metavar="FILE", help="The same choices, from a file.")
    ] = None,
    contracts: Annotated[
        int | None, typer.Option(metavar="N", help="Offer so many contracts, which change with the date.")
    ] = None,
    minutes: Annotated[float | None, typer.Option(metavar="N", help="A time limit for each battle.")] = None,
    idle: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="Before the attract loop returns.")
    ] = None,
    difficulty: Annotated[str | None, typer.Option(metavar="easy|normal|hard")] = None,
    chord: Annotated[str | None, typer.Option(metavar="KEYS", help="The organiser's: ctrl+shift+k.")] = None,
    windowed: Annotated[bool, typer.Option("--windowed", help="For a rehearsal.")] = False,
    rules: RulesFolder = None,
) -> None:
    """Run a booth all day."""
    from game.cli.file_kinds import FileKind, kind_of
    from game.content.playlists import (
        IDLE,
        MINUTES,
        MOST_CONTRACTS,
        Playlist,
        parse_chord,
        read_playlist,
        setups_of,
    )
    from game.contracts.compose import contract_setup
    from game.contracts.terms import Contract
    from game.ui.screens.kiosk.launch import open_kiosk

    ranges = (
        ("--minutes", minutes, MINUTES),
        ("--idle", idle, IDLE),
        ("--contracts", contracts, (1, MOST_CONTRACTS)),
    )
    for flag, value, (least, most) in ranges:
        if value is not None and not least <= value <= most:
            raise BadInput(flag, "", f"expected a number from {least} to {most}")
    for name in scenarios or ():
        if Path(name).suffix and kind_of(name) is FileKind.PLAYLIST:
            raise BadInput(name, "", "this is a playlist: put --playlist before it")
    path = file_named(playlist) if playlist else None
    flags = {
        "scenarios": tuple(scenarios or ()),
        "contracts": contracts,
        "minutes": minutes,
        "idle": idle,
        "difficulty": difficulty and choice("--difficulty", difficulty, Difficulty),
        "chord": chord,
    }
    given = {name: value for name, value in flags.items() if value}
    plan = msgspec.structs.replace(read_playlist(path) if path else Playlist(), **given)
    with as_bad_input("--chord"):
        parse_chord(plan.chord)
    tables = house_rules(rules)
    setups = setups_of(plan, None if scenarios else path, tables)
    setups += [contract_setup(each, tables) for each in Contract.for_booth(date.today(), plan.contracts)]
    open_kiosk(plan, setups, windowed)
