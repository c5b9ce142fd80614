"""This module prints a map at a scale for miniatures: an overview, and then the pages to trim and join."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from game.engine.scenario import Scenario
from game.files.writing import write_whole
from game.grid.cells import Area
from game.grid.terrain import Terrain
from game.printing.blocks import (
    BLACK,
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
    stack,
)
from game.printing.fonts import BODY, HEADING, LABEL, SMALL, SMALL_STRONG, STRONG, PrintFont, TextStyle
from game.printing.grey_terrain import GreyTerrain
from game.printing.labels import MapLabel, place_labels
from game.printing.map_markings import Markings, features, outlined, sample
from game.printing.map_page_cuts import SIDE_MARGIN, Tiling
from game.printing.map_pictures import GreyGround, PaintedGround, encoded
from game.printing.marked_map import swatch, tag
from game.printing.pages import GAME, missing_characters
from game.printing.paper import MARGIN
from game.printing.pdf import render
from game.printing.text_blocks import line, paragraph, shortened
from game.render.terrain.map_arrays import intersection

OVERLAP = 2
"""The picture runs on this far past a join, so that a wavering cut leaves no white."""
CLEARANCE = 2.6
"""The lettering is this far outside the trim line."""
DIAMOND = 1.8
OVERVIEW_PIXELS = 1400
INCH = 25.4
DIRECTIONS = ((0, -1), (1, 0), (0, 1), (-1, 0))
FLAT = (GreyTerrain.ROAD, GreyTerrain.WATER)
"""A grey plan tells these apart by their hatching alone."""
INSTRUCTIONS = (
    "Print one-sided at 100%, or “actual size”, never “fit to page”, and check the ruler. Cut each page's "
    "left and top edges between its corner marks, and lay it over its neighbours so that the half diamonds "
    "meet. Each margin names the page that joins there."
)


def write_mat(
    path: Path, tiling: Tiling, terrain: Terrain, scenario: Scenario | None = None, plain: bool = False
) -> list[str]:
    """Write the PDF, and return the Unicode numbers of any characters that are printed as empty boxes.

    Raise BadInput if the file can't be written.
    """
    mat = _Mat(tiling, terrain, scenario, plain)
    # The overview's picture is pieced together from the pages'.
    pictures = [mat.picture(*place) for place in tiling.places()]
    overview = mat.overview()

    def pages() -> Iterator[Block]:
        yield overview
        yield from (mat.page(*place, each) for place, each in zip(tiling.places(), pictures, strict=True))

    write_whole(path, render(pages(), tiling.paper, mat.title, tiling.landscape))
    return missing_characters([overview])


class _Mat:
    def __init__(self, tiling: Tiling, terrain: Terrain, scenario: Scenario | None, plain: bool) -> None:
        self.title = scenario.name if scenario else terrain.map.name
        self._tiling, self._plain = tiling, plain
        self._markings, self._features = Markings(terrain, tiling.scale, plain), features(terrain, scenario)
        area, scale = tiling.area, tiling.scale
        self._art = (
            GreyGround(self._markings.ground_plan, scale) if plain else PaintedGround(terrain, area, scale)
        )
        self._small_zoom = min(self._art.zoom, math.ceil(OVERVIEW_PIXELS / max(area.width, area.height)))
        size = area.width * self._small_zoom, area.height * self._small_zoom
        self._small = Image.new("L" if plain else "RGB", size)

    def picture(self, column: int, row: int) -> Placed:
        """Return a page's ground with its overlap, placed from the corner of its trim lines."""
        tiling, zoom = self._tiling, self._art.zoom
        part = tiling.part(column, row)
        around = intersection(part.grown(1), tiling.area)
        whole, pixel = self._art.picture(around), tiling.scale / zoom
        left, top = (part.x - around.x) * zoom, (part.y - around.y) * zoom
        right, bottom = left + part.width * zoom, top + part.height * zoom
        size = part.width * self._small_zoom, part.height * self._small_zoom
        self._small.paste(
            whole.resize(size, Image.Resampling.BOX, (left, top, right, bottom)),
            ((part.x - tiling.area.x) * self._small_zoom, (part.y - tiling.area.y) * self._small_zoom),
        )
        spare = round(OVERLAP / pixel)
        x, y = max(0, left - spare), max(0, top - spare)
        kept = whole.crop((x, y, min(whole.width, right + spare), min(whole.height, bottom + spare)))
        picture = Picture(encoded(kept), kept.width * pixel, kept.height * pixel)
        return (x - left) * pixel, (y - top) * pixel, picture

    def page(self, column: int, row: int, picture: Placed) -> Block:
        tiling = self._tiling
        part, scale = tiling.part(column, row), tiling.scale
        size = part.width * scale, part.height * scale
        lines, labels = outlined(self._features, part, scale, self._plain)
        # Its name is inside the trim lines too, to outlast the scissors.
        name = tag(tiling.name(column, row))
        labels.insert(0, MapLabel((size[0] - name.width / 2 - 1, 2.6), name))
        parts = (
            picture,
            *self._markings.over(part),
            *lines,
            *place_labels(labels, size)[0],
            *_corner_marks(*size),
            *self._joins(column, row, size),
            *self._captions(column, row, size),
        )
        left, top = (
            (sheet - cells * scale) / 2 for sheet, cells in zip(tiling.sheet, tiling.cells, strict=True)
        )
        return Block(parts=((left - MARGIN, top - MARGIN, Block(*size, parts)),))

    def _joins(self, column: int, row: int, size: Point) -> Iterator[Placed]:
        (width, height), r = size, DIAMOND
        diamond = Shape(((-r, 0), (0, -r), (r, 0), (0, r)), THIN, WHITE, BLACK)
        for east, south in DIRECTIONS:
            if not (name := self._tiling.name(column + east, row + south)):
                continue
            for share in (0.25, 0.75):
                yield width * (east > 0 if east else share), height * (south > 0 if south else share), diamond
            if east:
                sign = stack((_arrow(east, south), line(name, STRONG)), 0.5, 0.5)
                yield (
                    width + CLEARANCE if east > 0 else -CLEARANCE - sign.width,
                    (height - sign.height) / 2,
                    sign,
                )
            else:
                sign = beside((_arrow(east, south), line(name, STRONG)), 1)
                x = 1 if width > 15 else width + 1
                yield x, height + CLEARANCE - 0.4 if south > 0 else 0.4 - CLEARANCE - sign.height, sign

    def _captions(self, column: int, row: int, size: Point) -> Iterator[Placed]:
        """Yield captions above and below, on whichever side of the right-hand corner marks has more room."""
        tiling = self._tiling
        part, full = tiling.part(column, row), tiling.cells[0] * tiling.scale
        spans = (14, size[0] - 2), (size[0] + 14, full)
        left, right = max(spans, key=lambda span: span[1] - span[0])
        facts = beside((line(_cells(part), SMALL), line(tiling.name(column, row), HEADING)), 3)
        head = beside((shortened(self.title, SMALL_STRONG, right - left - facts.width - 3), facts), 3)
        yield right - head.width, 0.6 - CLEARANCE - head.height, head
        bar = beside(
            Block(10, 1.2).over(Shape(corners(10, 1.2), 0.1, fill=fill)) for fill in (BLACK, WHITE) * 2
        )
        foot = beside((line(f"{tiling.scale:g} mm a metre · this bar is 40 mm", SMALL), bar), 2)
        yield right - foot.width, size[1] + CLEARANCE, foot

    def overview(self) -> Block:
        tiling = self._tiling
        (width, height), area, scale = tiling.room, tiling.area, tiling.scale
        facts = (
            f"{area.width} × {area.height} m ({_cells(area)}) at {scale:g} mm a metre. A cell is a metre. "
            f"Joined, it is {area.width * scale / 10:g} × {area.height * scale / 10:g} cm: "
            f"{tiling.paper.capitalize()} pages, {tiling.columns} across and {tiling.rows} down."
        )
        head = stack(
            (
                line(f"{GAME} · how the pages join".upper(), LABEL._replace(points=8)),
                paragraph(self.title, TextStyle(PrintFont.DISPLAY, 22), width),
                paragraph(facts, BODY, width),
            )
        )
        foot = stack(
            (self._key(width), paragraph(INSTRUCTIONS, BODY, width), flow(_rulers(), width, 10, 2)), 3
        )
        plan = self._plan(width, height - head.height - foot.height - 8)
        return Block(
            parts=((SIDE_MARGIN - MARGIN, 0, stack((head, plan.within(width, plan.height), foot), 4)),)
        )

    def _plan(self, width: float, height: float) -> Block:
        tiling, area = self._tiling, self._tiling.area
        # At half size or less, so that it isn't taken for a page to play on.
        scale = min(width / area.width, height / area.height, tiling.scale / 2)
        size = area.width * scale, area.height * scale
        lines, labels = outlined(self._features, area, scale, self._plain)
        frames: list[Placed] = []
        names = []
        for place in tiling.places():
            part = tiling.part(*place)
            x, y = (part.x - area.x) * scale, (part.y - area.y) * scale
            across, down = part.width * scale, part.height * scale
            frames += [(x, y, Shape(corners(across, down), *pen)) for pen in ((0.6, WHITE), (THIN, BLACK))]
            names.append(MapLabel((x + across / 2, y + down / 2), tag(tiling.name(*place))))
        ground = 0, 0, Picture(encoded(self._small), *size)
        return Block(*size, (ground, *frames, *lines, *place_labels([*names, *labels], size)[0]))

    def _key(self, width: float) -> Block:
        x, y, across, down = area = self._tiling.area
        pens = dict.fromkeys(each.pen for each in self._features)
        marks = [*((sample(pen, self._plain), pen.meaning) for pen in pens), *self._markings.key(area)]
        if self._plain:
            present = np.unique(self._markings.ground_plan.ground[y : y + down, x : x + across])
            marks += [
                (swatch(GreyTerrain(each)), GreyTerrain(each).label) for each in present if each in FLAT
            ]
        return flow((beside((mark, line(text, SMALL)), 1.2) for mark, text in marks), width, 4, 1)


