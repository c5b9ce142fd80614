"""This module decodes, resizes and encodes the pictures of maps and units, and those that importers read."""

import base64
import io
import math
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from game.files.reading import Faults, as_bad_input, read_bytes
from rules.caches import bounded_cache
from rules.looks import Looks
from rules.names import RuleError

MAX_PIXELS = 100_000_000
"""This limits a picture that is imported."""
MAX_MAP_PIXELS = 17_000_000
"""This limits a map's own picture."""
LONGEST_SIDE, DENSITY = 4096, 32
"""These limit the picture that an importer makes, in pixels and in pixels a metre."""
MAX_PORTRAIT_PIXELS, PORTRAIT_SIDE = 4_000_000, 256
SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".tga")
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "TGA")
STRIP_PIXELS = 2_000_000
"""This much of a picture is converted at once while it is resized."""

Box = tuple[float, float, float, float]
"""A box is left, top, right and bottom, in pixels."""


class NotAPicture(RuleError):
    pass


def identify(data: bytes, most_pixels: int = MAX_PIXELS) -> Image.Image:
    """Read a picture's size, and leave its pixels packed. Raises RuleError."""
    limit = f"the limit of {most_pixels / 1e6:.0f} million pixels"
    try:
        with _reporting_damage():
            image = Image.open(io.BytesIO(data), formats=FORMATS)
    except Image.DecompressionBombError:
        raise RuleError(f"the picture is past {limit}") from None
    if image.width * image.height > most_pixels:
        raise RuleError(f"the picture is {image.width}×{image.height}, which is past {limit}")
    return image


def decode(data: bytes, most_pixels: int = MAX_PIXELS) -> Image.Image:
    """Unpack a picture, once its size is known to be within the limit. Raises RuleError."""
    image = identify(data, most_pixels)
    with _reporting_damage():
        image.load()
    return image


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except UnidentifiedImageError:
        raise NotAPicture("this is not a PNG, JPEG, WebP, GIF, BMP, TIFF or TGA picture") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise RuleError(f"the picture is damaged: {error}") from None


def is_picture(data: bytes) -> bool:
    """Say whether a file begins as a picture does, even if it is damaged or too large."""
    try:
        identify(data)
    except RuleError as error:
        return not isinstance(error, NotAPicture)
    return True


def in_colour(image: Image.Image) -> Image.Image:
    """Convert a picture to RGB, or to RGBA if any of it can be transparent."""
    if image.mode == "I;16":
        # Pillow would clip 16-bit greys to white.
        image = image.point(lambda grey: grey / 257)
    return (
        image if image.mode in ("RGB", "RGBA") and "transparency" not in image.info else image.convert("RGBA")
    )


def resized(
    crop: Callable[[tuple[int, int, int, int]], Image.Image],
    whole: tuple[int, int],
    box: Box,
    size: tuple[int, int],
    method: Image.Resampling,
) -> Image.Image:
    """Resize a box within a picture of the size `whole`, which `crop` gives a part at a time.

    It works in strips, because Pillow copies all of a picture to convert it or to resize it with opacity.
    """
    left, top, right, bottom = box
    across, down = (right - left) / size[0], (bottom - top) / size[1]
    # Lanczos, the widest filter, reads three pixels to each side.
    reach_x, reach_y = 3 * max(1, across), 3 * max(1, down)
    x0, x1 = max(0, math.floor(left - reach_x)), min(whole[0], math.ceil(right + reach_x))
    rows = max(1, int(STRIP_PIXELS / max((x1 - x0) * down, size[0])))
    result = None
    for first in range(0, size[1], rows):
        last = min(first + rows, size[1])
        upper, lower = top + first * down, min(bottom, top + last * down)
        y0, y1 = max(0, math.floor(upper - reach_y)), min(whole[1], math.ceil(lower + reach_y))
        within = left - x0, upper - y0, right - x0, lower - y0
        strip = crop((x0, y0, x1, y1)).resize((size[0], last - first), method, within, reducing_gap=2)
        result = result or Image.new(strip.mode, size)
        result.paste(strip, (0, first))
    assert result
    return result


def from_base64(text: str) -> bytes:
    """Decode base64 text, whatever its white space. Raises RuleError if it isn't valid."""
    try:
        return base64.b64decode("".join(text.split()), validate=True)
    except ValueError as error:
        raise RuleError(f"this is not valid base64: {error}") from None


@bounded_cache(2)
def ground_picture(text: str) -> Image.Image:
    """Decode a map's own picture to RGBA. Raises RuleError if it is damaged or too large."""
    return in_colour(decode(from_base64(text), MAX_MAP_PIXELS)).convert("RGBA")


def density_for(size: tuple[int, int]) -> int:
    return min(DENSITY, LONGEST_SIDE // max(size))


def encode(image: Image.Image) -> str:
    file = io.BytesIO()
    image.save(file, "WEBP", quality=84, method=2)
    return base64.b64encode(file.getvalue()).decode()


@bounded_cache(32)
def own_picture(text: str) -> Image.Image:
    """Decode a unit's portrait or token to RGBA. Raises RuleError if it is damaged or too large."""
    return in_colour(decode(from_base64(text), MAX_PORTRAIT_PIXELS)).convert("RGBA")


def check_own_pictures(path: Path, place: str, looks: Looks | None, faults: Faults) -> None:
    for key in ("portrait", "token"):
        if text := getattr(looks, key, ""):
            with faults.noting(path, f"{place}.{key}"):
                own_picture(text)


def read_picture(path: Path, longest_side: int) -> Image.Image:
    """Read a picture file upright, as RGBA, and no larger than is needed. Raises BadInput."""
    with as_bad_input(path), _reporting_damage():
        image = identify(read_bytes(path))
        # A JPEG can be unpacked at a fraction of its size.
        image.draft(None, (longest_side, longest_side))
        image = in_colour(image)
        image.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
        return ImageOps.exif_transpose(image).convert("RGBA")


def cropped_square(image: Image.Image, box: Box) -> str:
    """Return a square of a picture as a portrait or a token."""
    return encode(image.resize((PORTRAIT_SIDE, PORTRAIT_SIDE), Image.Resampling.LANCZOS, box))
