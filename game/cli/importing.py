"""This module implements `ashaegis import` and `ashaegis template`."""

import re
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
        str,
        typer.Argument(metavar="FILE", help="A picture, or a .dd2vtt, .uvtt, .df2vtt, .tmx or .tmj file."),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="MAP", help="The map file to write.")],
    square: Annotated[
        float | None,
        typer.Option(metavar="METRES", help="A square's size: 1.5, or 1 for Tiled or a picture."),
    ] = None,
    grid: Annotated[
        str | None, typer.Option(metavar="WxH", help="How many squares across and down a picture is.")
    ] = None,
    force: Force = False,
    rules: RulesFolder = None,
) -> None:
    """Make a map from a picture, or a Universal VTT or Tiled file, and a scenario if that has units."""
    from game.content.importers import import_file, scenario_beside, write_imported
    from game.content.importers.picture import import_picture, is_picture_file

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
    if is_picture_file(path):
        imported = import_picture(path, _squares(path, grid), square)
    elif grid is not None:
        raise BadInput("--grid", "", "this goes with a picture, and other files have a grid of their own")
    else:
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


def _squares(path: Path, grid: str | None) -> tuple[int, int]:
    if grid is None:
        raise BadInput(path, "", "say how many squares across and down this picture is, as in --grid 30x20")
    if not (found := re.fullmatch(r"\s*0*([1-9]\d{0,5})\s*[x×X*,]\s*0*([1-9]\d{0,5})\s*", grid, re.ASCII)):
        raise BadInput("--grid", "", f"'{grid[:80]}' should look like 30x20")
    return int(found[1]), int(found[2])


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
