"""This module reads a Tiled map's objects, as deployment zones and a scenario."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from game.content.importers.tiled import placement
from game.content.importers.tiled.grid import Grid
from game.content.importers.tiled.layers import GROUND_PROPERTIES, MapObject, ObjectLayer, TiledMap
from game.content.importers.tiled.properties import ObjectReference
from game.engine.forces_protocol import PricedBook
from game.engine.scenario import Controller
from game.files.find_by_name import find
from game.files.reading import BadInput, as_bad_input
from game.grid.cells import Area
from rules.names import RuleError, name_key, slug

CLASSES = ("zone", "unit", "objective", "hazard", "lamp", "lure")
SIDE_PROPERTIES = ("controller", "personality", "victory")
WAVE_PROPERTIES = ("round", "after", "warning")
NUMBERS = ("count", "round", "rounds", "size", "radius", "sight", "threat", "minutes")
FLAGS = ("hidden", "dormant", "burrowed", "casualty")
FIRST_SIDE = "squad"


class ScenarioObject(NamedTuple):
    """This is an object that means something."""

    kind: str
    name: str
    area: Area
    """This is in metres."""
    radius: float
    """This is half of its shorter side, however it is turned."""
    properties: dict[str, Any]
    origin: str

    @property
    def side(self) -> str:
        return slug(str(self.properties.get("side", FIRST_SIDE)))


def class_of(shape: MapObject) -> str:
    """Return an object's class if it is one of ours, and otherwise nothing."""
    return name_key(shape.class_name) if name_key(shape.class_name) in CLASSES else ""


def marks(path: Path, tiled: TiledMap, grid: Grid) -> list[ScenarioObject]:
    """Find the objects that have a class of ours, in the file's order. Raises BadInput."""
    layers = [each for each in tiled.layers if isinstance(each, ObjectLayer) and each.layer.visible]
    by_id = {shape.id: shape for each in layers for shape in each.objects}
    found = []
    for layer, objects, _ in layers:
        for shape in filter(class_of, objects):
            origin = f"{class_of(shape)} {shape.id}"
            if shape.name:
                origin += f" '{shape.name}'"
            with as_bad_input(path, origin):
                properties = {
                    name: _name_of(by_id, name, value) if isinstance(value, ObjectReference) else value
                    for name, value in (layer.properties | shape.properties).items()
                    if name not in GROUND_PROPERTIES
                }
            area = grid.box(placement.of_object(shape))
            unturned = grid.box(placement.of_object(shape._replace(rotation=0)))
            radius = max(1, min(unturned.width, unturned.height) / 2)
            found.append(
                ScenarioObject(
                    class_of(shape), shape.name, area, radius, with_parsed_values(properties), origin
                )
            )
    return found


def _name_of(objects: Mapping[int, MapObject], property: str, reference: ObjectReference) -> str:
    """Return what a scenario calls an object: an objective by its `id`, and a force by its name."""
    if reference.id not in objects:
        raise RuleError(f"'{property}' points to object {reference.id}, which is hidden or gone")
    shape = objects[reference.id]
    is_objective = class_of(shape) == "objective"
    if name := shape.properties.get("id") if is_objective else shape.name:
        return str(name)
    needed = "a property 'id'" if is_objective else "a name"
    raise RuleError(f"'{property}' points to object {reference.id}, which needs {needed}")


def with_parsed_values(properties: Mapping[str, Any]) -> dict[str, Any]:
    """Return properties with their proper types.

    Tiled makes a new property text, so a number or a yes that is typed into one counts as meant.
    """
    values = {name: value for name, value in properties.items() if value != ""}
    for name, value in values.items():
        if isinstance(value, str | float) and name in NUMBERS:
            with suppress(ValueError):
                number = float(value)
                values[name] = int(number) if number.is_integer() else number
        elif isinstance(value, str) and name in FLAGS and name_key(value) in ("true", "false"):
            values[name] = name_key(value) == "true"
    return values


