"""What a cell can be made of, and the symbol that stands for it in a map file."""

from enum import IntEnum, StrEnum

from msgspec import Struct


class Kind(StrEnum):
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
    kind: Kind
    passage: Passage = Passage.OPEN
    height: float = 0
    """Metres above the cell's elevation."""
    roof: bool = False
    """Solid, and stood on at its top."""
    see_through: bool = False
    opening: tuple[float, float] | None = None
    """The sill and lintel of a gap that sight passes through."""


SYMBOLS = {
    ".": Tile(Kind.GROUND),
    "_": Tile(Kind.FLOOR),
    ":": Tile(Kind.ROAD),
    "%": Tile(Kind.GROWTH),
    ",": Tile(Kind.RUBBLE, Passage.DIFFICULT),
    ";": Tile(Kind.SCRUB, Passage.DIFFICULT),
    "~": Tile(Kind.WATER, Passage.DIFFICULT),
    "#": Tile(Kind.WALL, Passage.BLOCKED, 3),
    "=": Tile(Kind.LOW_WALL, Passage.VAULT, 1),
    "S": Tile(Kind.SANDBAGS, Passage.VAULT, 1),
    "X": Tile(Kind.CRATES, Passage.VAULT, 1),
    "O": Tile(Kind.BARRELS, Passage.VAULT, 1),
    "*": Tile(Kind.BOULDER, Passage.VAULT, 1),
    "W": Tile(Kind.WINDOW, Passage.VAULT, 3, opening=(1, 2.2)),
    "+": Tile(Kind.DOOR, Passage.DOOR, 3),
    "/": Tile(Kind.OPEN_DOOR, Passage.DOOR, 3),
    "@": Tile(Kind.ROCK, Passage.BLOCKED, 4),
    "B": Tile(Kind.BUILDING, height=3, roof=True),
    "C": Tile(Kind.CONTAINER, height=2.5, roof=True),
    "T": Tile(Kind.TANK, Passage.BLOCKED, 5),
    "V": Tile(Kind.WRECK, Passage.BLOCKED, 1.3),
    "M": Tile(Kind.MACHINERY, Passage.BLOCKED, 2),
    "|": Tile(Kind.FENCE, Passage.BLOCKED, 2, see_through=True),
}
UNDIGGABLE = (Kind.ROCK, Kind.BOULDER, Kind.WATER)
LOW_OBSTACLES = (Kind.LOW_WALL, Kind.SANDBAGS, Kind.CRATES, Kind.BARRELS, Kind.BOULDER)
CRUSHABLE = (Kind.LOW_WALL, Kind.SANDBAGS, Kind.CRATES, Kind.BARRELS, Kind.FENCE)
TILES = {tile.kind: tile for tile in SYMBOLS.values()}
