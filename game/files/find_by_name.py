"""This module finds the file, or the shipped thing, that a name means."""

import difflib
import os
import stat
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path, PurePath

from game.files.player_folder import FOLDERS, contents, is_file, stem_of, toml_files
from game.files.reading import IDENTIFYING_KEYS, BadInput, read_toml
from rules.names import AmbiguousName, Catalogue, RuleError, UnknownName, caseless, name_key

SHIPPED = "shipped:"
"""An id with this before it means the shipped thing, whatever files there are."""
SPELLINGS: tuple[Callable[[str], str], ...] = (str, caseless, name_key)
"""These are the ways to compare two names, the strictest first."""
LOOSE = len(SPELLINGS) - 1


class NoSuchFile(RuleError):
    """No file has a name. As with an unknown id, the fault lies with whoever gave the name."""


class IsAFolder(NoSuchFile):
    pass


def find(
    name: str, kinds: Collection[str], ids: Catalogue[object], named_in: Path | None = None
) -> Path | str:
    """Return the file of one of these kinds that a name means, or else its shipped id.

    An exact path comes first. For a name in the file `named_in`, a file beside that comes next, then
    a shipped id, and then the player's folder. Any other name is looked for from the working folder,
    and is refused if it fits both a shipped id and a file. Raises RuleError.
    """
    if "\0" in name or not name.strip():
        raise NoSuchFile(f"'{name}' is not a file's name")
    if name.lower().startswith(SHIPPED):
        return _known_id(name[len(SHIPPED) :], ids)
    path = (named_in.parent if named_in else Path()) / name
    if is_file(path) and not _is_same(path, named_in):
        return path
    search = _Search(name, kinds, ids, named_in)
    return search.by_name() if search.bare else search.by_path()


def find_shipped_or_own(name: str, kind: str, shipped: Catalogue[Path], named_in: Path | None = None) -> Path:
    """Find a kind of thing that ships as files. Raises RuleError."""
    found = find(name, [kind], shipped, named_in)
    return found if isinstance(found, Path) else shipped[found]


def exact_spelling(found: Path | str) -> str:
    """Return a name that means what `find` found, and nothing else."""
    return str(found) if isinstance(found, Path) else SHIPPED + found


def file_named(name: str) -> Path:
    """Find a kind of file of which none ships, such as a save. Raises RuleError."""
    return find_shipped_or_own(name, "file", Catalogue("file", {}))


def existing_spelling(path: Path) -> Path | None:
    """Return the one file or folder that has this path in any letter case or Unicode form."""
    found = _existing_spellings(path)
    return found[0] if len(found) == 1 else None


def is_another_kind(path: Path, kinds: Collection[str]) -> bool:
    """Tell whether a file's keys show it to be none of these kinds. One that can't be read may be any."""
    try:
        keys = set(map(name_key, read_toml(path)))
    except BadInput:
        return False
    shown = {kind for kind, telltales in IDENTIFYING_KEYS.items() if keys & telltales}
    if not shown and "name" in keys:
        shown = {"unit"}
    return bool(shown) and shown.isdisjoint(kinds)


