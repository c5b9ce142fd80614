"""The rules reference: its articles, and a search of them. It draws nothing."""

from game.ui.reference.article import Article
from game.ui.reference.contents import articles
from game.ui.reference.index import search

__all__ = ["Article", "articles", "search"]