def _cells(area: Area) -> str:
    return f"x {area.x}–{area.x + area.width - 1}, y {area.y}–{area.y + area.height - 1}"


def _corner_marks(width: float, height: float) -> Iterator[Placed]:
    for x, east in ((0, -1), (width, 1)):
        for y, south in ((0, -1), (height, 1)):
            yield x, y, Shape(((0, 0), (east * 6, 0)), THIN, closed=False)
            yield x, y, Shape(((0, 0), (0, south * 6)), THIN, closed=False)


def _arrow(east: int, south: int) -> Block:
    points = (1 + east, 1 + south), (1 - east - south, 1 - south - east), (1 - east + south, 1 - south + east)
    return Block(2, 2).over(Shape(points, 0.1, fill=BLACK))


def _rulers() -> Iterator[Block]:
    for unit, parts, count, each, name in ((10, 10, 10, 10, "mm"), (INCH, 8, 2, 1, "inches")):
        length = unit * count
        marks: list[Placed] = [(0, 0, Shape(((0, 0), (length, 0)), THICK, closed=False))]
        for tick in range(parts * count + 1):
            x, depth = tick * unit / parts, 1.5 + (tick % (parts // 2) == 0) + (tick % parts == 0)
            marks.append((x, 0, Shape(((0, 0), (0, depth)), 0.15, closed=False)))
            if tick % parts == 0:
                number = line(str(tick // parts * each), SMALL)
                marks.append((x - number.width / 2, 3.6, number))
        yield beside((Block(length, 7, tuple(marks)), line(name, SMALL_STRONG)), 3, 0)
