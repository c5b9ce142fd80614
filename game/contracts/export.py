"""This module writes a contract as a scenario file, with its map in a file of its own."""

from pathlib import Path

import msgspec

from game.content.maps import write_map
from game.content.new_file_names import free_path
from game.content.own_maps import save_own_map
from game.content.scenario_text import scenario_text
from game.engine.scenario import Setup
from game.files.player_folder import SCENARIOS, with_folder_made
from game.files.writing import locked, write_whole


def map_beside(path: Path) -> Path:
    return path.with_name(f"{path.stem}-map.toml")


def write_contract(setup: Setup, path: Path) -> None:
    """Write a scenario, and its map beside it. Raises BadInput."""
    write_map(map_beside(path), setup.map)
    _write_scenario(setup, path, map_beside(path))


def save_to_own_scenarios(setup: Setup) -> Path:
    """Write a scenario and its map to the player's folder. Raises BadInput."""
    map = save_own_map(setup.map, f"{setup.map.name} map")
    with locked():
        path = with_folder_made(free_path(SCENARIOS, setup.scenario.name, setup.rules))
        _write_scenario(setup, path, map)
    return path


def _write_scenario(setup: Setup, path: Path, map: Path) -> None:
    data = msgspec.json.decode(msgspec.json.encode(setup.scenario))
    del data["map"]
    write_whole(path, scenario_text(data, map, path, setup.rules).encode())
