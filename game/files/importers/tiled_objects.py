"""A Tiled map's objects, as deployment zones and a scenario."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pytiled_parser import ObjectLayer, Tile, TiledMap, tiled_object

from game.files.importers.tiled_layers import Sheet, source_of
from game.files.reading import BadInput, blame
from game.files.shipped import as_path
from game.grid.cells import Area
from game.grid.tracing import Point
from rules.aegis.book import Book
from rules.names import RuleError, key, match, slug

CLASSES = ("zone", "unit", "objective", "hazard", "lamp", "lure")
OF_A_SIDE = ("controller", "personality", "victory")
OF_A_WAVE = ("round", "after", "warning")
NUMBERS = ("count", "round", "rounds", "size", "radius", "sight", "threat", "minutes")
FLAGS = ("hidden", "dormant", "burrowed", "casualty")
FIRST_SIDE = "squad"


class Mark(NamedTuple):
    """An object that means something."""

    kind: str
    name: str
    area: Area
    """In metres."""
    properties: dict[str, Any]
    origin: str

    @property
    def side(self) -> str:
        return slug(str(self.properties.get("side", FIRST_SIDE)))


def marks(
    path: Path, tiled: TiledMap, sheets: Sequence[Sheet], area: Area, square: int
) -> tuple[list[Mark], int]:
    """And how many objects have no class of ours."""
    found, others = [], 0
    for sheet in sheets:
        for each in sheet.layer.tiled_objects if isinstance(sheet.layer, ObjectLayer) else ():
            if not (each.visible and (kind := class_of(path, tiled, each))):
                others += each.visible and not isinstance(each, tiled_object.Text | tiled_object.Tile)
                continue
            origin, tile = (
                f"{kind} {each.id}" + f" '{each.name}'" * bool(each.name),
                _tile_of(path, tiled, each),
            )
            properties = (
                sheet.properties | dict((tile and tile.properties) or {}) | dict(each.properties or {})
            )
            with blame(path, origin):
                box = cells_of(path, tiled, sheet, each, area, square)
            found.append(Mark(kind, each.name or "", box, typed(properties), origin))
    return found, others


def typed(properties: Mapping[str, Any]) -> dict[str, Any]:
    """Tiled makes a new property text, so a number or a yes that is typed into one counts as meant."""
    values = {
        slug(name): str(value) if isinstance(value, Path) else value for name, value in properties.items()
    }
    for name, value in values.items():
        if isinstance(value, str) and name in NUMBERS and value.strip().isdecimal():
            values[name] = int(value)
        elif isinstance(value, str) and name in FLAGS and key(value) in ("true", "false"):
            values[name] = key(value) == "true"
    return {name: value for name, value in values.items() if value != ""}


def _tile_of(path: Path, tiled: TiledMap, shape: tiled_object.TiledObject) -> Tile | None:
    if not isinstance(shape, tiled_object.Tile):
        return None
    tileset, number = source_of(path, tiled, shape.gid)
    return (tileset.tiles or {}).get(number)


def class_of(path: Path, tiled: TiledMap, shape: tiled_object.TiledObject) -> str:
    """Its own or its tile's, if that is one of ours."""
    tile = _tile_of(path, tiled, shape)
    name = key(shape.class_ or (tile and tile.class_) or "")
    return name if name in CLASSES else ""


def outline(
    path: Path, tiled: TiledMap, sheet: Sheet, shape: tiled_object.TiledObject, area: Area
) -> list[Point]:
    """In tiles from the map's corner. A box's points go clockwise from its top left. Raises RuleError."""
    (width, height), turn, left, top = shape.size, math.radians(shape.rotation), 0.0, 0.0
    if isinstance(shape, tiled_object.Tile):
        held = source_of(path, tiled, shape.gid)[0].alignment or "unspecified"
        held = "bottomleft" if held == "unspecified" else held
        left = -width * (0 if "left" in held else 1 if "right" in held else 0.5)
        top = -height * (0 if "top" in held else 1 if "bottom" in held else 0.5)
    box = [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]
    x, y = (shape.coordinates[axis] + sheet.offset[axis] for axis in (0, 1))
    points = [
        (
            (x + u * math.cos(turn) - v * math.sin(turn)) / tiled.tile_size.width - area.x,
            (y + u * math.sin(turn) + v * math.cos(turn)) / tiled.tile_size.height - area.y,
        )
        for u, v in getattr(shape, "points", None) or box
    ]
    if not all(math.isfinite(each) for point in points for each in point):
        raise RuleError("its place is not a number")
    return points


