"""An article is one page of the rules reference."""

from msgspec import Struct

from game.text.templates import plain

Facts = tuple[tuple[str, str], ...]


class Article(Struct, frozen=True):
    title: str
    """No other article of its section has it."""
    section: str
    paragraphs: tuple[str, ...]
    facts: Facts = ()
    """Each is a label and its value."""
    source: str = ""


def facts(*rows: tuple[str, object]) -> Facts:
    """Return the rows that have a value, as text."""
    return tuple((label, plain(value)) for label, value in rows if value)


def cited(sections: str, house: bool) -> str:
    """Return an article's source line."""
    return f"SRD {sections}" + (", with house values" if house else "")
