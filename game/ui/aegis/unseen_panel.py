"""This panel says what can be done about enemies that are near but out of sight, and so have no forecast."""

from game.match.unseen_enemies import Lurkers
from game.render.theme import HIGHLIGHT
from game.ui.hud.countermeasures_panel import advice_panel
from game.ui.toolkit.layout import Widget
from game.ui.toolkit.style import NOTE
from game.ui.toolkit.text import Paragraph

ADVICE = "Move to see them, and their plans will show. Or keep together, behind Suppress or Overwatch."


def unseen_panel(nearest: str, lurkers: Lurkers) -> Widget:
    advice = Paragraph(ADVICE, NOTE, HIGHLIGHT, max_lines=2)
    return advice_panel(
        f"{nearest} is nearest to {lurkers.number} unseen", f"{lurkers.metres:.0f} m", [advice]
    )
