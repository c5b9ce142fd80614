"""A caption explains a roll to someone who is walking past."""

from collections.abc import Callable

from game.aegis.events import Threw
from game.engine.card_and_action_types import percent
from game.engine.events import Attacked
from game.text.log import Caption, signed
from game.ui.aegis.log_lines import struck_place
from rules.aegis.actions.checks import Check

OPENING = Caption(
    "Every die on the table", "Each attack is two ten-sided dice plus skill, against a target number."
)


def caption(roll: Attacked | Threw, name: Callable[[int], str]) -> Caption:
    if isinstance(roll, Threw):
        verb = "launches" if roll.launched else "throws"
        result = "It lands where it was aimed." if roll.hit else "It scatters."
        arithmetic = _arithmetic(roll.roll.dice, roll.roll.bonus, roll.roll.tn, roll.check)
        return Caption(f"{name(roll.unit)} {verb}: {percent(roll.chance)} to land", f"{arithmetic} {result}")
    assert isinstance(roll.check, Check)
    if roll.critical:
        result = "Two tens always hit, for full damage." if roll.hit else "Two ones always miss."
    elif roll.location and roll.location_die:
        die = "lower die" if roll.location_die == min(roll.dice) else "location die"
        result = f"A hit, and the {die}, {roll.location_die}, picks the {struck_place(roll).lower()}."
    else:
        result = "A hit." if roll.hit else "A miss."
    headline = f"{name(roll.unit)} attacks {name(roll.target)}: {percent(roll.chance)} to hit"
    return Caption(headline, f"{_arithmetic(roll.dice, roll.bonus, roll.tn, roll.check)} {result}")


def _arithmetic(dice: tuple[int, ...], bonus: int, tn: int, check: Check) -> str:
    largest = max(check.modifiers[1:], key=lambda each: abs(each.value), default=None)
    why = f", counting {signed(largest.value)} for {largest.label}" if largest and largest.value else ""
    total = sum(dice) + bonus
    return f"It needs {tn}{why}. The dice show {dice[0]} and {dice[1]}, and {signed(bonus)} makes {total}."