class ScenarioBuilder:
    """This is a scenario's table, and where each part of it came from."""

    def __init__(self, path: Path, book: PricedBook, top: dict[str, Any]) -> None:
        self.table: dict[str, Any] = top | {"sides": []}
        self.origins: list[tuple[str, str]] = []
        self._path, self._book = path, book

    def add(self, mark: ScenarioObject) -> None:
        own = {
            name: value for name, value in mark.properties.items() if name not in ("side", *SIDE_PROPERTIES)
        }
        middle, radius = list(mark.area.middle), mark.radius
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
                or name_key(str(own.get("kind"))) not in ("eliminate", "survive")
                else {}
            )
            self._append(
                place, side, "objectives", where | ({"place": mark.name} if mark.name else {}) | own, mark
            )
        else:
            self._unit(place, side, own, mark)

    def _side(self, mark: ScenarioObject) -> tuple[str, dict[str, Any]]:
        sides = self.table["sides"]
        if all(each["id"] != mark.side for each in sides):
            self.origins.append((f"sides[{len(sides)}]", f"side '{mark.side}'"))
            sides.append({"id": mark.side})
        index = [each["id"] for each in sides].index(mark.side)
        sides[index].update(
            {name: mark.properties[name] for name in SIDE_PROPERTIES if name in mark.properties}
        )
        return f"sides[{index}].", sides[index]

    def _append(
        self, place: str, holder: dict[str, Any], name: str, entry: dict[str, Any], mark: ScenarioObject
    ) -> None:
        self.origins.append((f"{place}{name}[{len(holder.setdefault(name, []))}]", mark.origin))
        holder[name].append(entry)

    def _unit(self, place: str, side: dict[str, Any], own: dict[str, Any], mark: ScenarioObject) -> None:
        if "unit" not in own:
            raise BadInput(self._path, mark.origin, "give it a property 'unit', such as rifleman")
        due = {name: own.pop(name) for name in WAVE_PROPERTIES if name in own}
        force = own | {"unit": self._located(mark, own["unit"]), "at": [mark.area.x, mark.area.y]}
        force |= {"name": mark.name} if mark.name else {}
        if "crew" in own:
            force["crew"] = [{"unit": self._located(mark, each)} for each in str(own["crew"]).split(",")]
        if due:
            waves = side.setdefault("waves", [])
            timing = [due.get(name) for name in WAVE_PROPERTIES[:2]]
            index = next(
                (
                    i
                    for i, each in enumerate(waves)
                    if [each.get(name) for name in WAVE_PROPERTIES[:2]] == timing
                ),
                len(waves),
            )
            if index == len(waves):
                self._append(place, side, "waves", {}, mark)
            waves[index].update(due)
            place, side = f"{place}waves[{index}].", waves[index]
        self._append(place, side, "units", force, mark)

    def _located(self, mark: ScenarioObject, unit: object) -> str:
        with as_bad_input(self._path, mark.origin):
            found = find(str(unit).strip(), ["unit"], self._book.units, self._path)
        return str(found.absolute()) if isinstance(found, Path) else found

    def _is_chimera(self, unit: str) -> bool:
        return unit in self._book.units and self._book.units[unit].kind == Controller.CHIMERA

    def finished(self) -> dict[str, Any]:
        """Return the scenario's table.

        A person plays the first side that isn't all Chimera, and bots the rest, unless an object says.
        """
        seated = any(
            "controller" in each and name_key(str(each["controller"])) == "person"
            for each in self.table["sides"]
        )
        for side in (each for each in self.table["sides"] if "controller" not in each):
            units = [
                force["unit"]
                for holder in (side, *side.get("waves", ()))
                for force in holder.get("units", ())
            ]
            if all(self._is_chimera(unit) for unit in units):
                side["controller"] = "chimera"
            else:
                side["controller"], seated = "veteran" if seated else "person", True
        return self.table
