"""From a TOML file to a typed value, or to a message that names the file, the place and the cause."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from rules.names import RuleError, match

T = TypeVar("T")

MAX_BYTES = 64 * 2**20
FORMAT = 1
PLAIN_TYPES = {
    "`str`": "text in quotes",
    "`int`": "a whole number",
    "`float`": "a number",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
    " | null": "",
    "Object missing required field": "missing key",
    "Expected": "expected",
}


class BadInput(Exception):
    """A file or flag that can't be used."""

    def __init__(self, source: str | Path, place: str, cause: str) -> None:
        super().__init__(str(source), place, cause)

    def __str__(self) -> str:
        return ": ".join(filter(None, self.args))


@contextmanager
def blame(source: str | Path, place: str = "") -> Iterator[None]:
    """Reports a broken rule or a failed read or write as a fault at this place."""
    try:
        yield
    except RuleError as error:
        raise BadInput(source, place, str(error)) from None
    except OSError as error:
        raise BadInput(source, place, error.strerror or str(error)) from None


def read_text(path: Path) -> str:
    with blame(path), path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise BadInput(path, "", f"the file is larger than the limit of {MAX_BYTES >> 20} MB")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(path, f"line {line}", "this is not UTF-8 text; save the file as UTF-8") from None
    if not text.strip():
        raise BadInput(path, "", "the file is empty")
    return text


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except ValueError as error:
        raise BadInput(path, "", f"not valid TOML: {error}") from None
    except RecursionError:
        raise BadInput(path, "", "not valid TOML: lists or tables are nested too deeply") from None


def check_format(path: Path, number: object) -> None:
    if number != FORMAT:
        raise BadInput(path, "format", f"this version of the game reads format {FORMAT}, not {number!r}")


def convert(path: Path, data: dict[str, Any], kind: type[T]) -> T:
    """`data` as a `kind`, whatever the case or hyphens of its keys and choices."""
    check_format(path, next((value for key, value in data.items() if key.lower() == "format"), FORMAT))
    try:
        return msgspec.convert(_respell(path, "", data, inspect.type_info(kind)), kind)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$")
        cause = re.sub(r"`(\w+) \| (\w+)`", lambda m: f"`{m[1]}`" + (m[2] != "null") * f" or `{m[2]}`", cause)
        for jargon, plain in PLAIN_TYPES.items():
            cause = cause.replace(jargon, plain)
        raise BadInput(path, place.strip(".`"), cause.replace("`", "'")) from None


def _respell(path: Path, place: str, value: Any, info: inspect.Type) -> Any:
    match info, value:
        case inspect.UnionType(), _:
            for option in info.types:
                value = _respell(path, place, value, option)
        case inspect.StructType(), dict():
            return _respell_table(path, place, value, {f.encode_name: f.type for f in info.fields})
        case inspect.DictType(key_type=inspect.EnumType(cls=keys)), dict():
            return _respell_table(path, place, value, {key.value: info.value_type for key in keys})
        case inspect.DictType(), dict():
            return {k: _respell(path, f"{place}.{k}", item, info.value_type) for k, item in value.items()}
        case inspect.VarTupleType(), list():
            return [_respell(path, f"{place}[{i}]", item, info.item_type) for i, item in enumerate(value)]
        case inspect.EnumType(), str():
            with blame(path, place):
                return match("value", value, [member.value for member in info.cls])
    return value


def _respell_table(path: Path, place: str, table: dict[str, Any], types: dict[str, inspect.Type]) -> Any:
    respelt = {}
    for typed, item in table.items():
        with blame(path, place):
            key = match("key", typed, types)
        if key in respelt:
            raise BadInput(path, place, f"'{key}' is given twice")
        respelt[key] = _respell(path, f"{place}.{key}".lstrip("."), item, types[key])
    return respelt
