"""This module reads and writes map files."""

from pathlib import Path

import msgspec

from game.content.shipped import shipped_maps
from game.files.converting import parse_as
from game.files.find_by_name import find_shipped_or_own
from game.files.pictures import ground_picture
from game.files.reading import BadInput, Faults, as_bad_input, read_text
from game.files.toml_text import inline
from game.files.writing import write_whole
from game.grid.maps import Map, Prop, PropKind
from rules.caches import bounded_cache


def load_map(name: str, named_in: Path | None = None) -> Map:
    """Return a shipped map or a map file. Raises BadInput, or UnknownName for an id that doesn't ship."""
    path = find_shipped_or_own(name, "map", shipped_maps(), named_in)
    return _parse_map(path, read_text(path))


@bounded_cache(2)
def _parse_map(path: Path, text: str) -> Map:
    """Parse and check a map. The result is kept, as the missions of a campaign often share one large map."""
    with Faults() as faults:
        loaded = parse_as(path, text, Map, "map", faults)
        # Without its terrain or its legend, every symbol and cell would seem to be at fault.
        unread = any(faults.is_replaced(path, each) for each in ("terrain", "legend"))
        for error in () if unread else loaded.faults():
            faults.add(BadInput(path, error.place, error.cause))
        if loaded.picture:
            with as_bad_input(path, "picture"):
                ground_picture(loaded.picture)
    return loaded


def write_map(path: Path, map: Map) -> None:
    """Write a map's file. Raises BadInput."""
    write_whole(path, map_text(map).encode())


def map_text(map: Map) -> str:
    """Return a map's file as a person would lay it out, with the picture last."""
    data, lines = msgspec.to_builtins(map), []
    for name in ("name", "theme", "painted", "zones", "legend"):
        if name in data:
            lines.append(f"{name} = {inline(data[name])}")
    for name in ("terrain", "elevation"):
        if name in data:
            lines.append(f"{name} = '''\n{data[name].strip()}\n'''")
    if map.props:
        plain = msgspec.to_builtins(Prop(PropKind.FIRE, (0, 0)))
        props = (
            {name: value for name, value in each.items() if name in ("kind", "at") or value != plain[name]}
            for each in data["props"]
        )
        lines += ["props = [", *(f"    {inline(each)}," for each in props), "]"]
    if map.picture:
        lines.append(f"picture = '{map.picture}'")
    return "\n".join(lines) + "\n"
