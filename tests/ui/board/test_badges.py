"""A condition's badge is chosen by its term, whatever its wording."""

from game.engine.card_and_action_types import TermText
from game.ui.board.board_renderer import _badges
from game.ui.board.label_chips import Badge

ICONS = {"Dying": "skull", "Acid": "acid", "Pinned": "pinned"}


def test_a_badge_takes_its_icon_from_the_term_and_shows_its_figure():
    conditions = [TermText("Three rounds to live", "Dying", 3), "Prone", "Pinned"]
    assert _badges(conditions, ICONS) == (Badge("skull", "3"), Badge("pinned", ""))


def test_conditions_with_one_term_share_a_badge():
    burns = [TermText("Acid on head", "Acid"), TermText("Acid on torso", "Acid")]
    assert _badges(burns, ICONS) == (Badge("acid", ""),)