def cells_of(
    path: Path, tiled: TiledMap, sheet: Sheet, shape: tiled_object.TiledObject, area: Area, square: int
) -> Area:
    """Those that it mostly covers. A point, or anything small, has the one that its middle is in."""
    spans = []
    for tiles in zip(*outline(path, tiled, sheet, shape, area), strict=True):
        low, high = min(tiles) * square, max(tiles) * square
        whole = round(high) - round(low)
        spans.append((round(low), whole) if whole else (math.floor((low + high) / 2), 1))
    return Area(spans[0][0], spans[1][0], spans[0][1], spans[1][1])


class Script:
    """A scenario's table, and where each part of it came from."""

    def __init__(self, path: Path, book: Book, top: dict[str, Any]) -> None:
        self.table: dict[str, Any] = top | {"sides": []}
        self.origins: list[tuple[str, str]] = []
        self._path, self._book = path, book

    def add(self, mark: Mark) -> None:
        own = {name: value for name, value in mark.properties.items() if name not in ("side", *OF_A_SIDE)}
        middle, radius = list(mark.area.middle), max(1, min(mark.area.width, mark.area.height) / 2)
        circle = {"at": middle, **({"radius": radius} if radius > 1 or mark.kind == "hazard" else {})}
        if mark.kind in ("hazard", "lamp"):
            source = {"source": mark.name} if mark.kind == "hazard" and mark.name else {}
            self._append("", self.table, f"{mark.kind}s", source | circle | own, mark)
            return
        place, side = self._side(mark)
        if mark.kind == "zone":
            if "zone" in side:
                raise BadInput(
                    self._path, mark.origin, f"'{mark.side}' has a zone already: give this another 'side'"
                )
            side["zone"] = list(mark.area)
            self.origins.append((f"{place}zone", mark.origin))
        elif mark.kind == "lure":
            self._append(place, side, "lures", circle | own, mark)
        elif mark.kind == "objective":
            where = (
                {"area": list(mark.area)}
                if mark.area.width * mark.area.height > 1
                or key(str(own.get("kind"))) not in ("eliminate", "survive")
                else {}
            )
            self._append(
                place, side, "objectives", where | ({"place": mark.name} if mark.name else {}) | own, mark
            )
        else:
            self._unit(place, side, own, mark)

    def _side(self, mark: Mark) -> tuple[str, dict[str, Any]]:
        sides = self.table["sides"]
        if all(each["id"] != mark.side for each in sides):
            self.origins.append((f"sides[{len(sides)}]", f"side '{mark.side}'"))
            sides.append({"id": mark.side})
        index = [each["id"] for each in sides].index(mark.side)
        sides[index].update({name: mark.properties[name] for name in OF_A_SIDE if name in mark.properties})
        return f"sides[{index}].", sides[index]

    def _append(
        self, place: str, holder: dict[str, Any], name: str, entry: dict[str, Any], mark: Mark
    ) -> None:
        self.origins.append((f"{place}{name}[{len(holder.setdefault(name, []))}]", mark.origin))
        holder[name].append(entry)

    def _unit(self, place: str, side: dict[str, Any], own: dict[str, Any], mark: Mark) -> None:
        if "unit" not in own:
            raise BadInput(self._path, mark.origin, "give it a property 'unit', such as rifleman")
        due = {name: own.pop(name) for name in OF_A_WAVE if name in own}
        force = own | {"unit": self._located(mark, own["unit"]), "at": [mark.area.x, mark.area.y]}
        force |= {"name": mark.name} if mark.name else {}
        if "crew" in own:
            force["crew"] = [{"unit": self._located(mark, each)} for each in str(own["crew"]).split(",")]
        if due:
            waves = side.setdefault("waves", [])
            timing = [due.get(name) for name in OF_A_WAVE[:2]]
            index = next(
                (i for i, each in enumerate(waves) if [each.get(name) for name in OF_A_WAVE[:2]] == timing),
                len(waves),
            )
            if index == len(waves):
                self._append(place, side, "waves", {}, mark)
            waves[index].update(due)
            place, side = f"{place}waves[{index}].", waves[index]
        self._append(place, side, "units", force, mark)

    def _located(self, mark: Mark, unit: object) -> str:
        with blame(self._path, mark.origin):
            file = as_path(str(unit).strip(), self._book.units, self._path.parent)
            return str(file.absolute()) if file else match("unit", str(unit), self._book.units)

    def finished(self) -> dict[str, Any]:
        """A person plays the first side that isn't all Chimera, and bots the rest, unless an object says."""
        seated = any(
            "controller" in each and key(str(each["controller"])) == "person" for each in self.table["sides"]
        )
        for side in (each for each in self.table["sides"] if "controller" not in each):
            units = [
                force["unit"]
                for holder in (side, *side.get("waves", ()))
                for force in holder.get("units", ())
            ]
            if all(unit in self._book.units and self._book.units[unit].form for unit in units):
                side["controller"] = "chimera"
            else:
                side["controller"], seated = "veteran" if seated else "person", True
        return self.table
