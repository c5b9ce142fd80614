"""This module keeps packs in the player's folder."""

from pathlib import Path

from game.content.new_file_names import unused_path
from game.content.packs.manifest import PackKind
from game.content.packs.writing import pack_bytes
from game.files.in_place_edits import read_if_there
from game.files.player_folder import FOLDERS, PACK, PACKS, is_file, is_pack, playable_files, with_folder_made
from game.files.reading import read_bytes
from game.files.writing import locked, write_whole
from rules.house_rules import HouseRules


def install_pack(path: Path, kind: PackKind) -> Path:
    """Copy a pack that is known to load among the player's own, unless it is there. Raises BadInput."""
    data, folder = read_bytes(path), FOLDERS[kind]
    with locked():
        for each in filter(is_pack, playable_files(folder)):
            if is_file(each) and each.stat().st_size == len(data) and read_if_there(each) == data:
                return each
        write_whole(installed := with_folder_made(unused_path(folder, path.stem, PACK)), data)
    return installed


def share(path: Path, kind: PackKind, name: str, rules: HouseRules = ()) -> Path:
    """Write a new pack to the player's folder of packs to send. Raises BadInput."""
    data = pack_bytes(path, kind, rules)
    with locked():
        write_whole(pack := with_folder_made(unused_path(PACKS, name, PACK)), data)
    return pack
