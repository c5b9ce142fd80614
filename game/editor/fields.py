"""This module describes each key of the formats, from its type and from the words in assets/editor.toml."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct, inspect

from game.editor.document import MAP, SCENARIO, Address, Document
from game.files.reading import MAX_NAME
from rules.looks import Looks

MAX_NUMBER = 2**31 - 1
MAX_ENTRIES = 200
NAMES_OF_THINGS = ("after", "target", "item", "source", "personality")


class Kind(Enum):
    TEXT = auto()
    NAME_OF = auto()
    """It names something else, which is picked from a list."""
    UNIT = auto()
    NUMBER = auto()
    PAIR = auto()
    FLAG = auto()
    CHOICE = auto()
    CELL = auto()
    AREA = auto()
    TABLE = auto()
    LOOKS = auto()
    OPTIONS = auto()


class Field(NamedTuple):
    name: str
    label: str
    meaning: str
    kind: Kind
    type: Any = None
    """This is a table's struct, a choice's enum, or a number's `int` or `float`."""
    low: float = 0
    high: float = MAX_NUMBER
    """These two limit a number, or the length of a text."""
    default: Any = None
    optional: bool = False
    """It may be None."""
    entries: range | None = None
    """It is a list, whose length is in this range."""

    @property
    def is_prose(self) -> bool:
        return self.kind is Kind.TEXT and self.name in ("summary", "briefing", "dilemma", "text", "warning")


def fields_of(table: Struct) -> dict[str, Field]:
    """Return the keys that have a row in the editor, in the order of their rows."""
    return _fields_of(table.__class__)


@cache
def _fields_of(table: Any) -> dict[str, Field]:
    info = inspect.type_info(table)
    assert isinstance(info, inspect.StructType)
    typed, found = {each.name: each for each in info.fields}, {}
    for name, (label, meaning) in _words()[table.__name__].items():
        each = typed[name]
        default = each.default_factory() if callable(each.default_factory) else each.default
        field = Field(name, label, meaning, Kind.TEXT, default=None if each.required else default)
        found[name] = _described(field, each.type)
    return found


def field_at(document: Document, address: Address) -> Field:
    """Return the key that holds a part, or the list that the part is in."""
    *owner, name = address[:-1] if isinstance(address[-1], int) else address
    return fields_of(document.at(tuple(owner)))[str(name)]


def tables(document: Document) -> Iterator[tuple[Address, Struct]]:
    """Yield every table of a document, each before those that are in it."""
    for root in (MAP, SCENARIO):
        yield from _tables_from(root, document.at(root))


def entries_of(address: Address, table: Struct, field: Field) -> list[tuple[Address, Any]]:
    """Return what a key holds, each with its address: a list's entries, or else one value or none."""
    value, address = getattr(table, field.name), (*address, field.name)
    if field.entries is not None:
        return [((*address, index), each) for index, each in enumerate(value)]
    return [] if value is None else [(address, value)]


def _tables_from(address: Address, table: Struct | None) -> Iterator[tuple[Address, Struct]]:
    if table is not None:
        yield address, table
        for field in (each for each in fields_of(table).values() if each.kind is Kind.TABLE):
            for entry in entries_of(address, table, field):
                yield from _tables_from(*entry)


@cache
def _words() -> dict[str, dict[str, tuple[str, str]]]:
    text = (files("assets") / "editor.toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[str, dict[str, tuple[str, str]]])


def _described(field: Field, info: inspect.Type) -> Field:
    match info:
        case inspect.UnionType(types=(main, _)):
            return _described(field._replace(optional=True), main)
        case inspect.VarTupleType():
            entries = range(info.min_length or 0, (info.max_length or MAX_ENTRIES) + 1)
            return _described(field._replace(entries=entries), info.item_type)
        case inspect.StructType():
            return field._replace(kind=Kind.LOOKS if info.cls is Looks else Kind.TABLE, type=info.cls)
        case inspect.NamedTupleType():
            return field._replace(kind=Kind.AREA)
        case inspect.TupleType(item_types=(inspect.IntType(ge=None), _)):
            return field._replace(kind=Kind.CELL)
        case inspect.TupleType():
            return _described(field, info.item_types[0])._replace(kind=Kind.PAIR)
        case inspect.IntType() | inspect.FloatType():
            number = int if isinstance(info, inspect.IntType) else float
            return field._replace(kind=Kind.NUMBER, type=number, low=info.ge or 0, high=info.le or MAX_NUMBER)
        case inspect.BoolType():
            return field._replace(kind=Kind.FLAG)
        case inspect.EnumType():
            return field._replace(kind=Kind.CHOICE, type=info.cls)
        case inspect.DictType():
            return field._replace(kind=Kind.OPTIONS)
    assert isinstance(info, inspect.StrType)
    if field.name == "unit":
        return field._replace(kind=Kind.NAME_OF if field.optional else Kind.UNIT)
    if field.name in NAMES_OF_THINGS:
        return field._replace(kind=Kind.NAME_OF)
    return field._replace(low=field.default is None and not field.optional, high=info.max_length or MAX_NAME)
