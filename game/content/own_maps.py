"""Keeps maps in the player's folder, each only once."""

from pathlib import Path

from game.content.maps import load_map, map_text, write_map
from game.content.naming import free_path
from game.files.player_folder import LONGEST_STEM, MAPS, is_file, typed_files, with_folder_made
from game.files.reading import BadInput
from game.files.writing import locked
from game.grid.maps import Map
from rules.names import slug


def keep_map(map: Map, name: str) -> Path:
    """Write a map to the player's folder, unless a file of much that name holds it. Raises BadInput."""
    with locked():
        stem = slug(name)[:LONGEST_STEM].strip("-")
        for path in typed_files(MAPS):
            if path.name.startswith(stem) and _holds(path, map):
                return path
        write_map(path := with_folder_made(free_path(MAPS, name)), map)
    return path


def _holds(path: Path, map: Map) -> bool:
    try:
        return is_file(path) and map_text(load_map(str(path))) == map_text(map)
    except BadInput:
        return False
