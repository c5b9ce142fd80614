"""This module draws a small map with things marked on it, its scale and its key."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from game.files.pictures import ground_picture
from game.grid.cells import Area
from game.grid.maps import Map
from game.printing.blocks import (
    BLACK,
    HAIR,
    MID,
    THICK,
    THIN,
    WHITE,
    Block,
    Picture,
    Placed,
    Point,
    Shape,
    beside,
    corners,
    flow,
)
from game.printing.fonts import LABEL, SMALL, SMALL_STRONG, PrintFont, TextStyle
from game.printing.grey_terrain import GreyTerrain, GroundPlan, hatched
from game.printing.images import png
from game.printing.labels import MapLabel, box_at, overlaps, place_labels, ring
from game.printing.text_blocks import line, shortened
from game.text.templates import with_sign

RULER = 5
LARGEST_CELL = 8
PICTURE_INK = 0.55
STEPS = (1, 2, 5, 10, 20, 50, 100)


class MarkedMap:
    """Every place that is given to this map is in cells."""

    def __init__(self, map: Map, width: float, height: float) -> None:
        self._ground_plan, self._picture = GroundPlan.of(map), map.picture
        columns, rows = self._cells = map.size
        self._scale = min((width - RULER) / columns, (height - RULER) / rows, LARGEST_CELL)
        self._size = columns * self._scale, rows * self._scale
        self._lines: list[Placed] = []
        self._labels: list[MapLabel] = []

    def area(self, area: Area, name: str, dashed: bool = False) -> None:
        x, y, width, height = (each * self._scale for each in area)
        outline = Shape(corners(width, height), THICK if dashed else THICK + 0.15, dash=1.6 if dashed else 0)
        self._outline(x, y, outline)
        self._labels.append(MapLabel((x + width / 2, y - 2 if y > 4 else y + height + 2), tag(name)))

    def circle(self, centre: Point, radius: float, name: str, dash: float) -> None:
        """Draw as much of a circle as is on the map."""
        x, y = (each * self._scale for each in centre)
        rim = ((x + across, y + down) for across, down in ring(radius * self._scale, 90))
        for inside, arc in groupby(
            rim, lambda at: 0 <= at[0] <= self._size[0] and 0 <= at[1] <= self._size[1]
        ):
            if inside:
                self._outline(0, 0, Shape(tuple(arc), 0.3, closed=False, dash=dash))
        if name:
            self._labels.append(MapLabel((x, max(0, y - radius * self._scale)), tag(name)))

    def pin(self, centre: Point, label: Block) -> None:
        self._labels.append(MapLabel((centre[0] * self._scale, centre[1] * self._scale), label, pinned=True))

    def drawn(self, width: float) -> Block:
        across, down = self._size
        ground: list[Placed] = [(0, 0, Picture(png(self._greys()), across, down))]
        parts = (
            *ground,
            *self._grid(),
            *self._lines,
            (0, 0, Shape(corners(across, down), THICK)),
            *self._placed(),
        )
        framed = Block(across + RULER, down + RULER, ((RULER, RULER - 1, Block(across, down, parts)),))
        return framed.within(width, framed.height)

    def key(self, width: float, *marks: tuple[Block, str]) -> Block:
        swatches = [
            (swatch(GreyTerrain(each)), GreyTerrain(each).label)
            for each in np.unique(self._ground_plan.ground)
            if each
        ]
        if self._ground_plan.levels.min() != self._ground_plan.levels.max():
            swatches.append((line("+2", LABEL), "Metres above the usual ground"))
        items = (beside((mark, shortened(text, SMALL, 60)), 1.2) for mark, text in (*marks, *swatches))
        return flow((self._scale_bar(), *items), width, 4, 1).padded(1)

    def _greys(self) -> NDArray[np.uint8]:
        """Return the plan, with a pale copy of the map's own picture under it."""
        plan = self._ground_plan.greys(self._scale)
        if not self._picture:
            return plan
        art = ground_picture(self._picture)
        grey = Image.alpha_composite(Image.new("RGBA", art.size, "white"), art).convert("L")
        pale = ImageOps.autocontrast(grey).point(lambda level: 255 - (255 - level) * PICTURE_INK)
        under = np.asarray(pale.resize(plan.shape[::-1], Image.Resampling.BICUBIC))
        return np.asarray(np.minimum(plan, under))

    @property
    def _step(self) -> int:
        return next((each for each in STEPS if each * self._scale >= 7), STEPS[-1])

    def _outline(self, x: float, y: float, shape: Shape) -> None:
        """Draw a shape on a white band, so that it shows over walls."""
        self._lines += [(x, y, shape._replace(weight=shape.weight + 0.5, grey=WHITE, dash=0)), (x, y, shape)]

    def _grid(self) -> Iterator[Placed]:
        across, down = self._size
        for cell in range(0, self._cells[0], self._step):
            number, x = line(str(cell), LABEL), cell * self._scale
            yield x, -1, Shape(((0, 0), (0, down + 1)), HAIR / 2, MID, closed=False)
            yield x + (self._scale - number.width) / 2, -1 - number.height, number
        for cell in range(0, self._cells[1], self._step):
            number, y = line(str(cell), LABEL), cell * self._scale
            yield -1, y, Shape(((0, 0), (across + 1, 0)), HAIR / 2, MID, closed=False)
            yield -1.4 - number.width, y + (self._scale - number.height) / 2, number

    def _scale_bar(self) -> Block:
        length = self._step * self._scale
        halves = (Block(length, 1.4).over(Shape(corners(length, 1.4), fill=fill)) for fill in (BLACK, WHITE))
        return beside((beside(halves), line(f"{2 * self._step} m", SMALL_STRONG)), 1.2)

    def _placed(self) -> list[Placed]:
        parts, taken = place_labels(self._labels, self._size)
        for x, y, level in self._ground_plan.spot_heights(self._scale):
            figure = line(with_sign(level - self._ground_plan.usual_level), TextStyle(PrintFont.HEADING, 6.5))
            box = box_at((x * self._scale, y * self._scale), figure, self._size)
            if not overlaps(box, taken):
                parts.append((box[0], box[1], figure))
        return parts


def tag(name: str) -> Block:
    text = shortened(name, SMALL_STRONG, 34)
    return text.within(text.width + 1.6, 3.2).over(Shape(corners(text.width + 1.6, 3.2), fill=WHITE))


def badge(code: str, round: bool, solid: bool) -> Block:
    """Return a force's code in a circle or a diamond, as on the board."""
    text = line(code, TextStyle(PrintFont.DISPLAY, 7 if len(code) < 3 else 5.5, WHITE if solid else BLACK))
    radius = 2.1 if round else 2.7
    points = tuple((x + radius, y + radius) for x, y in ring(radius, 24 if round else 4))
    outline = Shape(points, THIN, WHITE, BLACK) if solid else Shape(points, 0.3, BLACK, WHITE)
    return text.within(2 * radius, 2 * radius).over(outline)


def sample(weight: float, dash: float) -> Block:
    return Block(6, 2).over(Shape(((0, 1), (6, 1)), weight, closed=False, dash=dash))


def swatch(ground: GreyTerrain) -> Block:
    picture = Picture(png(hatched(np.full((36, 36), ground, np.uint8))), 3, 3)
    return Block(3, 3).over(picture, Shape(corners(3, 3)))
