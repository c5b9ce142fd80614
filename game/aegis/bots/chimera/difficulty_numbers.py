"""These numbers say how hard each form presses on Easy, Normal and Hard. None is the rulebook's."""

from game.engine.match_config import Difficulty


def by_difficulty(easy: int, normal: int, hard: int) -> dict[Difficulty, int]:
    return {Difficulty.EASY: easy, Difficulty.NORMAL: normal, Difficulty.HARD: hard}


HUNTER_BITES = by_difficulty(1, 2, 3)
HUNTER_CHARGE_AP = by_difficulty(2, 2, 4)
"""A Pack Hunter moves on at most this many AP in a turn in which it bites."""
STALKER_STRIKES = by_difficulty(1, 1, 2)
STALKER_LIES_LOW = by_difficulty(2, 1, 0)
"""A Stalker lets this many rounds pass between one ambush and the next."""
BURROWER_ATTACKS = by_difficulty(1, 2, 3)
"""A Burrower attacks this often in a turn, counting its Surge."""
BURROWER_CLOSING_AP = by_difficulty(1, 1, 2)
CORRODER_ATTACKS = by_difficulty(1, 1, 2)
CORRODER_PAUSE = by_difficulty(1, 0, 0)
"""A Corroder lets this many rounds pass between sprays."""
WARDEN_STRIKES = by_difficulty(1, 1, 2)
WARDEN_CHARGE_AP = by_difficulty(1, 3, 3)
HARVESTER_LASHES = by_difficulty(1, 1, 2)
BEHEMOTH_TURNS_ASIDE_WITHIN = by_difficulty(35, 20, 12)
"""Within this many metres of whatever last hurt it, a Behemoth leaves its objective."""
