"""Panels that are not yet made of widgets draw a unit with these functions."""

from pygame import FRect

from game.ui.shared.unit_cards import Portrait, miniature_of, unit_card as card
from game.ui.toolkit.canvas import Box, Canvas
from rules.aegis.book import Book

__all__ = ["card", "miniature_of", "paint_portrait"]


def paint_portrait(canvas: Canvas, book: Book, unit: str, colour: str, box: Box) -> None:
    Portrait(miniature_of(book.units[unit]), colour).draw(canvas, FRect(box))
