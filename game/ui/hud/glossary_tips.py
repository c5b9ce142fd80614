"""The HUD's tooltips come from the glossary through this module alone."""

from game.text.glossary import explain
from game.ui.toolkit.buttons import Tooltip
from game.ui.toolkit.layout import Widget
from rules.rulebook import Rulebook


def term_tip(book: Rulebook, term: str) -> tuple[str, str]:
    """Return the heading and the text of a term's tooltip, with the book's own numbers."""
    return explain(term, book)


def meaning(book: Rulebook, term: str) -> str:
    return term_tip(book, term)[1]


def explained(book: Rulebook, term: str, child: Widget, *, grow: float = 0) -> Widget:
    """Give a widget the tooltip of a term."""
    return Tooltip(child, term_tip(book, term), f"term:{term}", grow=grow)
