"""Aetherfall's units, and what its scenarios may hold."""

from pathlib import Path

from msgspec.structs import replace

from game.battle.scenario import Force, Setup
from game.files.miniatures import miniatures
from game.files.reading import BadInput, blame, read_as
from game.files.shipped import as_path
from game.files.storage import CHARACTERS
from game.files.units import Appraisal, Librarian
from game.grid.terrain import Terrain
from rules.aetherfall.book import OPTIONS, Book, open_book
from rules.aetherfall.muster import breaches, muster, skill_points
from rules.aetherfall.tables import Profile
from rules.names import match
from rules.overlay import Overlay


def load_profile(book: Book, name: str, beside: Path = Path()) -> Profile:
    """A ready-made unit or a unit file. Raises BadInput, or UnknownName for an id that doesn't ship."""
    path = as_path(name, book.units, beside, [CHARACTERS])
    if path is None:
        return book.units[name]
    profile = read_as(path, Profile, "unit")
    with blame(path):
        muster(book, profile)
    with blame(path, "miniature"):
        return replace(
            profile, miniature=profile.miniature and match("miniature", profile.miniature, miniatures())
        )


class AetherLibrarian(Librarian):
    TITLE = "Aetherfall"
    OPTIONS = OPTIONS
    FOREIGN = ("hazards", "lessons", "lures", "crew", "size", "hidden", "dormant", "burrowed")
    book: Book

    def __init__(self, rules: Overlay) -> None:
        self.book = open_book(overlay=rules)

    def load(self, name: str, beside: Path = Path()) -> Profile:
        return load_profile(self.book, name, beside)

    def appraise(self, name: str) -> Appraisal:
        profile = self.load(name)
        points = skill_points(self.book, muster(self.book, profile))
        spent: dict[str, object] = {
            "xp": None,
            "skill_points": {kind: used for kind, (used, _) in points.items()},
        }
        return Appraisal(profile, "", {} if profile.device else spent, breaches(self.book, profile))

    def check_force(self, path: Path, place: str, force: Force, terrain: Terrain) -> None:
        if force.casualty and self.load(force.unit, path.parent).device:
            raise BadInput(path, f"{place}.casualty", "a casualty is a person")

    def item(self, name: str, setup: Setup) -> str:
        return match("item", name, [item for profile in setup.profiles.values() for item in profile.items])
