"""`ashaegis import` and `ashaegis template`."""

from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from game.cli.flags import RulesFolder, overlay
from game.cli.output import complain, plain
from game.files.reading import BadInput
from game.files.shipped import file_named
from game.files.storage import room_for
from game.files.writing import check_output, write_whole
from rules.aegis.book import open_book

SMALLEST_SQUARE, LARGEST_SQUARE = 0.1, 20
Force = Annotated[bool, typer.Option("--force", help="Replace what is there already.")]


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
    from game.files.importers import read_foreign, scenario_beside, write_imported

    if square is not None and not SMALLEST_SQUARE <= square <= LARGEST_SQUARE:
        raise BadInput(
            "--square", "", f"a square is {SMALLEST_SQUARE} to {LARGEST_SQUARE} metres, not {square:g}"
        )
    if output.suffix.lower() not in ("", ".toml"):
        raise BadInput(output, "", "a map is TOML, so its name should end in .toml")
    path = file_named(source)
    check_output(output, force)
    if output.exists() and output.samefile(path):
        raise BadInput(output, "", "this is the file that is being imported")
    imported, scenario = (
        read_foreign(path, open_book(overlay=overlay(rules)), square),
        scenario_beside(output),
    )
    if imported.scenario:
        check_output(scenario, force)
    write_imported(imported, output, scenario)
    for warning in imported.warnings:
        complain(f"{path}: {warning}")
    print(plain("{}: a map of {}×{} m, '{}'".format(output, *imported.map.size, imported.map.name)))
    if imported.scenario:
        print(plain(f"{scenario}: its scenario"))


def template(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where to put them.")], force: Force = False
) -> None:
    """Copy out a Tiled map and tileset that are ready to paint."""
    sources = sorted(Path(str(files("maps")), "tiled").iterdir())
    for source in sources:
        check_output(room_for(folder / source.name), force)
    for source in sources:
        write_whole(folder / source.name, source.read_bytes())
    print(plain(f"Open {folder / 'template.tmx'} in Tiled."))
