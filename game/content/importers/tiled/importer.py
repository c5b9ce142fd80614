"""This module imports Tiled maps: tiles give the terrain, and objects the scenario."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from game.content.importers.imported import Imported, check_size, title_of
from game.content.importers.tiled import placement, scenario_objects
from game.content.importers.tiled.grid import Grid
from game.content.importers.tiled.ground import Ground, is_ground
from game.content.importers.tiled.layers import (
    ImageLayer,
    ObjectLayer,
    Shape,
    TiledMap,
    TileLayer,
    open_tiled,
)
from game.engine.forces_protocol import PricedBook
from game.files.reading import MAX_NAME, BadInput, as_bad_input
from game.grid.cells import Area
from game.grid.maps import MAX_ZONES, MapError, Theme
from rules.names import known_spelling

SCENARIO_PROPERTIES = ("summary", "briefing", "rounds", "light", "sight", "threat", "minutes")
HOW_TO_MARK = (
    "In Tiled, give a tile or its layer a text property 'terrain', such as wall, low-wall, door or water"
)


def import_tiled(path: Path, book: PricedBook, square: float | None = None) -> Imported:
    """Import a Tiled map. `square` is the whole metres to a tile. Raises BadInput."""
    if square and square % 1:
        raise BadInput("--square", "", f"a Tiled tile is a whole number of metres, not {square:g}")
    try:
        tiled = open_tiled(path)
    except RecursionError:
        raise BadInput(path, "", "its groups or properties are nested too deeply") from None
    grid = Grid(tiled.tile_size, tiled.area or _painted_area(path, tiled), int(square or 1))
    check_size(path, *grid.size)
    marks, top = (
        scenario_objects.marks(path, tiled, grid),
        scenario_objects.with_parsed_values(tiled.properties),
    )
    name = str(top.pop("name", "")).strip()[:MAX_NAME] or title_of(path)
    with as_bad_input(path, "theme"):
        theme = Theme(
            known_spelling("theme", str(top.pop("theme", Theme.BADLANDS)), [each.value for each in Theme])
        )
    ground = Ground(path, grid)
    ground.lay_all(tiled.layers)
    # Encoding the map's picture takes as much memory again.
    tiled.pictures.release()
    zones = [each for each in marks if each.kind == "zone"]
    map = ground.map(name, theme, tuple(each.area for each in zones[:MAX_ZONES]))
    try:
        map.check()
    except MapError as error:
        origins = {f"zones[{index}]": zone.origin for index, zone in enumerate(zones)}
        raise BadInput(path, origins[error.place], error.cause) from None
    warnings = []
    if ground.unmarked:
        warnings.append(
            f"tiles that carry no terrain ({len(ground.unmarked)} kinds) are open ground under their own "
            f"picture. {HOW_TO_MARK}"
        )
    if unused := _count_unused(tiled):
        classes = ", ".join(scenario_objects.CLASSES)
        warnings.append(f"objects whose class is none of {classes} are left out ({unused})")
    if len(zones) > MAX_ZONES:
        warnings.append(
            f"a map keeps {MAX_ZONES} zones, so those from {zones[MAX_ZONES].origin} on are left out"
        )
    if strays := [each for each in top if each not in SCENARIO_PROPERTIES]:
        warnings.append(f"these properties of the map mean nothing here: {', '.join(strays)}")
    if all(each.kind != "unit" for each in marks):
        if len(marks) > len(zones):
            warnings.append("it has no unit, so its objectives and hazards make no scenario")
        return Imported(map, warnings)
    script = scenario_objects.ScenarioBuilder(
        path, book, {"name": name} | {each: top[each] for each in SCENARIO_PROPERTIES if each in top}
    )
    for mark in marks:
        script.add(mark)
    return Imported(map, warnings, script.finished(), script.origins)


def _count_unused(tiled: TiledMap) -> int:
    """Count the objects that are neither ground, nor part of the scenario, nor a written note."""
    return sum(
        not (is_ground(shape, each.layer) or scenario_objects.class_of(shape) or shape.shape is Shape.TEXT)
        for each in tiled.layers
        if isinstance(each, ObjectLayer)
        for shape in each.objects
    )


def _painted_area(path: Path, tiled: TiledMap) -> Area:
    """Find the tiles that an infinite map's ground covers. Raises BadInput."""
    boxes = list(_painted_boxes(tiled))
    if not boxes:
        raise BadInput(path, "", "nothing is painted on this map")
    left, top = min(box.x for box in boxes), min(box.y for box in boxes)
    right, bottom = max(box.x + box.width for box in boxes), max(box.y + box.height for box in boxes)
    return Area(left, top, right - left, bottom - top)


def _painted_boxes(tiled: TiledMap) -> Iterator[Area]:
    grid = Grid(tiled.tile_size, Area(0, 0, 0, 0), 1)
    for each in tiled.layers:
        match each:
            case TileLayer(layer, cells, tiles):
                gids_by_box: dict[Area, list[int]] = {}
                for gid, tile in tiles.items():
                    box = grid.box(placement.of_cell(tile, tiled.tile_size, layer.offset))
                    gids_by_box.setdefault(box, []).append(gid)
                for box, gids in gids_by_box.items():
                    used = np.isin(cells.gids, gids)
                    for pick in (np.min, np.max):
                        yield box._replace(
                            x=box.x + int(pick(cells.xs[used])), y=box.y + int(pick(cells.ys[used]))
                        )
            case ObjectLayer(layer, objects):
                yield from (
                    grid.box(placement.of_object(shape)) for shape in objects if is_ground(shape, layer)
                )
            case ImageLayer():
                left, top, right, bottom = placement.bounds(grid.metres(placement.of_image(each)))
                x, y = math.floor(left), math.floor(top)
                yield Area(x, y, math.ceil(right) - x, math.ceil(bottom) - y)
