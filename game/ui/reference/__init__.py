"""The rules reference: its articles, and a search of them. It draws nothing."""

from game.ui.reference.article import Article as Article
from game.ui.reference.contents import articles as articles
from game.ui.reference.index import search as search
