"""Finding a file by a shipped id, by its path, or by its name among the player's own."""

import difflib
from collections.abc import Container, Iterable
from functools import cache
from importlib.resources import files
from pathlib import Path

from game.files.storage import typed_files
from rules.names import Catalogue, RuleError, key


class NoSuchFile(RuleError):
    """Like an unknown id, the fault lies with whoever gave the name."""


class IsAFolder(NoSuchFile):
    pass


def shipped_maps() -> Catalogue[Path]:
    return _folder("map", "")


def shipped_scenarios() -> Catalogue[Path]:
    return _folder("scenario", "scenarios")


def shipped_campaigns() -> Catalogue[Path]:
    return _folder("campaign", "campaigns")


@cache
def _folder(what: str, folder: str) -> Catalogue[Path]:
    paths = sorted(Path(str(files("maps")), folder).glob("*.toml"))
    return Catalogue(what, {path.stem: path for path in paths})


def as_path(
    name: str, ids: Container[str], beside: Path = Path(), own: Iterable[str] = (), but: Path | None = None
) -> Path | None:
    """The file that a name means, or None if it is to be taken as an id. Raises NoSuchFile.

    The player's folders in `own` are looked in last. `but` is the file that gives the name.
    """
    if "\0" in name or not name.strip():
        raise NoSuchFile(f"'{name}' is not a file's name")
    path, bare = beside / name, Path(name).name == name
    try:
        if path.is_file() and path != but:
            return path
        if bare and not path.suffix and name in ids:
            return None
        near = [each for each in (beside / f"{name}.toml", path) if each.exists() and each != but]
        if near and not near[0].is_dir():
            return near[0]
        theirs = _among(own, name) if bare else None
        if near and not theirs:
            raise IsAFolder(f"'{name}' is a folder, and a file is needed here")
        if bare and (not path.suffix or (theirs and path == but)):
            return theirs
        return _in_another_case(path, theirs)
    except OSError as error:
        raise NoSuchFile(f"can't open '{name[:80]}': {error.strerror}") from None


def _among(folders: Iterable[str], name: str) -> Path | None:
    def stem(name: str) -> str:
        return key(name.lower().removesuffix(".txt").removesuffix(".toml"))

    return next(
        (each for folder in folders for each in typed_files(folder) if stem(each.name) == stem(name)), None
    )


def file_named(name: str) -> Path:
    """For a kind of file of which none ships. Raises NoSuchFile."""
    return as_path(name, ()) or _in_another_case(Path(name))


def _in_another_case(path: Path, otherwise: Path | None = None) -> Path:
    """A scenario written on Windows or macOS may name its files in any case."""
    neighbours = sorted(each.name for each in path.parent.glob("*"))
    alike = [each for each in neighbours if each.casefold() == path.name.casefold()]
    if len(alike) == 1:
        return path.with_name(alike[0])
    if otherwise:
        return otherwise
    nearest = alike or difflib.get_close_matches(path.name, neighbours, n=1, cutoff=0.75)
    hint = f"; did you mean '{nearest[0]}'?" if nearest else ""
    raise NoSuchFile(f"there is no file '{path}'{hint}")
