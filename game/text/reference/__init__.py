"""This package holds the rules reference's articles, and a search of them. It draws nothing."""

from game.text.reference.article import Article as Article
from game.text.reference.search import search as search
