"""This module explains bonus goals and grades, for the screen and for print."""

from game.engine.scenario import Bonus, BonusKind

GRADING = "A win is Bronze. With some of its bonus goals it is Silver, and with all of them Gold."


def bonus_rule(bonus: Bonus) -> str:
    """Return exactly what a bonus takes, whatever its label says."""
    number, target = bonus.number, bonus.target
    match bonus.kind:
        case BonusKind.QUICK:
            return f"Win in round {number} or sooner."
        case BonusKind.UNHARMED:
            who = f"your units named {target}" if target else "your units"
            limit = f"No more than {number}" if number else "None"
            return f"{limit} of {who} may drop. Those who start down don't count."
        case BonusKind.ELIMINATE:
            who = f"the enemies named {target}" if target else "the enemy"
            return f"At least {number} of {who} must drop before the battle ends."
        case BonusKind.RETRIEVE:
            return (
                f"Have {number} × {bonus.item} when the battle ends. "
                "Count what has been carried out, and what is held by those still standing."
            )
        case BonusKind.EXTRACT:
            who = f"your units named {target}" if target else "your units"
            return f"At least {number} of {who} must be out, or standing in the exit, when the battle ends."
        case BonusKind.DESTROY_LURES:
            return (
                f"Destroy {number} of the enemy's lures or triggers before the battle ends, "
                "by an attack or a blast."
            )
