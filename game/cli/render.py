"""`ashaegis render`."""

from pathlib import Path
from typing import Annotated

import typer

from game.battle.seating import Seating
from game.cli.flags import RulesFolder, note_own_rules, overlay
from game.files.maps import load_map
from game.files.reading import BadInput
from game.files.shipped import file_named
from game.files.writing import write_whole


def render(
    source: Annotated[str, typer.Argument(metavar="MAP|SCENARIO|SAVE", help="An id or a file.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The PNG to write.")],
    rules: RulesFolder = None,
) -> None:
    """Paint a map, or a scenario or a save with its forces and objectives, to a PNG."""
    from game.battle.battle import Battle
    from game.files.kinds import FileKind, kind_of
    from game.files.saves import read_save
    from game.files.scenarios import load_scenario
    from game.ui.poster import battle_poster, map_poster, png

    if output.suffix.lower() != ".png":
        raise BadInput(output, "", "the picture is a PNG, so its name should end in .png")
    tables = overlay(rules)
    match kind_of(source, tables):
        case FileKind.SCENARIO:
            setup = load_scenario(source, rules=tables)
            poster = battle_poster(Battle(setup), Seating.of(setup).sides)
        case FileKind.SAVE:
            save = read_save(file_named(source))
            note_own_rules(source, save.snapshot.setup.rules, tables)
            poster = battle_poster(Battle.resume(save.snapshot), save.seating.sides)
        case FileKind.MAP:
            poster = map_poster(load_map(source))
        case _:
            raise BadInput(source, "", "this is not a map, a scenario or a save")
    write_whole(output, png(poster))
