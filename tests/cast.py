"""Combatants for tests."""

from rules.aegis.book import open_book
from rules.aegis.muster import muster
from rules.aegis.options import Options
from rules.aegis.tables import Sheet
from rules.aegis.terms import Attribute
from rules.aegis.turns import start_turn

BOOK = open_book()


def book_with(*choices):
    return open_book(Options.of(dict(choice.split("=") for choice in choices)))


def sheet(*gear, skills=None, talents=(), packed=(), form=None, **attributes):
    attributes = {Attribute(name): value for name, value in attributes.items()}
    return Sheet(
        "Test",
        form=form,
        attributes=attributes,
        skills=skills or {},
        talents=talents,
        gear=gear,
        packed=packed,
    )


def person(*gear, book=BOOK, **details):
    """At the start of a turn."""
    return start_turn(book, muster(book, sheet(*gear, **details)))
