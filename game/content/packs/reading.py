"""This module unpacks a pack for as long as it is being read, and keeps its files from naming any other."""

import io
import os
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from game.content.house_rules_folder import read_house_rules
from game.content.named_files import names_in, shipped_ids
from game.content.new_file_names import RESERVED
from game.content.packs.manifest import MANIFEST, RULES_FOLDER, Manifest, PackKind
from game.files.converting import parse_as
from game.files.find_by_name import SHIPPED
from game.files.player_folder import is_pack, with_folder_made
from game.files.reading import MAX_BYTES, BadInput, as_bad_input, decode_text, read_bytes, read_toml
from rules.house_rules import HouseRules

MAX_FILES = 500
MAX_UNPACKED = 128 * 2**20
DIRECTORY_ENTRY = b"PK\x01\x02"
MEMBER = re.compile(rf"({RULES_FOLDER}/)?(?P<stem>[^\x00-\x1f/\\:*?\"<>|.]{{1,60}})\.toml")
"""Nothing with any other name is unpacked, so nothing can land outside the pack's folder."""


class Unpacked(NamedTuple):
    path: Path
    """This is the scenario's or the campaign's own file."""
    rules: HouseRules


@contextmanager
def unpacked(path: Path, kind: PackKind, rules: HouseRules = ()) -> Iterator[Unpacked]:
    """Give the file to read and its rules. Any file but a pack is given as it is. Raises BadInput.

    A pack that has house rules is played by those, in place of `rules`.
    """
    if not is_pack(path):
        yield Unpacked(path, rules)
        return
    manifest, members = _read(path)
    if manifest.kind is not kind:
        raise BadInput(path, "", f"this pack holds a {manifest.kind}, and a {kind} is needed here")
    with TemporaryDirectory() as temporary, _reported_in(path, folder := Path(temporary)):
        for name, data in members.items():
            with as_bad_input(folder / name):
                with_folder_made(folder / name).write_bytes(data)
        if (folder / RULES_FOLDER).is_dir():
            rules = read_house_rules(folder / RULES_FOLDER)
        _check_names(folder / manifest.file, set(members), rules, set())
        yield Unpacked(folder / manifest.file, rules)


def kind_of_pack(path: Path) -> PackKind:
    """Raises BadInput."""
    return _read(path)[0].kind


def check_limits(path: Path, entries: Sequence[ZipInfo], packed: int) -> None:
    """Raises BadInput."""
    sizes = [each.file_size for each in entries]
    if len(entries) > MAX_FILES:
        raise _too_many_files(path)
    if max(packed, *sizes, 0) > MAX_BYTES or sum(sizes) > MAX_UNPACKED:
        limits = f"{MAX_BYTES >> 20} MB for a file and {MAX_UNPACKED >> 20} MB in all"
        raise BadInput(path, "", f"this pack unpacks to more than the limits of {limits}")


def _too_many_files(path: Path) -> BadInput:
    return BadInput(path, "", f"this pack has more than the limit of {MAX_FILES} files")


def _read(path: Path) -> tuple[Manifest, dict[str, bytes]]:
    data = read_bytes(path)
    # Listing a million entries would take seconds.
    if data.count(DIRECTORY_ENTRY) > 2 * MAX_FILES:
        raise _too_many_files(path)
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            members = _members(path, archive, len(data))
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError) as error:
        raise BadInput(path, "", f"this is not a pack, or it is damaged: {error}") from None
    place = path / MANIFEST
    manifest = parse_as(place, decode_text(place, members.pop(MANIFEST)), Manifest, "pack")
    if manifest.file not in members:
        raise BadInput(place, "file", f"the pack has no file '{manifest.file[:80]}'")
    return manifest, members


def _members(path: Path, archive: ZipFile, packed: int) -> dict[str, bytes]:
    """Return the pack's files. One that was unzipped and zipped again may have them in a folder."""
    entries = archive.infolist()
    check_limits(path, entries, packed)
    manifests = (each.filename for each in entries if each.filename.rpartition("/")[2] == MANIFEST)
    if (manifest := min(manifests, key=len, default=None)) is None:
        raise BadInput(path, "", f"this zip file is not a pack, as it has no {MANIFEST}")
    members, root = {}, manifest.removesuffix(MANIFEST)
    for entry in (each for each in entries if each.filename.startswith(root)):
        found = MEMBER.fullmatch(name := entry.filename.removeprefix(root))
        if not found or RESERVED.fullmatch(found["stem"].strip().lower()):
            continue
        # The other methods unpack all that they are given, whatever size was declared.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadInput(path, name, "a pack's files are stored or deflated, and this one is neither")
        with archive.open(entry) as file:
            members[name] = file.read(entry.file_size + 1)
    return members


def _check_names(path: Path, members: set[str], rules: HouseRules, checked: set[str]) -> None:
    """Refuse a name that is neither exactly one of the pack's files nor a shipped id."""
    checked.add(path.name)
    for kind, name in names_in(read_toml(path)):
        if name in members and "/" not in name:
            if kind == "scenario" and name not in checked:
                _check_names(path.with_name(name), members, rules, checked)
        elif not name.lower().startswith(SHIPPED) and not (
            MEMBER.fullmatch(f"{name}.toml") and name in shipped_ids(kind, rules)
        ):
            raise BadInput(path, kind, f"'{name[:80]}' is neither in the pack nor part of the game")


@contextmanager
def _reported_in(pack: Path, folder: Path) -> Iterator[None]:
    """Have each fault name the pack, in place of the folder that it was unpacked to."""
    try:
        yield
    except BadInput as error:
        for each in (error, *error.further):
            each.args = tuple(part.replace(os.fspath(folder), os.fspath(pack)) for part in each.args)
        raise
