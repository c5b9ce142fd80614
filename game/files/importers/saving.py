"""Choosing an importer, and writing what it makes only once all of that is known to load."""

from pathlib import Path
from tempfile import TemporaryDirectory

from game.files.importers.imported import Imported
from game.files.importers.tiled import import_tiled
from game.files.importers.uvtt import import_uvtt
from game.files.maps import write_map
from game.files.reading import BadInput, read_json
from game.files.scenario_text import scenario_text
from game.files.scenarios import load_scenario
from game.files.storage import MAPS, SCENARIOS, home, room_for
from game.files.writing import write_whole
from rules.aegis.book import Book

UVTT, TILED = (".dd2vtt", ".uvtt", ".df2vtt"), (".tmx", ".tmj")
SUFFIXES = (*UVTT, *TILED, ".json")


def read_foreign(path: Path, book: Book, square: float | None = None) -> Imported:
    """Raises BadInput."""
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise BadInput(path, "", f"the files that can be imported end in {', '.join(SUFFIXES[:-1])}")
    if suffix in UVTT or (suffix not in TILED and "resolution" in read_json(path)):
        return import_uvtt(path, square)
    imported = import_tiled(path, book, square)
    if imported.scenario:
        _rehearse(path, imported, book)
    return imported


def scenario_beside(map_path: Path) -> Path:
    """For a map among the player's own, it is among their scenarios."""
    if map_path.parent.resolve() == (home() / MAPS).resolve():
        return room_for(home() / SCENARIOS / map_path.name)
    return map_path.with_name(f"{map_path.stem}-scenario.toml")


def write_imported(imported: Imported, map_path: Path, scenario_path: Path) -> None:
    """Raises BadInput."""
    write_map(map_path, imported.map)
    if imported.scenario:
        write_whole(scenario_path, scenario_text(imported.scenario, map_path, scenario_path.parent).encode())


def _rehearse(path: Path, imported: Imported, book: Book) -> None:
    """A fault in the scenario is reported against the object that it came from."""
    with TemporaryDirectory() as folder:
        scenario = Path(folder, "scenario.toml")
        write_imported(imported, Path(folder, "map.toml"), scenario)
        try:
            load_scenario(str(scenario), rules=book.overlay)
        except BadInput as error:
            source, place, cause = error.args
            if source != str(scenario):
                raise
            if place == "sides" and len((imported.scenario or {})["sides"]) < 2:
                cause = "a scenario needs two sides: give some unit another 'side' property"
            origins = [(each, origin) for each, origin in imported.origins if place.startswith(each)]
            within, origin = max(origins, key=lambda each: len(each[0]), default=("", ""))
            raise BadInput(
                path, ", ".join(filter(None, (origin, place[len(within) :].lstrip(".")))), cause
            ) from None
