"""The camera says which part of the battlefield is on screen, and how large."""

from dataclasses import dataclass

from pygame import FRect

from game.render.projection import LIFT

USUAL_ZOOM = 26
"""Pixels a metre, at 1920×1080, at which a battle starts."""
CLOSE_ZOOM, CLOSEST_ZOOM = 60, 80
"""Pixels a metre, at 1920×1080, at which a brawl is shown, and a big one if it fits."""
FAR = 11
"""Pixels a metre, at 1920×1080, below which the field is seen as a chart."""
SMALLEST_SCALE = 0.85
"""Figures and tokens shrink no further than this with the window."""


@dataclass
class Camera:
    viewport: tuple[int, int]
    x: float
    y: float
    """The point of the map, in metres, at the middle of the viewport."""
    zoom: int = 24
    """Pixels per metre. A whole number, so that cached chunks meet without seams."""

    @classmethod
    def fitting(
        cls,
        viewport: tuple[int, int],
        metres: tuple[int, int],
        frame: FRect,
        max_zoom: int,
        min_zoom: int = 1,
    ) -> "Camera":
        """Return a camera that centres a map of this size in a frame of the viewport, as large as fits."""
        zoom = max(min_zoom, min(int(frame.width / metres[0]), int(frame.height / metres[1]), max_zoom))
        x, y = (metres[axis] / 2 + (viewport[axis] / 2 - frame.center[axis]) / zoom for axis in (0, 1))
        return cls(viewport, x, y, zoom)

    @property
    def origin(self) -> tuple[int, int]:
        """Return the pixel at which the map's top left corner lies."""
        return (
            round(self.viewport[0] / 2 - self.x * self.zoom),
            round(self.viewport[1] / 2 - self.y * self.zoom),
        )

    def is_far(self, scale: float) -> bool:
        return self.zoom < FAR * max(scale, SMALLEST_SCALE)

    def to_screen(self, x: float, y: float, height: float = 0) -> tuple[float, float]:
        left, top = self.origin
        return left + x * self.zoom, top + (y - height * LIFT) * self.zoom

    def to_map(self, pixel: tuple[float, float]) -> tuple[float, float]:
        """Return the point at ground level zero under a pixel."""
        left, top = self.origin
        return (pixel[0] - left) / self.zoom, (pixel[1] - top) / self.zoom
