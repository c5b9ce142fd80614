"""From a TOML file to a typed value, or to a message that names the file, the place and the cause."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import inspect

from rules.names import RuleError, key, match

T = TypeVar("T")

MAX_BYTES = 64 * 2**20
MAX_NAME = 80
FORMAT = 1
TELLTALE_KEYS = {
    "map": {"terrain", "elevation", "legend", "props"},
    "scenario": {"sides", "map"},
    "campaign": {"stops", "missions", "company"},
    "playlist": {"scenarios", "idle", "chord"},
    "unit": {"attributes", "skills", "talents", "gear", "form", "stats"},
}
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

SLIPS = {
    r"[=,\[{]\s*[“”‘’„]": "use straight quotes, not curly ones",
    r'"[^"]*\\[^"]*"': "write / in a path, in place of a backslash",
    r"^\s*\[*[\w.-]+ +\w[\w .-]*[\]=]|[{,]\s*\w+[: ]+\w[\w ]*=": "put a name that has spaces in quotes",
    r"^\s*[\w-]+\s*:": "write = after a key, in place of a colon",
    r"[=\[,]\s*(?!true|false)[A-Za-z][\w -]*\s*($|[,\]}])": "put text in quotes",
    r"\{[^}]*$": "a table in { } goes on one line",
}
"""What a line that isn't TOML often looks like, and the cure."""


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


def read_bytes(path: Path) -> bytes:
    """Read a whole file. Raises BadInput if it can't be read or is too large."""
    with blame(path), path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise BadInput(path, "", f"the file is larger than the limit of {MAX_BYTES >> 20} MB")
    return data


def read_text(path: Path) -> str:
    data = read_bytes(path)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(path, f"line {line}", "this is not UTF-8 text; save the file as UTF-8") from None
    if not text.strip():
        raise BadInput(path, "", "the file is empty")
    return text


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise BadInput(path, "", f"not valid TOML: {error}{_quote(text, str(error))}") from None
    except RecursionError:
        raise BadInput(path, "", "not valid TOML: lists or tables are nested too deeply") from None


def read_json(path: Path) -> dict[str, Any]:
    try:
        return msgspec.json.decode(read_text(path), type=dict[str, Any])
    except msgspec.ValidationError:
        raise BadInput(path, "", "this JSON is not one object, in { }") from None
    except (msgspec.DecodeError, RecursionError) as error:
        fault = "cut short" if "truncated" in str(error) else f"not valid JSON: {error}"
        raise BadInput(path, "", f"the file is {fault}") from None


def _quote(text: str, complaint: str) -> str:
    """The start of the line complained of, where a curly quote or a no-break space can be seen."""
    if at := re.search(r"at line (\d+)", complaint):
        number = int(at[1])
        line = text.split("\n", number)[number - 1].rstrip("\r")[:400]
        cure = next((cure for slip, cure in SLIPS.items() if re.search(slip, line)), "")
        return f": {line[:60]}" + f" ({cure})" * bool(cure)
    return ""


def check_format(path: Path, number: object) -> None:
    if number == str(FORMAT):
        raise BadInput(path, "format", f"expected a number, got text: write {FORMAT} without quotes")
    if number != FORMAT:
        newer = "; a newer version wrote it" * (isinstance(number, int) and number > FORMAT)
        raise BadInput(
            path, "format", f"this version of the game reads format {FORMAT}, not {number!r}{newer}"
        )


def read_as(path: Path, kind: type[T], what: str) -> T:
    """A TOML file as a `kind`, whatever the case or hyphens of its keys and choices."""
    data = read_toml(path)
    top = {key(typed): value for typed, value in data.items()}
    check_format(path, top.get("format", 1))
    if not top.keys() & TELLTALE_KEYS.get(what, set()):
        for other, keys in TELLTALE_KEYS.items():
            if found := sorted(top.keys() & keys):
                raise BadInput(path, found[0], f"this key belongs in a {other}, and a {what} is needed here")
    if isinstance(name := top.get("name"), str) and not (name.strip() and len(name) <= MAX_NAME):
        raise BadInput(path, "name", f"a name has 1 to {MAX_NAME} characters")
    return convert(path, respell(path, "", data, kind), kind)


