"""This module lists the maps that a skirmish can be fought on: shipped, the player's own, or generated."""

from pathlib import Path
from typing import NamedTuple

from game.content.importers.importing import importable_maps
from game.content.maps import load_map
from game.content.own_maps import save_own_map
from game.content.shipped import shipped_maps
from game.files.find_by_name import SHIPPED, NoSuchFile
from game.files.player_folder import MAPS, toml_files
from game.files.reading import BadInput
from game.grid.generation.generate import generate
from game.grid.generation.recipe import MapRecipe
from game.grid.maps import Map
from game.grid.terrain import Terrain
from game.skirmish.choices import CannotField, MapSource
from rules.caches import bounded_cache

FileSignature = tuple[int, ...]


class MapListing(NamedTuple):
    """This holds a map as a picker shows it."""

    source: MapSource
    name: str
    note: str
    error: str = ""


class MapOffer(NamedTuple):
    """This is a line of the list of maps, whose file is not read until its listing is wanted."""

    source: str
    foreign: bool = False
    """Whether it is another program's file, which must be imported first."""

    def listing(self) -> MapListing:
        if self.foreign:
            return MapListing(self.source, Path(self.source).name, "Yours · Press to import")
        return listing(self.source)


def map_offers() -> list[MapOffer]:
    """Return the player's own maps, then the files that could be imported, then the maps that ship."""
    own = [MapOffer(str(path)) for path in toml_files(MAPS)]
    foreign = [MapOffer(str(path), foreign=True) for path in importable_maps()]
    return [*own, *foreign, *map(MapOffer, shipped_maps())]


def sources() -> list[str]:
    """Return the ids of those that ship, and then the paths of the player's own."""
    return [*shipped_maps(), *map(str, toml_files(MAPS))]


def file_signature(source: MapSource) -> FileSignature:
    """Return something that changes when a map's file does."""
    try:
        if isinstance(source, str) and Path(source).name != source:
            status = Path(source).stat()
            return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    except (OSError, ValueError):
        pass
    return ()


def terrain_of(source: MapSource) -> Terrain:
    """Return a map's terrain.

    Raises CannotField for a file that is broken or gone, or UnknownName for an id that doesn't ship.
    """
    return _terrain(source, file_signature(source))


def readable_terrain(source: MapSource) -> Terrain | None:
    """Return a map's terrain, or None if its file is broken or gone."""
    try:
        # The listing remembers a fault, which spares reading a broken file on every frame.
        return None if listing(source).error else terrain_of(source)
    except CannotField:
        return None


def listing(source: MapSource) -> MapListing:
    return _listing(source, file_signature(source))


def next_map(source: MapSource, way: int) -> MapSource:
    """Return the next map or the previous one, passing over those that are broken."""
    others = sources()[::way]
    after = others.index(source) + 1 if isinstance(source, str) and source in others else 0
    return next(each for each in others[after:] + others[:after] if not listing(each).error)


def save_generated_map(recipe: MapRecipe) -> Path:
    """Write a generated map to the player's folder, unless it is there already. Raises BadInput."""
    map = terrain_of(recipe).map
    mirrored = "-mirrored" if recipe.mirror else ""
    return save_own_map(map, f"{map.name}-{recipe.width}x{recipe.height}{mirrored}")


def _load(source: MapSource) -> Map:
    if isinstance(source, MapRecipe):
        return _generated(source)
    path = Path(source)
    try:
        # Reading a pipe would never end.
        if path.name != source and path.exists() and not path.is_file():
            raise BadInput(path, "", "this is not an ordinary file")
        return load_map(SHIPPED + source if path.name == source else source)
    except BadInput as error:
        raise CannotField(": ".join(filter(None, (path.name, *error.args[1:])))) from None
    except (NoSuchFile, OSError):
        raise CannotField(f"{path.name}: this file has gone, or can't be opened") from None


_generated = bounded_cache(4)(generate)


@bounded_cache(16)
def _terrain(source: MapSource, _: FileSignature) -> Terrain:
    return Terrain.of(_load(source))


@bounded_cache(512)
def _listing(source: MapSource, _: FileSignature) -> MapListing:
    try:
        map = _load(source)
    except CannotField as error:
        return MapListing(source, Path(str(source)).stem, "Can’t be read", str(error))
    kind = "Generated" if isinstance(source, MapRecipe) else map.theme.capitalize()
    yours = "Yours · " if isinstance(source, str) and Path(source).name != source else ""
    return MapListing(source, map.name, "{}{} · {}×{} m".format(yours, kind, *map.size))
