"""This module turns a file's data into a typed value, whatever the case or hyphens of keys and choices."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import inspect

from game.files.reading import (
    IDENTIFYING_KEYS,
    MAX_NAME,
    BadInput,
    Faults,
    check_format,
    parse_toml,
    read_text,
)
from rules.names import Catalogue, RuleError, known_spelling, name_key, near_miss

T = TypeVar("T")

PLAIN_TYPES = {
    "`str`": "text in quotes",
    "`int`": "a whole number",
    "`float`": "a number",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
    "Expected": "expected",
}


def read_as(path: Path, kind: type[T], what: str, faults: Faults | None = None) -> T:
    """Read a TOML file as a `kind`, whatever the case or hyphens of its keys and choices.

    Raises BadInput. Given `faults`, it notes there what it can, and returns a value in which something
    stands in for each part that couldn't be read, so that the caller can look for further faults.
    """
    return parse_as(path, read_text(path), kind, what, faults)


def parse_as(path: Path, text: str, kind: type[T], what: str, faults: Faults | None = None) -> T:
    """Do as `read_as` does, with the file's text."""
    if faults is None:
        with Faults() as own:
            return parse_as(path, text, kind, what, own)
    data = parse_toml(path, text)
    top = {name_key(typed): value for typed, value in data.items()}
    check_format(path, top.get("format", 1))
    if not top.keys() & IDENTIFYING_KEYS.get(what, set()):
        for other, keys in IDENTIFYING_KEYS.items():
            if found := sorted(top.keys() & keys):
                raise BadInput(path, found[0], f"this key belongs in a {other}, and a {what} is needed here")
    converter = _Converter(path, faults)
    if isinstance(name := top.get("name"), str) and not (name.strip() and len(name) <= MAX_NAME):
        converter.refuse("name", f"a name has 1 to {MAX_NAME} characters")
    return converter.convert("", converter.respell("", data, _type_info(kind)), kind)


def respell(path: Path, place: str, data: dict[str, Any], kind: type[Any], faults: Faults) -> dict[str, Any]:
    """Return the data with its keys and choices spelt as a `kind` has them, and note those that it lacks."""
    return dict(_Converter(path, faults).respell(place, data, _type_info(kind)))


def convert(path: Path, data: dict[str, Any], kind: type[T], within: str = "") -> T:
    """Convert data to a `kind`. Raises BadInput, with every fault that is found."""
    with Faults() as faults:
        return _Converter(path, faults).convert(within, data, kind)


_type_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)


