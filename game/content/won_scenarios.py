"""This module stores the scenarios that the player has won against the bots, and the best grade for each."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from game.engine.bonus_progress import Grade, rank
from game.engine.match_config import Difficulty
from game.engine.scenario import Setup
from game.files.find_by_name import SHIPPED
from game.files.in_place_edits import read_record, update_record
from game.files.player_folder import home
from game.files.reading import FORMAT

NOUN = "list of victories"


class BestWin(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """This is the best win of one scenario at one difficulty."""

    scenario: str
    """This is the setup's `source`."""
    name: str
    difficulty: Difficulty
    grade: Grade | None = None

    def is_of(self, setup: Setup) -> bool:
        """Say whether it is a win of a scenario. Files in two folders may share a name, so both must fit."""
        return self.scenario == setup.source and (
            self.scenario.startswith(SHIPPED) or self.name == setup.scenario.name
        )


class Victories(Struct, frozen=True, forbid_unknown_fields=True):
    format: int = FORMAT
    won: tuple[str, ...] = ()
    """These are the names of scenarios whose wins have no source, difficulty or grade."""
    best: tuple[BestWin, ...] = ()

    def has_won(self, setup: Setup) -> bool:
        return setup.scenario.name in self.won or any(each.is_of(setup) for each in self.best)

    def grades(self, setup: Setup) -> dict[Difficulty, Grade]:
        """Return a scenario's best grade at each difficulty that has one, the easiest first."""
        wins = sorted((each for each in self.best if each.is_of(setup)), key=lambda each: rank(each.grade))
        found = {each.difficulty: each.grade for each in wins if each.grade}
        return {level: found[level] for level in Difficulty if level in found}

    def with_win(self, setup: Setup, difficulty: Difficulty, grade: Grade | None) -> "Victories":
        name = setup.scenario.name
        if not setup.source:
            return self if name in self.won else replace(self, won=(*self.won, name))
        win = BestWin(setup.source, name, difficulty, grade)
        same = [each for each in self.best if each.is_of(setup) and each.difficulty is difficulty]
        if any(rank(each.grade) >= rank(grade) for each in same):
            return self
        best = tuple(win if each in same else each for each in self.best)
        return replace(self, best=best if same else (*best, win))


def _path() -> Path:
    return home() / "victories.toml"


def read_victories() -> Victories:
    """Raises BadInput."""
    return read_record(_path(), Victories, NOUN)


def record_victory(setup: Setup, difficulty: Difficulty, grade: Grade | None) -> Grade | None:
    """Record a win, and return the best grade at its difficulty before it. Raises BadInput."""
    earlier: dict[Difficulty, Grade] = {}

    def with_it(old: Victories) -> Victories:
        earlier.update(old.grades(setup))
        return old.with_win(setup, difficulty, grade)

    update_record(_path(), Victories, NOUN, with_it)
    return earlier.get(difficulty)
