"""This module makes a map of open ground out of any picture."""

import math
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from game.content.importers.imported import Imported, check_size, title_of
from game.files import pictures
from game.grid.maps import Map

LEAST_CELL = 0.4
"""A row or a column at the picture's edge is left out if it has less than this share of its cells."""
MOST_STRETCH = 1.05


class Alignment(NamedTuple):
    """This says how the grid of metres lies on a picture."""

    pixels_a_metre: float
    corner: tuple[float, float] = (0, 0)
    """Two lines of the grid cross at this pixel."""

    def extent(self, size: tuple[int, int]) -> tuple[tuple[float, float], tuple[int, int]]:
        """Return the pixel at the map's top left corner, and the map's size in metres."""
        step = self.pixels_a_metre
        left, top = (at - math.floor(at / step + 1 - LEAST_CELL) * step for at in self.corner)
        width, height = (
            max(1, math.floor((side - start) / step + 1 - LEAST_CELL))
            for side, start in zip(size, (left, top), strict=True)
        )
        return (left, top), (width, height)


def is_picture_file(path: Path) -> bool:
    return path.suffix.lower() in pictures.SUFFIXES


def import_picture(path: Path, squares: tuple[int, int], square: float | None = None) -> Imported:
    """Import a picture that is so many squares across and down, each of a metre unless `square` is given.

    Raises BadInput.
    """
    across, down = (each * (square or 1) for each in squares)
    check_size(path, across, down)
    image = pictures.read_picture(path, pictures.LONGEST_SIDE)
    stretch = across / down * image.height / image.width
    warnings = []
    if max(stretch, 1 / stretch) > MOST_STRETCH:
        fitting = max(1, round(squares[0] * image.height / image.width))
        warnings.append(
            f"the picture is stretched to fit that grid, and its own shape is {squares[0]}x{fitting}"
        )
    size = math.ceil(round(across, 6)), math.ceil(round(down, 6))
    return Imported(_map(title_of(path), image, size, (0, 0, across, down)), warnings)


def aligned_map(path: Path, image: Image.Image, alignment: Alignment) -> Map:
    """Return the map of a picture that has been read from a file. Raises BadInput if it is too large."""
    (left, top), size = alignment.extent(image.size)
    check_size(path, *size)
    x, y, width, height = (each / alignment.pixels_a_metre for each in (-left, -top, *image.size))
    return _map(title_of(path), image, size, (x, y, width, height))


def _map(
    name: str, image: Image.Image, size: tuple[int, int], place: tuple[float, float, float, float]
) -> Map:
    """Return open ground with a picture laid on it, whose left, top, width and height are in metres."""
    density = max(1, min(pictures.density_for(size), math.ceil(image.width / place[2])))
    x, y, width, height = (round(each * density) for each in place)
    scaled = image.resize((max(1, width), max(1, height)), Image.Resampling.LANCZOS)
    # A stretched copy fills any strip between the picture's edge and the map's.
    whole = scaled.resize((size[0] * density, size[1] * density))
    whole.paste(scaled, (x, y))
    return Map(name, f"{'.' * size[0]}\n" * size[1], picture=pictures.encode(whole))
