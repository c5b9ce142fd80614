"""This module encodes grey pixels as a PNG."""

import io

import numpy as np
import pygame
from numpy.typing import NDArray


def png(greys: NDArray[np.uint8]) -> bytes:
    """Encode pixels that are indexed by row and then column."""
    surface = pygame.image.frombytes(greys.tobytes(), (greys.shape[1], greys.shape[0]), "P")
    surface.set_palette([(grey, grey, grey) for grey in range(256)])
    file = io.BytesIO()
    pygame.image.save(surface, file, "greys.png")
    return file.getvalue()
