"""This module defines what a cell can be made of, and the symbol that stands for it in a map file."""

from enum import IntEnum, StrEnum

from msgspec import Struct


class TileKind(StrEnum):
    GROUND = "ground"
    FLOOR = "floor"
    ROAD = "road"
    GROWTH = "growth"
    RUBBLE = "rubble"
    SCRUB = "scrub"
    WATER = "water"
    WALL = "wall"
    LOW_WALL = "low-wall"
    SANDBAGS = "sandbags"
    CRATES = "crates"
    BARRELS = "barrels"
    BOULDER = "boulder"
    WINDOW = "window"
    DOOR = "door"
    OPEN_DOOR = "open-door"
    ROCK = "rock"
    BUILDING = "building"
    CONTAINER = "container"
    TANK = "tank"
    WRECK = "wreck"
    MACHINERY = "machinery"
    FENCE = "fence"


class Passage(IntEnum):
    OPEN = 0
    DIFFICULT = 1
    DOOR = 2
    VAULT = 3
    BLOCKED = 4


class Tile(Struct, frozen=True):
    kind: TileKind
    passage: Passage = Passage.OPEN
    height: float = 0
    """This is in metres above the cell's elevation."""
    roof: bool = False
    """It is solid, and stood on at its top."""
    see_through: bool = False
    opening: tuple[float, float] | None = None
    """These are the sill and lintel of a gap that sight passes through."""


SYMBOLS = {
    ".": Tile(TileKind.GROUND),
    "_": Tile(TileKind.FLOOR),
    ":": Tile(TileKind.ROAD),
    "%": Tile(TileKind.GROWTH),
    ",": Tile(TileKind.RUBBLE, Passage.DIFFICULT),
    ";": Tile(TileKind.SCRUB, Passage.DIFFICULT),
    "~": Tile(TileKind.WATER, Passage.DIFFICULT),
    "#": Tile(TileKind.WALL, Passage.BLOCKED, 3),
    "=": Tile(TileKind.LOW_WALL, Passage.VAULT, 1),
    "S": Tile(TileKind.SANDBAGS, Passage.VAULT, 1),
    "X": Tile(TileKind.CRATES, Passage.VAULT, 1),
    "O": Tile(TileKind.BARRELS, Passage.VAULT, 1),
    "*": Tile(TileKind.BOULDER, Passage.VAULT, 1),
    "W": Tile(TileKind.WINDOW, Passage.VAULT, 3, opening=(1, 2.2)),
    "+": Tile(TileKind.DOOR, Passage.DOOR, 3),
    "/": Tile(TileKind.OPEN_DOOR, Passage.DOOR, 3),
    "@": Tile(TileKind.ROCK, Passage.BLOCKED, 4),
    "B": Tile(TileKind.BUILDING, height=3, roof=True),
    "C": Tile(TileKind.CONTAINER, height=2.5, roof=True),
    "T": Tile(TileKind.TANK, Passage.BLOCKED, 5),
    "V": Tile(TileKind.WRECK, Passage.BLOCKED, 1.3),
    "M": Tile(TileKind.MACHINERY, Passage.BLOCKED, 2),
    "|": Tile(TileKind.FENCE, Passage.BLOCKED, 2, see_through=True),
}
UNDIGGABLE = (TileKind.ROCK, TileKind.BOULDER, TileKind.WATER)
LOW_OBSTACLES = (TileKind.LOW_WALL, TileKind.SANDBAGS, TileKind.CRATES, TileKind.BARRELS, TileKind.BOULDER)
CRUSHABLE = (TileKind.LOW_WALL, TileKind.SANDBAGS, TileKind.CRATES, TileKind.BARRELS, TileKind.FENCE)
TILES = {tile.kind: tile for tile in SYMBOLS.values()}
