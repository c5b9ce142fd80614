"""Map files."""

from pathlib import Path

from game.files.reading import BadInput, convert, read_toml
from game.files.shipped import as_path, shipped_maps
from game.grid.maps import Map, MapError


def load_map(name: str, beside: Path = Path()) -> Map:
    """A shipped map or a map file. Raises BadInput, or UnknownName for an id that doesn't ship."""
    path = as_path(name, beside) or shipped_maps()[name]
    loaded = convert(path, read_toml(path), Map)
    try:
        loaded.check()
    except MapError as error:
        raise BadInput(path, error.place, error.cause) from None
    return loaded
