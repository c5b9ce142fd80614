"""This module lists the maps, scenarios and campaigns that come with the game."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from game.files.find_by_name import is_another_kind
from rules.names import Catalogue


def shipped_maps() -> Catalogue[Path]:
    return _folder("map", "")


def shipped_scenarios() -> Catalogue[Path]:
    return _folder("scenario", "scenarios")


def shipped_campaigns() -> Catalogue[Path]:
    return _folder("campaign", "campaigns")


def shipped_missions() -> list[Path]:
    """Return the scenarios that belong to the campaigns that ship."""
    paths = Path(str(files("maps")), "campaigns").glob("*/*.toml")
    return sorted(each for each in paths if not is_another_kind(each, ["scenario"]))


def is_shipped(path: Path) -> bool:
    return path.resolve().is_relative_to(Path(str(files("maps"))).resolve())


@cache
def _folder(what: str, folder: str) -> Catalogue[Path]:
    paths = sorted(Path(str(files("maps")), folder).glob("*.toml"))
    return Catalogue(what, {path.stem: path for path in paths})
