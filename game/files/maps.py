"""Map files."""

from pathlib import Path

from game.files.reading import BadInput, read_as
from game.files.shipped import as_path, shipped_maps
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
