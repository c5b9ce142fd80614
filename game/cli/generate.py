"""This module implements `ashaegis generate`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from game.cli.flags import Force
from game.cli.output import printable
from game.content.maps import write_map
from game.files.reading import BadInput, as_bad_input
from game.files.writing import check_output
from game.grid.generation.recipe import DEFAULT_SIZE, SIZES, BadSize, Landscape, MapRecipe, fresh_seed
from rules.names import known_spelling

LARGEST_SEED = 2**63 - 1


def generate(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="MAP", help="The map file to write.")],
    theme: Annotated[str, typer.Option(metavar="|".join(Landscape), help="The kind of place.")] = "badlands",
    size: Annotated[str, typer.Option(metavar="WxH", help=f"In metres, from {SIZES}.")] = "{}x{}".format(
        *DEFAULT_SIZE
    ),
    seed: Annotated[int | None, typer.Option(metavar="N", help="Picked at random if left out.")] = None,
    mirror: Annotated[bool, typer.Option("--mirror", help="The same when turned 180°.")] = False,
    force: Force = False,
) -> None:
    """Make a map, with two deployment zones. The same arguments give the same map."""
    from game.grid.generation.generate import generate

    with as_bad_input("--theme"):
        landscape = Landscape(known_spelling("theme", theme, [each.value for each in Landscape]))
    if not (sides := re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", size)):
        raise BadInput("--size", "", f"'{size[:40]}' is not a size such as 80x60: sizes run from {SIZES}")
    if seed is not None and abs(seed) > LARGEST_SEED:
        raise BadInput("--seed", "", f"a seed is at most {LARGEST_SEED} either side of 0")
    try:
        recipe = MapRecipe(
            landscape, int(sides[1]), int(sides[2]), fresh_seed() if seed is None else seed, mirror
        )
    except BadSize as error:
        raise BadInput("--size", "", str(error)) from None
    if output.suffix.lower() != ".toml":
        raise BadInput(output, "", "a map is a TOML file, so its name should end in .toml")
    check_output(output, force)
    write_map(output, generate(recipe))
    mirrored = ", mirrored" if mirror else ""
    print(
        printable(
            f"Wrote {output}: {landscape}, {recipe.width}×{recipe.height}{mirrored}, seed {recipe.seed}"
        )
    )
