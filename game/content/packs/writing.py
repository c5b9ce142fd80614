"""This module makes a pack of a scenario or a campaign."""

import io
import os
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import msgspec
import tomlkit

from game.content.named_files import find_named, renamed
from game.content.new_file_names import stems
from game.content.packs.manifest import MANIFEST, RULES_FOLDER, Manifest, PackKind
from game.content.packs.reading import check_limits
from game.files.find_by_name import exact_spelling
from game.files.player_folder import is_pack, stem_of
from game.files.reading import as_bad_input, parse_toml, read_bytes, read_text
from game.files.toml_text import CannotAmend, amend
from rules.house_rules import HouseRules


def pack_bytes(path: Path, kind: PackKind, rules: HouseRules = ()) -> bytes:
    """Return a pack of a file that is known to load. Raises BadInput."""
    if is_pack(path):
        return read_bytes(path)
    gatherer = _Gatherer(rules)
    manifest = Manifest(kind, gatherer.add(path, refers=True))
    members = {MANIFEST: tomlkit.dumps(msgspec.to_builtins(manifest)), **gatherer.texts}
    members |= {f"{RULES_FOLDER}/{table}.toml": text for table, text in rules}
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, text in members.items():
            # With no date, the same files always make the same pack.
            archive.writestr(ZipInfo(name), text, ZIP_DEFLATED)
        check_limits(path, archive.infolist(), file.tell())
    return file.getvalue()


class _Gatherer:
    """This collects a file and all that it names, and has them name each other as they lie in the pack."""

    def __init__(self, rules: HouseRules) -> None:
        self.texts: dict[str, str] = {}
        self._rules = rules
        self._names: dict[str, str] = {}

    def add(self, path: Path, refers: bool) -> str:
        """Return a file's name in the pack. Only one that `refers` to others is searched for their names."""
        if (real := os.path.realpath(path)) not in self._names:
            taken = {MANIFEST, *self._names.values()}
            names = (f"{stem}.toml" for stem in stems(stem_of(path.name)))
            self._names[real] = name = next(each for each in names if each not in taken)
            self.texts[name] = self._with_names_in_pack(path) if refers else read_text(path)
        return self._names[real]

    def _with_names_in_pack(self, path: Path) -> str:
        def rename(kind: str, name: str) -> str:
            with as_bad_input(path):
                found = find_named(kind, name, path, self._rules)
            return self.add(found, kind == "scenario") if isinstance(found, Path) else exact_spelling(found)

        before = parse_toml(path, text := read_text(path))
        after = renamed(before, rename)
        try:
            return amend(path, text, before, after)
        except CannotAmend:
            return tomlkit.dumps(after)
