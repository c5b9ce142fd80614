"""A map's own picture, and the pictures that importers read."""

import base64
import io
import warnings
from functools import lru_cache

from PIL import Image, UnidentifiedImageError

from rules.names import RuleError

MOST_PIXELS = 100_000_000
"""In a picture that is imported."""
LONGEST_SIDE, DENSITY = 4096, 32
"""In pixels, and pixels a metre, of a picture that is kept in a map."""
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")


def decode(data: bytes, most_pixels: int = MOST_PIXELS) -> Image.Image:
    """Its size is checked before it is unpacked. Raises RuleError."""
    limit = f"the limit of {most_pixels / 1e6:.0f} million pixels"
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(data), formats=FORMATS)
        if image.width * image.height <= most_pixels:
            image.load()
            return image
    except Image.DecompressionBombError:
        raise RuleError(f"the picture is past {limit}") from None
    except UnidentifiedImageError:
        raise RuleError("this is not a PNG, JPEG, WebP, GIF or BMP picture") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise RuleError(f"the picture is damaged: {error}") from None
    raise RuleError(f"the picture is {image.width}×{image.height}, which is past {limit}")


def from_base64(text: str) -> bytes:
    """Raises RuleError."""
    try:
        return base64.b64decode("".join(text.split()), validate=True)
    except ValueError as error:
        raise RuleError(f"this is not valid base64: {error}") from None


@lru_cache(2)
def ground_picture(text: str) -> Image.Image:
    """Raises RuleError."""
    return decode(from_base64(text), LONGEST_SIDE**2).convert("RGBA")


def density_for(size: tuple[int, int]) -> int:
    return min(DENSITY, LONGEST_SIDE // max(size))


def encode(image: Image.Image) -> str:
    file = io.BytesIO()
    image.save(file, "WEBP", quality=84, method=2)
    return base64.b64encode(file.getvalue()).decode()
