"""This module loads Aetherfall's units, and checks what its scenarios hold."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.engine.scenario import Force, Setup
from game.engine.unit_loader import UnitLoader, UnitReport, check_unit
from game.files.converting import read_as
from game.files.find_by_name import find
from game.files.miniature_names import miniatures
from game.files.reading import BadInput, Faults, as_bad_input
from game.grid.terrain import Terrain
from rules.aetherfall.book import Book, open_book
from rules.aetherfall.muster import build_figure, creation_violations, skill_points
from rules.aetherfall.tables import Profile
from rules.house_rules import HouseRules
from rules.names import known_spelling
from rules.rulebook import UnitDefinition


def load_profile(book: Book, name: str) -> Profile:
    """Return a ready-made unit or a unit file.

    Raises BadInput, or UnknownName for an id that doesn't ship.
    """
    path = find(name, ["unit"], book.units)
    if isinstance(path, str):
        return book.units[path]
    with Faults() as faults:
        profile = read_as(path, Profile, "unit", faults)
        check_unit(path, profile, partial(build_figure, book), ("device",), faults)
        with as_bad_input(path, "miniature"):
            miniature = profile.miniature and known_spelling("miniature", profile.miniature, miniatures())
    return replace(profile, miniature=miniature)


class AetherfallUnitLoader(UnitLoader):
    UNIT_TYPE = Profile
    UNSUPPORTED_KEYS = (
        "hazards",
        "lessons",
        "lures",
        "crew",
        "size",
        "hidden",
        "dormant",
        "burrowed",
        "dying",
    )
    book: Book

    def __init__(self, rules: HouseRules) -> None:
        self.book = open_book(house_rules=rules)

    def load(self, name: str) -> Profile:
        return load_profile(self.book, name)

    def appraise(self, name: str) -> UnitReport:
        profile = self.load(name)
        points = skill_points(self.book, build_figure(self.book, profile))
        spent: dict[str, object] = {
            "xp": None,
            "skill_points": {kind: used for kind, (used, _) in points.items()},
        }
        return UnitReport(
            profile, "", {} if profile.device else spent, creation_violations(self.book, profile)
        )

    @staticmethod
    def listings_in(setup: Setup) -> dict[str, UnitDefinition]:
        return setup.profiles

    def check_force(self, path: Path, place: str, force: Force, setup: Setup, terrain: Terrain) -> None:
        if force.casualty and setup.profiles[force.unit].device:
            raise BadInput(path, f"{place}.casualty", "a casualty is a person")

    def item_names(self, listings: Iterable[Profile]) -> list[str]:
        return [item for profile in listings for item in profile.items]

    def item(self, name: str, setup: Setup) -> str:
        return known_spelling("item", name, self.item_names(setup.profiles.values()))
