"""The skirmish set-up and the briefing offer the same levels of difficulty."""

from game.engine.match_config import Difficulty
from game.ui.toolkit.choices_and_sliders import Option

DIFFICULTIES = (
    Option(Difficulty.EASY, "Easy", "The Chimera attack once a turn. The dice are the same at every level."),
    Option(
        Difficulty.NORMAL, "Normal", "Pack Hunters and Burrowers attack twice a turn, and Wardens charge."
    ),
    Option(Difficulty.HARD, "Hard", "The Chimera charge from far off, and attack more often."),
)
