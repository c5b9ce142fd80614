"""Tiled maps: tiles give the terrain, and objects the scenario."""

from pathlib import Path

from pytiled_parser import ImageLayer, TiledMap

from game.files.importers import tiled_layers, tiled_objects
from game.files.importers.imported import Imported, check_size, title_of
from game.files.importers.tiled_file import open_tiled
from game.files.importers.tiled_ground import Ground
from game.files.reading import MAX_NAME, BadInput, blame
from game.grid.maps import MOST_ZONES, MapError, Theme
from rules.aegis.book import Book
from rules.names import match

OF_THE_SCENARIO = ("summary", "briefing", "rounds", "light", "sight", "threat", "minutes")
HOW_TO_MARK = (
    "In Tiled, give a tile or its layer a text property 'terrain', such as wall, low-wall, door or water"
)


def import_tiled(path: Path, book: Book, square: float | None = None) -> Imported:
    """`square` is the whole metres to a tile. Raises BadInput."""
    if square and square % 1:
        raise BadInput("--square", "", f"a Tiled tile is a whole number of metres, not {square:g}")
    tiled = open_tiled(path)
    try:
        return _imported(path, tiled, book, int(square or 1))
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        # The parser passes on whatever a .tmj holds, of any type.
        raise BadInput(path, "", f"a value in it is not of the kind that Tiled writes: {error}") from None


def _imported(path: Path, tiled: TiledMap, book: Book, scale: int) -> Imported:
    sheets = list(tiled_layers.shown(tiled.layers))
    area = tiled_layers.extent(path, tiled, sheets)
    if min(area.width, area.height) < 1:
        raise BadInput(path, "", "the map has no tiles")
    check_size(path, area.width * scale, area.height * scale)
    ground = Ground(path, tiled, area, scale)
    for sheet in sheets:
        ground.lay(sheet)
    marks, unknown = tiled_objects.marks(path, tiled, sheets, area, scale)
    top = tiled_objects.typed(tiled.properties or {})
    name = str(top.pop("name", "")).strip()[:MAX_NAME] or title_of(path)
    with blame(path, "theme"):
        theme = Theme(match("theme", str(top.pop("theme", Theme.BADLANDS)), [each.value for each in Theme]))
    zones = [each for each in marks if each.kind == "zone"]
    map = ground.map(name, theme, tuple(each.area for each in zones[:MOST_ZONES]))
    try:
        map.check()
    except MapError as error:
        raise BadInput(path, zones[int(error.place[6:-1])].origin, error.cause) from None
    classes, strays = (
        ", ".join(tiled_objects.CLASSES),
        ", ".join(each for each in top if each not in OF_THE_SCENARIO),
    )
    fielded, layers = any(each.kind == "unit" for each in marks), [sheet.layer for sheet in sheets]
    warnings = {
        f"tiles that carry no terrain ({len(ground.unmarked)} kinds) are open ground under their own "
        f"picture. {HOW_TO_MARK}": ground.unmarked,
        f"objects whose class is none of {classes} are left out ({unknown})": unknown,
        f"these properties of the map mean nothing here: {strays}": strays,
        "a layer's tint and an image's repeats are left out": any(
            each.tint_color or (isinstance(each, ImageLayer) and (each.repeat_x or each.repeat_y))
            for each in layers
        ),
        "it has no unit, so its objectives and hazards make no scenario": not fielded
        and len(marks) > len(zones),
    }
    imported = Imported(map, [text for text, holds in warnings.items() if holds])
    if not fielded:
        return imported
    script = tiled_objects.Script(
        path, book, {"name": name} | {each: top[each] for each in OF_THE_SCENARIO if each in top}
    )
    for mark in marks:
        script.add(mark)
    return imported._replace(scenario=script.finished(), origins=script.origins)