class _Converter:
    """This turns a file's data into a typed value, and notes each fault on the way."""

    def __init__(self, path: Path, faults: Faults) -> None:
        self._path, self._faults = path, faults

    def refuse(self, place: str, cause: str) -> None:
        self._faults.add(BadInput(self._path, place, cause))
        self._faults.mark_replaced(self._path, place)

    def respell(self, place: str, value: Any, info: inspect.Type) -> Any:
        match info, value:
            case inspect.UnionType(), _:
                for option in info.types:
                    value = self.respell(place, value, option)
            case inspect.StructType(), dict():
                types = {field.encode_name: field.type for field in info.fields}
                return self._respell_table(place, value, types, getattr(info.cls, "SYNONYMS", {}))
            case inspect.DictType(key_type=inspect.EnumType(cls=keys)), dict():
                return self._respell_table(place, value, {each.value: info.value_type for each in keys}, {})
            case inspect.DictType(), dict():
                return {
                    k: self.respell(_inside(place, k), item, info.value_type) for k, item in value.items()
                }
            case inspect.VarTupleType(), list():
                return [self.respell(f"{place}[{i}]", item, info.item_type) for i, item in enumerate(value)]
            case inspect.TupleType(), list() if len(value) == len(info.item_types):
                pairs = enumerate(zip(value, info.item_types, strict=True))
                return [self.respell(f"{place}[{i}]", item, each) for i, (item, each) in pairs]
            case inspect.EnumType(), str():
                choices = [member.value for member in info.cls]
                try:
                    return known_spelling("value", value, choices)
                except RuleError as error:
                    self.refuse(place, str(error))
                    return near_miss(value[:MAX_NAME], choices) or value
        return value

    def _respell_table(
        self, place: str, table: dict[str, Any], types: dict[str, inspect.Type], synonyms: dict[str, str]
    ) -> dict[str, Any]:
        """Respell a table's keys and values.

        `synonyms` has other keys for some of the lists. What is given under both is joined.
        """
        names, respelt, seen = Catalogue("key", {each: each for each in (*types, *synonyms)}), {}, set()
        for typed, item in table.items():
            try:
                name = names[typed]
            except RuleError as error:
                self._faults.add(BadInput(self._path, place, str(error)))
                # Reading it as the key that was meant spares a second fault, for that key's absence.
                name = near_miss(typed[:MAX_NAME], names.keys() - table.keys()) or ""
            if name in seen:
                self._faults.add(BadInput(self._path, place, f"'{name}' is given twice"))
            elif name:
                seen.add(name)
                field = synonyms.get(name, name)
                value = self.respell(_inside(place, name), item, types[field])
                if field not in respelt:
                    respelt[field] = value
                elif isinstance(value, list) and isinstance(respelt[field], list):
                    respelt[field] += value
                else:
                    self.refuse(_inside(place, name), f"this and '{field}' must each be a list")
        return respelt

    def convert(self, place: str, data: Any, kind: type[T]) -> T:
        try:
            return msgspec.convert(data, kind)
        except msgspec.ValidationError:
            repaired = self._repair(place, data, kind)
        try:
            return msgspec.convert(repaired, kind)
        except msgspec.ValidationError:
            raise self._faults.found[-1] from None

    def _repair(self, place: str, data: Any, kind: Any) -> Any:
        """Note each fault in the data, and return it with something standing in for each faulty part."""
        if not _validation_error(data, kind):
            return data
        container = _container(kind)
        origin, parts = get_origin(container), get_args(container)
        if isinstance(data, dict) and _is_struct(container):
            data = self._repair_struct(place, data, container)
        elif isinstance(data, dict) and origin is dict:
            data = {name: self._repair(_inside(place, name), each, parts[1]) for name, each in data.items()}
        elif isinstance(data, list) and (origin is list or ... in parts):
            data = [self._repair(f"{place}[{index}]", each, parts[0]) for index, each in enumerate(data)]
        if not (message := _validation_error(data, kind)):
            return data
        cause, _, within = message.partition(" - at `")
        self._faults.add(
            BadInput(self._path, place + "".join(re.findall(r"\[\d+\]", within)), _in_plain_words(cause))
        )
        self._faults.mark_replaced(self._path, place)
        return _placeholder(_type_info(kind))

    def _repair_struct(self, place: str, data: dict[str, Any], kind: Any) -> dict[str, Any]:
        repaired = dict(data)
        for field in msgspec.structs.fields(kind):
            name, here = field.encode_name, _inside(place, field.encode_name)
            if name in data:
                repaired[name] = self._repair(here, data[name], field.type)
                if (
                    _validation_error(data[name], field.type)
                    and not field.required
                    and self._faults.is_replaced(self._path, here)
                ):
                    del repaired[name]
            elif field.required:
                self._faults.add(BadInput(self._path, place, f"missing key '{name}'"))
                self._faults.mark_replaced(self._path, here)
                repaired[name] = _placeholder(_type_info(field.type))
        return repaired


def _inside(place: str, name: str) -> str:
    return f"{place}.{name}" if place else name


def _validation_error(data: object, kind: Any) -> str:
    try:
        msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        return str(error)
    return ""


def _in_plain_words(cause: str) -> str:
    cause = re.sub(r"`(\w+) \| (\w+)`", r"`\1` or `\2`", cause.replace(" | null", ""))
    for jargon, plain in PLAIN_TYPES.items():
        cause = cause.replace(jargon, plain)
    return cause.replace("`", "'")


def _is_struct(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, msgspec.Struct)


def _container(kind: Any) -> Any:
    """Return the table, list or struct itself, without its limits or its `| None`."""
    if get_origin(kind) not in (Annotated, Union, UnionType):
        return kind
    options = get_args(kind)
    return _container(next((each for each in options if _is_struct(each)), options[0]))


def _placeholder(info: inspect.Type) -> Any:
    """Return the simplest data of a type."""
    match info:
        case inspect.StructType() | inspect.NamedTupleType():
            required = {each.encode_name: _placeholder(each.type) for each in info.fields if each.required}
            return required if isinstance(info, inspect.StructType) else list(required.values())
        case inspect.TupleType():
            return [_placeholder(each) for each in info.item_types]
        case inspect.VarTupleType() | inspect.ListType():
            return [_placeholder(info.item_type)] * (info.min_length or 0)
        case inspect.UnionType():
            return _placeholder(info.types[0])
        case inspect.EnumType():
            return next(iter(info.cls)).value
        case inspect.IntType() | inspect.FloatType():
            return info.ge or 0
        case inspect.DictType():
            return {}
    return "?"