def respell(path: Path, place: str, data: dict[str, Any], kind: type[Any]) -> dict[str, Any]:
    """With its keys and choices spelt as a `kind` has them. Raises BadInput."""
    return dict(_respell(path, place, data, inspect.type_info(kind)))


def convert(path: Path, data: dict[str, Any], kind: type[T], within: str = "") -> T:
    """Raises BadInput."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$")
        cause = re.sub(r"`(\w+) \| (\w+)`", lambda m: f"`{m[1]}`" + (m[2] != "null") * f" or `{m[2]}`", cause)
        for jargon, plain in PLAIN_TYPES.items():
            cause = cause.replace(jargon, plain)
        if "[...]" in place:
            place = _name_the_entry(data, kind, place)
        raise BadInput(path, (within + place).strip(".`"), cause.replace("`", "'")) from None


def _name_the_entry(data: Any, kind: Any, place: str) -> str:
    """msgspec writes `[...]` for any entry of a table. This finds which one it was."""
    for step in re.findall(r"\[\.\.\.\]|[\w-]+", place[: place.rindex("[...]") + len("[...]")]):
        kind = _container(kind)
        if step == "[...]":
            kind = get_args(kind)[1]
            name = next(name for name, entry in data.items() if not _fits(entry, kind))
            place, data = place.replace("[...]", f".{name}", 1), data[name]
        elif isinstance(data, list):
            kind, data = get_args(kind)[0 if ... in get_args(kind) else int(step)], data[int(step)]
        else:
            kind = next(each.type for each in msgspec.structs.fields(kind) if each.encode_name == step)
            data = data[step]
    return place


def _container(kind: Any) -> Any:
    """The table, list or struct itself, without its limits or its `| None`."""
    if get_origin(kind) in (Annotated, Union, UnionType):
        return _container(get_args(kind)[0])
    return kind


def _fits(data: object, kind: type[Any]) -> bool:
    try:
        msgspec.convert(data, kind)
    except msgspec.ValidationError:
        return False
    return True


def _respell(path: Path, place: str, value: Any, info: inspect.Type) -> Any:
    match info, value:
        case inspect.UnionType(), _:
            for option in info.types:
                value = _respell(path, place, value, option)
        case inspect.StructType(), dict():
            return _respell_table(path, place, value, {f.encode_name: f.type for f in info.fields})
        case inspect.DictType(key_type=inspect.EnumType(cls=keys)), dict():
            return _respell_table(path, place, value, {each.value: info.value_type for each in keys})
        case inspect.DictType(), dict():
            return {k: _respell(path, f"{place}.{k}", item, info.value_type) for k, item in value.items()}
        case inspect.VarTupleType(), list():
            return [_respell(path, f"{place}[{i}]", item, info.item_type) for i, item in enumerate(value)]
        case inspect.TupleType(), list() if len(value) == len(info.item_types):
            pairs = enumerate(zip(value, info.item_types, strict=True))
            return [_respell(path, f"{place}[{i}]", item, each) for i, (item, each) in pairs]
        case inspect.EnumType(), str():
            with blame(path, place):
                return match("value", value, [member.value for member in info.cls])
    return value


def _respell_table(path: Path, place: str, table: dict[str, Any], types: dict[str, inspect.Type]) -> Any:
    respelt = {}
    for typed, item in table.items():
        with blame(path, place):
            name = match("key", typed, types)
        if name in respelt:
            raise BadInput(path, place, f"'{name}' is given twice")
        respelt[name] = _respell(path, f"{place}.{name}".lstrip("."), item, types[name])
    return respelt
