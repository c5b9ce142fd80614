"""`ashaegis render`."""

from pathlib import Path
from typing import Annotated

import typer

from game.files.maps import load_map
from game.files.reading import BadInput
from game.files.writing import write_whole


def render(
    source: Annotated[str, typer.Argument(metavar="MAP|SCENARIO", help="An id or a file.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The PNG to write.")],
) -> None:
    """Paint a map, or a scenario with its forces and objectives, to a PNG."""
    from game.files.kinds import FileKind, kind_of
    from game.files.scenarios import load_scenario
    from game.ui.poster import map_poster, png, scenario_poster

    if output.suffix.lower() != ".png":
        raise BadInput(output, "", "the picture is a PNG, so its name should end in .png")
    match kind_of(source):
        case FileKind.SCENARIO:
            poster = scenario_poster(load_scenario(source))
        case FileKind.MAP:
            poster = map_poster(load_map(source))
        case _:
            raise BadInput(source, "", "this is neither a map nor a scenario")
    write_whole(output, png(poster))
