"""This module makes surfaces that draw alike on every display."""

from pygame import Surface

XRGB = (0xFF0000, 0xFF00, 0xFF, 0)


def opaque_surface(size: tuple[int, int]) -> Surface:
    """Return a black surface with no alpha channel.

    A bare `Surface(size)` takes the display's format. On macOS that has alpha, which some blits clear.
    """
    return Surface(size, 0, 32, XRGB)
