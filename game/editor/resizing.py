"""This module makes a map larger or smaller, and keeps everything on it where it was."""

from msgspec.structs import replace
from PIL import Image

from game.editor import ground_edits, shapes
from game.editor.document import SCENARIO, Document
from game.editor.ground_edits import Paint
from game.editor.markers import markers_of, moved
from game.editor.unit_catalogue import UnitCatalogue
from game.files import pictures
from game.grid.cells import Area
from game.grid.maps import MAX_SIDE, Map
from game.grid.tiles import TileKind
from rules.names import RuleError


def resized(document: Document, extent: Area, units: UnitCatalogue) -> Document:
    """Return a document whose map is an area of the old one, which may reach beyond its edges.

    Whatever the scenario had outside that area is brought to the edge. Raises RuleError.
    """
    if not 1 <= min(extent[2:]) <= max(extent[2:]) <= MAX_SIDE:
        raise RuleError(f"A map is 1 to {MAX_SIDE} metres on each side")
    document = replace(document, map=_resized_map(document.map, extent))
    for marker in markers_of(document, units):
        if marker.address[:1] == SCENARIO:
            _, _, width, height = marker.area
            area = marker.area._replace(width=min(width, extent.width), height=min(height, extent.height))
            document = moved(document, marker._replace(area=area), -extent.x, -extent.y)
    return document


def _resized_map(map: Map, extent: Area) -> Map:
    size, corner = extent[2:], (-extent.x, -extent.y)
    blank = replace(map, terrain=f"{'.' * size[0]}\n" * size[1], elevation="", props=(), zones=())
    # The legend may have given the full stop another meaning.
    blank = ground_edits.painted(blank, shapes.rectangle(size, Area(0, 0, *size)), Paint(TileKind.GROUND))
    whole = ground_edits.pasted(blank, ground_edits.clip_of(map, Area(0, 0, *map.size)), corner)
    zones = (_clipped(each._replace(x=each.x - extent.x, y=each.y - extent.y), size) for each in map.zones)
    return replace(whole, zones=tuple(filter(None, zones)), picture=map.picture and _picture(map, extent))


def _clipped(area: Area, size: tuple[int, int]) -> Area | None:
    left, top = max(0, area.x), max(0, area.y)
    right, bottom = min(size[0], area.x + area.width), min(size[1], area.y + area.height)
    return Area(left, top, right - left, bottom - top) if right > left and bottom > top else None


def _picture(map: Map, extent: Area) -> str:
    """Return the map's picture, cut to the new edges. It is transparent where the map has grown."""
    old = pictures.ground_picture(map.picture)
    density = max(1, min(pictures.density_for(extent[2:]), round(old.width / map.size[0])))
    scaled = old.resize((map.size[0] * density, map.size[1] * density), Image.Resampling.LANCZOS)
    x, y, width, height = (each * density for each in extent)
    return pictures.encode(scaled.crop((x, y, x + width, y + height)))
