"""This module lists the maps, scenarios and campaigns that come with the game."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from rules.names import Catalogue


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
