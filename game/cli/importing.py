"""This module implements `ashaegis import` and `ashaegis template`."""

from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from game.cli.flags import Force, RulesFolder, house_rules
from game.cli.output import printable, show_error
from game.files.find_by_name import file_named
from game.files.player_folder import with_folder_made
from game.files.reading import BadInput, read_bytes
from game.files.writing import check_output, write_whole
from game.rulesets import DEFAULT_RULESET, RULESETS

SMALLEST_SQUARE, LARGEST_SQUARE = 0.1, 20


def import_map(
    source: Annotated[
        str, typer.Argument(metavar="FILE", help="A .dd2vtt, .uvtt, .df2vtt, .tmx or .tmj file.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="MAP", help="The map file to write.")],
    square: Annotated[
        float | None, typer.Option(metavar="METRES", help="A square's size: 1.5, or 1 for Tiled.")
    ] = None,
    force: Force = False,
    rules: RulesFolder = None,
) -> None:
    """Make a map from a Universal VTT or Tiled file, and a scenario if it has units."""
    from game.content.importers import import_file, scenario_beside, write_imported

    if square is not None and not SMALLEST_SQUARE <= square <= LARGEST_SQUARE:
        raise BadInput(
            "--square", "", f"a square is {SMALLEST_SQUARE} to {LARGEST_SQUARE} metres, not {square:g}"
        )
    if output.suffix.lower() not in ("", ".toml"):
        raise BadInput(output, "", "a map is TOML, so its name should end in .toml")
    path = file_named(source)
    check_output(output, force)
    forces = RULESETS[DEFAULT_RULESET].forces
    assert forces is not None
    imported = import_file(path, forces.open_book(house_rules(rules)), square)
    scenario = scenario_beside(output)
    check_output(output, force)
    if imported.scenario:
        check_output(scenario, force)
    write_imported(imported, output, scenario)
    for warning in imported.warnings:
        show_error(f"{path}: {warning}")
    print(printable("{}: a map of {}×{} m, '{}'".format(output, *imported.map.size, imported.map.name)))
    if imported.scenario:
        print(printable(f"{scenario}: its scenario"))


def template(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where to put them.")], force: Force = False
) -> None:
    """Copy out a Tiled map and tileset that are ready to paint."""
    sources = {each: read_bytes(each) for each in sorted(Path(str(files("maps")), "tiled").iterdir())}
    for source in sources:
        check_output(with_folder_made(folder / source.name), force)
    for source, data in sources.items():
        write_whole(folder / source.name, data)
    print(printable(f"Open {folder / 'template.tmx'} in Tiled."))
