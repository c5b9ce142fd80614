"""Map files."""

from pathlib import Path

import msgspec

from game.files.reading import BadInput, read_as
from game.files.shipped import as_path, shipped_maps
from game.files.writing import inline, write_whole
from game.grid.maps import Map, MapError


def load_map(name: str, beside: Path = Path()) -> Map:
    """A shipped map or a map file. Raises BadInput, or UnknownName for an id that doesn't ship."""
    path = as_path(name, shipped_maps(), beside) or shipped_maps()[name]
    loaded = read_as(path, Map, "map")
    try:
        loaded.check()
    except MapError as error:
        raise BadInput(path, error.place, error.cause) from None
    return loaded


def write_map(path: Path, map: Map) -> None:
    """Raises BadInput."""
    write_whole(path, map_text(map).encode())


def map_text(map: Map) -> str:
    """As a person would lay it out, with the picture last."""
    data, lines = msgspec.to_builtins(map), []
    for name in ("name", "theme", "zones", "legend"):
        lines += [f"{name} = {inline(data[name])}"] if name in data else []
    for name in ("terrain", "elevation"):
        lines += [f"{name} = '''\n{data[name].strip()}\n'''"] if name in data else []
    if map.props:
        lines += ["props = [", *(f"    {inline(each)}," for each in data["props"]), "]"]
    if map.picture:
        lines.append(f"picture = '{map.picture}'")
    return "\n".join(lines) + "\n"
