"""Finding a file by a shipped id or by its path."""

from importlib.resources import files
from pathlib import Path

from game.files.reading import BadInput, blame
from rules.names import Catalogue


def shipped_maps() -> Catalogue[Path]:
    return _folder("map", "")


def shipped_scenarios() -> Catalogue[Path]:
    return _folder("scenario", "scenarios")


def _folder(what: str, folder: str) -> Catalogue[Path]:
    paths = sorted(Path(str(files("maps")), folder).glob("*.toml"))
    return Catalogue(what, {path.stem: path for path in paths})


def as_path(name: str, beside: Path = Path()) -> Path | None:
    """The file that a name means, or None if it is to be taken as an id."""
    path = beside / name
    if "\0" in name:
        raise BadInput(name, "", "this is not a file's name")
    with blame(name):
        return path if path.suffix or len(Path(name).parts) > 1 or path.is_file() else None