class _Search:
    """This is the search for a name that is not the exact path of a file."""

    def __init__(
        self, name: str, kinds: Collection[str], ids: Catalogue[object], named_in: Path | None
    ) -> None:
        self._name, self._kinds, self._ids, self._named_in = name, kinds, ids, named_in
        self._folder = named_in.parent if named_in else Path()
        # A file that was typed on Windows may part its folders with backslashes.
        self._typed = PurePath(name.replace("\\", "/"))
        self.bare = self._typed.name == name

    def by_name(self) -> Path | str:
        name = self._name
        shipped = _known_id(name, self._ids) if name in self._ids else None
        near = self._matches(self._files_in(self._folder), bool(self._named_in) or stem_of(name) == name)
        own = self._matches(each for kind in self._kinds if kind in FOLDERS for each in _own_files(kind))
        if len(near) + len(own) + bool(shipped) > 1:
            near, own = self._of_the_kind(near), self._of_the_kind(own)
        if near and own and not shipped and min(near.values()) == LOOSE > min(own.values()):
            raise AmbiguousName(name, map(str, [*_best(near), *_best(own)]))
        files = _best(near) or _best(own)
        if shipped and self._named_in and not near:
            return shipped
        if shipped and not self._named_in:
            ours = self._ids[shipped]
            files = [each for each in files if not (isinstance(ours, Path) and _is_same(each, ours))]
            if files:
                raise AmbiguousName(name, [exact_spelling(shipped), *map(str, files)])
            return shipped
        return self._only(files)

    def by_path(self) -> Path:
        files = [each for folder in _existing_spellings(self._path.parent) for each in self._files_in(folder)]
        found = self._matches(files, loosely=False)
        if not found and self._named_in and (self._typed.is_absolute() or ".." in self._typed.parts):
            # Such a path doesn't survive being sent to a friend, who puts the files side by side.
            found = self._of_the_kind(self._matches(self._files_in(self._folder)))
        return self._only(_best(found))

    @property
    def _path(self) -> Path:
        return self._folder / self._typed

    def _files_in(self, folder: Path) -> Iterator[Path]:
        """Yield the TOML files, and any other whose whole name was typed."""
        whole = caseless(self._typed.name)
        for each in contents(folder):
            if stem_of(each.name) != each.name or caseless(each.name) == whole:
                yield each

    def _matches(self, files: Iterable[Path], loosely: bool = True) -> dict[Path, int]:
        """Return the files that have the name, each with the strictest of SPELLINGS by which it does."""
        stem, found = stem_of(self._typed.name), {}
        for file in files:
            other = stem_of(file.name)
            if name_key(other) == name_key(stem) and is_file(file) and not _is_same(file, self._named_in):
                strictness = next(i for i, spelt in enumerate(SPELLINGS) if spelt(other) == spelt(stem))
                if strictness < LOOSE or (loosely and name_key(stem)):
                    found[file] = strictness
        return found

    def _of_the_kind(self, found: dict[Path, int]) -> dict[Path, int]:
        return {path: each for path, each in found.items() if not is_another_kind(path, self._kinds)}

    def _only(self, files: list[Path]) -> Path:
        if len(files) > 1:
            raise AmbiguousName(self._name, (self._spelling(each) for each in files))
        if not files:
            raise self._missing()
        return files[0]

    def _spelling(self, file: Path) -> str:
        inside = self._named_in and file.is_relative_to(self._folder)
        return file.relative_to(self._folder).as_posix() if inside else str(file)

    def _missing(self) -> RuleError:
        name, path = self._name, self._path
        try:
            mode = path.stat().st_mode
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            return NoSuchFile(f"can't open '{name[:80]}': {error.strerror}")
        else:
            if stat.S_ISDIR(mode):
                return IsAFolder(f"'{name}' is a folder, and a file is needed here")
            if not _is_same(path, self._named_in):
                return NoSuchFile(f"'{name}' is not an ordinary file")
        if self.bare and not path.suffix and self._ids:
            own = (stem_of(each.name) for kind in self._kinds if kind in FOLDERS for each in _own_files(kind))
            return UnknownName(self._ids.what, name, [*self._ids, *own])
        neighbours = [each.name for each in contents(path.parent) if each.name != path.name]
        nearest = difflib.get_close_matches(path.name, neighbours, n=1, cutoff=0.75)
        hint = f"; did you mean '{nearest[0]}'?" if nearest else ""
        return NoSuchFile(f"there is no file '{path}'{hint}")


def _known_id(name: str, ids: Catalogue[object]) -> str:
    return Catalogue(ids.what, {id: id for id in ids})[name]


def _own_files(kind: str) -> list[Path]:
    return toml_files(FOLDERS[kind])


def _best(found: dict[Path, int]) -> list[Path]:
    """Return the closest matches, with a file that goes by two paths counted once."""
    closest = (path for path, strictness in found.items() if strictness == min(found.values()))
    return list({os.path.realpath(path): path for path in closest}.values())


def _is_same(path: Path, other: Path | None) -> bool:
    try:
        return other is not None and path.samefile(other)
    except OSError:
        return False


def _existing_spellings(path: Path) -> list[Path]:
    if os.path.lexists(path):
        return [path]
    if path == path.parent:
        return []
    name, found = caseless(path.name), []
    for folder in _existing_spellings(path.parent):
        exact = os.path.lexists(folder / path.name)
        found += [folder / path.name] if exact else [x for x in contents(folder) if caseless(x.name) == name]
    return found
