"""Map files."""

from pathlib import Path

import msgspec

from game.files.pictures import ground_picture
from game.files.reading import BadInput, blame, read_as
from game.files.shipped import as_path, shipped_maps
from game.files.storage import MAPS
from game.files.writing import inline, write_whole
from game.grid.maps import Map, MapError, Prop, PropKind


def load_map(name: str, named_in: Path | None = None) -> Map:
    """A shipped map or a map file. Raises BadInput, or UnknownName for an id that doesn't ship."""
    beside = named_in.parent if named_in else Path()
    path = as_path(name, shipped_maps(), beside, [MAPS], but=named_in) or shipped_maps()[name]
    loaded = read_as(path, Map, "map")
    try:
        loaded.check()
    except MapError as error:
        raise BadInput(path, error.place, error.cause) from None
    if loaded.picture:
        with blame(path, "picture"):
            ground_picture(loaded.picture)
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
        plain = msgspec.to_builtins(Prop(PropKind.FIRE, (0, 0)))
        told = (
            {name: value for name, value in each.items() if name in ("kind", "at") or value != plain[name]}
            for each in data["props"]
        )
        lines += ["props = [", *(f"    {inline(each)}," for each in told), "]"]
    if map.picture:
        lines.append(f"picture = '{map.picture}'")
    return "\n".join(lines) + "\n"
