"""This module imports Universal VTT files: walls and doors as lines, in squares, over a picture."""

import math
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from PIL import Image

from game.content.importers import uvtt_walls_and_doors
from game.content.importers.imported import Imported, check_size, read_json_export, title_of
from game.files import pictures
from game.files.converting import convert
from game.files.reading import BadInput, as_bad_input
from game.grid.maps import Map
from game.grid.tiles import SYMBOLS, TileKind

FIVE_FEET = 1.5
POST_SIZES = 0.5, 1.5
MOST_METRES = 150_000
"""This limits the length of all walls together. A maze that filled the largest map would have less."""
Coordinate = Annotated[float, Meta(ge=-1e6, le=1e6)]
LETTERS = {tile.kind: symbol for symbol, tile in SYMBOLS.items()}


class _Point(Struct, gc=False):
    x: Coordinate
    y: Coordinate


class _Resolution(Struct):
    map_size: _Point
    map_origin: _Point = msgspec.field(default_factory=lambda: _Point(0, 0))


class _Portal(Struct):
    bounds: Annotated[list[_Point], Meta(min_length=2)]
    closed: bool = True


class _Export(Struct):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None


def import_uvtt(path: Path, square: float | None = None) -> Imported:
    """Import a Universal VTT file. `square` is in metres. Raises BadInput."""
    export, scale = convert(path, read_json_export(path), _Export), square or FIVE_FEET
    origin, squares = export.resolution.map_origin, export.resolution.map_size
    if min(squares.x, squares.y) <= 0:
        raise BadInput(path, "resolution.map_size", "the map has no squares")
    metres = squares.x * scale, squares.y * scale
    check_size(path, *metres)
    width, height = (max(1, math.ceil(round(side, 6))) for side in metres)

    def placed(point: _Point) -> uvtt_walls_and_doors.Point:
        return (point.x - origin.x) * scale, (point.y - origin.y) * scale

    lines = (*(export.line_of_sight or ()), *(export.objects_line_of_sight or ()))
    walls = [wall for line in lines for wall in pairwise(map(placed, line))]
    portals = [
        uvtt_walls_and_doors.Portal((placed(each.bounds[0]), placed(each.bounds[-1])), each.closed)
        for each in export.portals or ()
    ]
    if (
        sum(min(math.dist(*each), width + height) for each in (*walls, *(each.ends for each in portals)))
        > MOST_METRES
    ):
        raise BadInput(
            path, "line_of_sight", f"there is more wall than the limit of {MOST_METRES // 1000} km"
        )
    with as_bad_input(path, "image"):
        picture = _picture(export.image, metres, (width, height)) if export.image else ""
    posts = _posts([list(map(placed, line)) for line in export.objects_line_of_sight or () if len(line) > 2])
    cells, pinched = uvtt_walls_and_doors.trace((width, height), walls, portals, posts)
    ground = TileKind.GROUND if picture else TileKind.FLOOR
    rows = ("".join(LETTERS[cells.get((x, y), ground)] for x in range(width)) for y in range(height))
    warnings = {
        "it has no picture, so it gets a plain floor": not picture,
        "it has no walls, so all of it is open ground": not cells,
        f"a way near {', '.join(map(str, pinched[:3]))} is too narrow for 1 m cells, and is closed: "
        f"try --square {scale + 0.5:g}": pinched,
    }
    return Imported(
        Map(title_of(path), "\n".join(rows), picture=picture),
        [text for text, holds in warnings.items() if holds],
    )


def _posts(outlines: list[list[uvtt_walls_and_doors.Point]]) -> Iterator[uvtt_walls_and_doors.Point]:
    """Yield the middle of each outline that is about as large as a cell."""
    for outline in outlines:
        xs, ys = zip(*outline, strict=True)
        if POST_SIZES[0] <= max(max(xs) - min(xs), max(ys) - min(ys)) <= POST_SIZES[1]:
            yield (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


def _picture(text: str, metres: tuple[float, float], size: tuple[int, int]) -> str:
    """Return the map's picture, encoded.

    The map ends on a whole metre, so a stretched copy fills the strip that may be left.
    """
    source = pictures.decode(pictures.from_base64(text.rpartition("base64,")[2]))
    density = max(1, min(pictures.density_for(size), math.ceil(source.width / metres[0])))
    width, height = (max(1, round(side * density)) for side in metres)
    image = pictures.resized(
        lambda box: pictures.in_colour(source.crop(box)),
        source.size,
        (0, 0, *source.size),
        (width, height),
        Image.Resampling.LANCZOS,
    )
    source.close()
    whole = image.resize((size[0] * density, size[1] * density))
    whole.paste(image)
    return pictures.encode(whole)
