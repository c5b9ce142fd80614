"""This module says how a side's bonus goals stand, and what grade they give."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from game.engine.components import BonusState, BonusTally
from game.engine.plurals import counted
from game.engine.scenario import Bonus, BonusKind, Side


class Grade(StrEnum):
    BRONZE = "bronze"
    SILVER = "silver"
    GOLD = "gold"

    @property
    def label(self) -> str:
        return self.value.capitalize()


def rank(grade: Grade | None) -> int:
    """Return a sort key, by which no grade comes below Bronze."""
    return list(Grade).index(grade) + 1 if grade else 0


class BonusProgress(Struct, frozen=True):
    side: str
    bonus: Bonus
    have: int = 0
    """For a bonus that sets a limit, this is how much of that has been used."""
    state: BonusState = BonusState.OPEN

    @property
    def kind(self) -> BonusKind:
        return self.bonus.kind

    @property
    def need(self) -> int:
        return self.bonus.number

    @property
    def met(self) -> bool:
        return self.state is BonusState.MET

    @property
    def on_course(self) -> bool:
        """Say whether it would be earned if the side won now."""
        return self.state is not BonusState.FAILED and is_satisfied(self.bonus, self.have)

    @property
    def title(self) -> str:
        return bonus_title(self.bonus)


def is_satisfied(bonus: Bonus, have: int) -> bool:
    return have <= bonus.number if bonus.is_limit else have >= bonus.number


def bonus_progress(side: Side, tally: BonusTally | None = None) -> tuple[BonusProgress, ...]:
    """Return a side's bonuses. With no tally, they are as they stand before the battle."""
    if tally is None:
        return tuple(BonusProgress(side.id, bonus) for bonus in side.bonuses)
    rows = zip(side.bonuses, tally.scores, strict=True)
    return tuple(BonusProgress(side.id, bonus, score.have, score.state) for bonus, score in rows)


def grade_for(rows: Sequence[BonusProgress]) -> Grade | None:
    """Return the grade of a win with one side's bonuses as they stand. With no bonuses there is none."""
    if not rows:
        return None
    earned = [row.on_course for row in rows]
    return Grade.GOLD if all(earned) else Grade.SILVER if any(earned) else Grade.BRONZE


def bonus_title(bonus: Bonus) -> str:
    if bonus.label:
        return bonus.label
    number, named = bonus.number, bonus.target or bonus.item
    some = named if number == 1 else f"{number} × {named}"
    match bonus.kind:
        case BonusKind.QUICK:
            return f"Win by the end of round {number}"
        case BonusKind.UNHARMED if not number:
            return f"Keep {named or 'everyone'} standing"
        case BonusKind.UNHARMED:
            return f"Lose no more than {f'{number} × {named}' if named else counted(number, 'unit')}"
        case BonusKind.ELIMINATE:
            return f"Drop {some if named else counted(number, 'enemy', 'enemies')}"
        case BonusKind.RETRIEVE:
            return f"Come away with {some}"
        case BonusKind.EXTRACT:
            return f"Bring {some if named else counted(number, 'unit')} to the exit"
        case BonusKind.DESTROY_LURES:
            return f"Destroy {counted(number, 'lure')}"
