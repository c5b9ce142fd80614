"""This module keeps maps in the player's folder, each only once."""

from pathlib import Path

from game.content.maps import load_map, map_text, write_map
from game.content.new_file_names import free_path
from game.files.find_by_name import NoSuchFile
from game.files.player_folder import LONGEST_STEM, MAPS, is_file, toml_files, with_folder_made
from game.files.reading import BadInput
from game.files.writing import locked
from game.grid.maps import Map
from rules.names import slug


def save_own_map(map: Map, name: str) -> Path:
    """Write a map to the player's folder, unless a file of much that name holds it. Raises BadInput."""
    with locked():
        stem = slug(name)[:LONGEST_STEM].strip("-")
        for path in toml_files(MAPS):
            if path.name.startswith(stem) and _holds(path, map):
                return path
        write_map(path := with_folder_made(free_path(MAPS, name)), map)
    return path


def _holds(path: Path, map: Map) -> bool:
    # Reading a pipe would never end.
    if not is_file(path):
        return False
    try:
        stored = load_map(str(path))
    except (BadInput, NoSuchFile, OSError):
        return False
    return stored == map or map_text(stored) == map_text(map)
