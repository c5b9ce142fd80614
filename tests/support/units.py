"""Combatants for tests."""

from contextlib import contextmanager

import pytest
from msgspec.structs import replace

from rules.aegis.actions.initiative_and_ap import start_turn
from rules.aegis.book import open_book
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.options import Options
from rules.aegis.schema.sheet import Sheet
from rules.aegis.terms import Attribute
from rules.names import RuleError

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
    return start_turn(book, build_combatant(book, sheet(*gear, **details)))


def depleted(who, *locations, gone=False):
    """With the first pool of each location empty, or both pools."""
    for location in locations:
        part = who.body[location]
        part = replace(part, first=0, second=0 if gone else part.second)
        who = replace(who, body=who.body.with_part(location, part))
    return who


@contextmanager
def refused(reason):
    with pytest.raises(RuleError, match=reason):
        yield
