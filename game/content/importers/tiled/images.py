"""This module opens the pictures that a Tiled map uses. Each is unpacked once, and only if it is drawn."""

import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageColor

from game.content.importers.tiled import schema
from game.content.importers.tiled.reading import find, named_path
from game.files import pictures
from game.files.reading import BadInput, as_bad_input, read_bytes
from game.grid.cells import Area

Colour = tuple[int, int, int, int]
"""These are red, green, blue and opacity."""


def colour_of(text: str) -> Colour | None:
    """Read a colour, which has its opacity first if it has one. Tiled ignores one that it can't read."""
    digits = text.removeprefix("#")
    if re.fullmatch(r"[0-9a-fA-F]{3,8}", digits):
        text = f"#{digits[2:]}{digits[:2]}" if len(digits) == 8 else f"#{digits}"
    with suppress(ValueError):
        red, green, blue, *alpha = ImageColor.getrgb(text)
        return red, green, blue, alpha[0] if alpha else 255
    return None


class Picture:
    """This is a picture that the file `holder` names or embeds."""

    def __init__(
        self, library: "PictureLibrary", holder: Path, spec: schema.Pictured, file: Path | None
    ) -> None:
        self._library, self._holder, self._spec, self._file = library, holder, spec, file

    @cached_property
    def size(self) -> tuple[int, int]:
        """Return the size that it has now, whatever it was when the map was saved. Raises BadInput."""
        with as_bad_input(self._file or self._holder):
            return pictures.identify(self._data()).size

    @cached_property
    def pixels(self) -> Image.Image:
        """Return the unpacked picture. Raises BadInput."""
        self._library.count(self.size)
        with as_bad_input(self._file or self._holder):
            return pictures.decode(self._data())

    def release(self) -> None:
        vars(self).pop("pixels", None)

    def _data(self) -> bytes:
        if self._spec.image and not self._file:
            path = named_path(self._holder, self._spec.image)
            raise BadInput(
                self._holder, "", f"its picture '{path.name}' is not in '{path.parent.absolute()}'"
            )
        return read_bytes(self._file) if self._file else pictures.from_base64(self._spec.imagedata)


class PictureLibrary:
    def __init__(self, map_path: Path) -> None:
        self._map_path, self._pixels = map_path, 0
        self._pictures: dict[Path | str, Picture] = {}

    def get(self, holder: Path, spec: schema.Pictured) -> Picture | None:
        """Return the picture of a tileset, a tile or an image layer in the file `holder`, if it has one."""
        if not (spec.image or spec.imagedata):
            return None
        file = find(holder, spec.image) if spec.image else None
        return self._pictures.setdefault(
            file or spec.image or spec.imagedata, Picture(self, holder, spec, file)
        )

    def release(self) -> None:
        """Free the memory of every picture that has been unpacked."""
        for picture in self._pictures.values():
            picture.release()

    def count(self, size: tuple[int, int]) -> None:
        """Count a picture that is about to be unpacked. Raises BadInput."""
        self._pixels += size[0] * size[1]
        if self._pixels > pictures.MAX_PIXELS:
            cause = (
                f"its pictures together are past the limit of {pictures.MAX_PIXELS // 10**6} million pixels"
            )
            raise BadInput(self._map_path, "", cause)


class Region(NamedTuple):
    """This is the part of a picture that a tile or an image layer shows."""

    picture: Picture
    area: Area
    transparent: Colour | None

    def crop(self, box: tuple[int, int, int, int]) -> Image.Image:
        """Return a box of it as RGBA. Raises BadInput."""
        (left, top, right, bottom), (x, y, _, _) = box, self.area
        part = self.picture.pixels.crop((x + left, y + top, x + right, y + bottom))
        part = pictures.in_colour(part).convert("RGBA")
        if not self.transparent:
            return part
        pixels = np.array(part)
        pixels[pixels.view(np.uint32)[..., 0] == np.array(self.transparent, np.uint8).view(np.uint32)] = 0
        return Image.fromarray(pixels)
