"""This module chooses an importer, and writes what it makes once all of that is known to load."""

from pathlib import Path
from tempfile import TemporaryDirectory

from game.content.importers.imported import Imported, read_json_export
from game.content.importers.tiled.importer import import_tiled
from game.content.importers.uvtt import import_uvtt
from game.content.maps import write_map
from game.content.new_file_names import free_path
from game.content.own_maps import save_own_map
from game.content.scenario_text import scenario_text
from game.content.scenarios import load_scenario
from game.engine.forces_protocol import PricedBook
from game.files.player_folder import MAPS, SCENARIOS, contents, home, with_folder_made
from game.files.reading import BadInput, Faults
from game.files.writing import locked, write_whole
from rules.house_rules import HouseRules

UVTT, TILED = (".dd2vtt", ".uvtt", ".df2vtt"), (".tmx", ".tmj")
SUFFIXES = (*UVTT, *TILED, ".json")


def import_file(path: Path, book: PricedBook, square: float | None = None) -> Imported:
    """Import a file with the importer that suits it. Raises BadInput."""
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise BadInput(
            path, "", f"the files that can be imported end in {', '.join(SUFFIXES[:-1])}, .png, .jpg, .webp"
        )
    if suffix in UVTT or (suffix not in TILED and "resolution" in read_json_export(path)):
        return import_uvtt(path, square)
    imported = import_tiled(path, book, square)
    if imported.scenario:
        _check_scenario_loads(path, imported, book)
    return imported


def importable_maps() -> list[Path]:
    """Return the other tools' files that lie in the player's folder of maps."""
    files = contents((home() / MAPS).absolute())
    return [
        each for each in files if each.suffix.lower() in (*UVTT, *TILED) and not each.name.startswith(".")
    ]


def scenario_beside(map_path: Path) -> Path:
    """Return the path of an imported map's scenario. That of a player's own map is among their scenarios."""
    path = map_path.with_name(f"{map_path.stem}-scenario.toml")
    if map_path.parent.resolve() == (home() / MAPS).resolve():
        return with_folder_made(home() / SCENARIOS / path.name)
    return path


def write_imported(imported: Imported, map_path: Path, scenario_path: Path) -> None:
    """Write an imported map, and its scenario if it has one. Raises BadInput."""
    write_map(map_path, imported.map)
    if imported.scenario:
        write_whole(scenario_path, scenario_text(imported.scenario, map_path, scenario_path).encode())


def save_imported(imported: Imported, rules: HouseRules) -> tuple[Path, Path | None]:
    """Write a map, and its scenario if it has one, to the player's folder. Raises BadInput."""
    with locked():
        if not imported.scenario:
            return save_own_map(imported.map, imported.map.name), None
        scenario = with_folder_made(free_path(SCENARIOS, imported.map.name, rules))
        map = with_folder_made(free_path(MAPS, f"{imported.map.name} map", rules, besides=scenario))
        write_imported(imported, map, scenario)
        return map, scenario


def _check_scenario_loads(path: Path, imported: Imported, book: PricedBook) -> None:
    """Check that an imported scenario loads.

    A fault in the scenario is reported against the object that it came from.
    """
    with TemporaryDirectory() as folder, Faults() as faults:
        scenario = Path(folder, "scenario.toml")
        write_imported(imported, Path(folder, "map.toml"), scenario)
        try:
            load_scenario(str(scenario), rules=book.house_rules)
        except BadInput as error:
            for each in (error, *error.further):
                source, place, cause = each.args
                faults.add(
                    _at_origin(path, imported, place, cause)
                    if source == str(scenario)
                    else BadInput(*each.args)
                )


def _at_origin(path: Path, imported: Imported, place: str, cause: str) -> BadInput:
    if place == "sides" and len((imported.scenario or {})["sides"]) < 2:
        cause = "a scenario needs two sides: give some unit another 'side' property"
    origins = [(each, origin) for each, origin in imported.origins if place.startswith(each)]
    within, origin = max(origins, key=lambda each: len(each[0]), default=("", ""))
    return BadInput(path, ", ".join(filter(None, (origin, place[len(within) :].lstrip(".")))), cause)
