"""Finding a file by a shipped id or by its path."""

import difflib
from collections.abc import Container
from importlib.resources import files
from pathlib import Path

from rules.names import Catalogue, RuleError


class NoSuchFile(RuleError):
    """Like an unknown id, the fault lies with whoever gave the name."""


def shipped_maps() -> Catalogue[Path]:
    return _folder("map", "")


def shipped_scenarios() -> Catalogue[Path]:
    return _folder("scenario", "scenarios")


def shipped_campaigns() -> Catalogue[Path]:
    return _folder("campaign", "campaigns")


def _folder(what: str, folder: str) -> Catalogue[Path]:
    paths = sorted(Path(str(files("maps")), folder).glob("*.toml"))
    return Catalogue(what, {path.stem: path for path in paths})


def as_path(name: str, ids: Container[str], beside: Path = Path()) -> Path | None:
    """The file that a name means, or None if it is to be taken as an id. Raises NoSuchFile."""
    if "\0" in name or not name.strip():
        raise NoSuchFile(f"'{name}' is not a file's name")
    path = beside / name
    try:
        if path.is_file():
            return path
        if Path(name).suffix or len(Path(name).parts) > 1:
            return path if path.exists() else _in_another_case(path)
        if name in ids:
            return None
        return next((each for each in (beside / f"{name}.toml", path) if each.exists()), None)
    except OSError as error:
        raise NoSuchFile(f"can't open '{name[:80]}': {error.strerror}") from None


def file_named(name: str) -> Path:
    """For a kind of file of which none ships. Raises NoSuchFile."""
    return as_path(name, ()) or _in_another_case(Path(name))


def _in_another_case(path: Path) -> Path:
    """A scenario written on Windows or macOS may name its files in any case."""
    neighbours = sorted(each.name for each in path.parent.glob("*"))
    alike = [each for each in neighbours if each.casefold() == path.name.casefold()]
    if len(alike) == 1:
        return path.with_name(alike[0])
    nearest = alike or difflib.get_close_matches(path.name, neighbours, n=1, cutoff=0.75)
    hint = f"; did you mean '{nearest[0]}'?" if nearest else ""
    raise NoSuchFile(f"there is no file '{path}'{hint}")
