"""Boards drawn as text. Lower-case letters other than tile symbols mark open cells by name."""

from game.grid.cells import Footprint
from game.grid.maps import Map
from game.grid.terrain import Terrain
from game.grid.tiles import TileKind

MARKS = "adefghijklmnpqruyz"


def read(drawing, **fields):
    rows = drawing.split()
    marks = {mark: (x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in MARKS}
    return Map("Test", "\n".join(rows), legend=dict.fromkeys(marks, TileKind.GROUND), **fields), marks


def board(drawing, **fields):
    map, marks = read(drawing, **fields)
    return Terrain.of(map), {mark: Footprint(*cell) for mark, cell in marks.items()}
