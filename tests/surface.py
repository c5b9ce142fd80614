"""All that programs and scripts may rely on, a line each. `python -m tests.surface` adds to surface.txt."""

import inspect
import re
from enum import Enum
from pathlib import Path

import msgspec
import typer

from game import api
from game.aegis.house_rules.schema import FILE_TYPES, ROW_TYPES
from game.cli import build_app
from game.cli.file_kinds import SHAPES
from rules.aegis.schema.sheet import Sheet
from rules.aegis.schema.tables import Stage
from rules.aetherfall.book import Tables
from tests.support.examples import DOCS

PROMISED = Path(__file__).with_name("surface.txt")
PAGE = (DOCS / "api.md").read_text("utf-8")
SECTIONS = dict(re.findall(r"^## ([^\n]+)\n(.*?)(?=^## |\Z)", PAGE, re.DOTALL | re.MULTILINE))


def rows(section):
    return [row.strip("| ").split(" | ") for row in SECTIONS[section].splitlines() if row[:2] == "| "][1:]


def mentioned(cell):
    """Each name in backticks, with its arguments if it has brackets."""
    found = re.findall(r"`([\w.]+)(\([\w, *]*\))?`", cell)
    return {name: re.findall(r"\w+", brackets) if brackets else None for name, brackets in found}


def _members(module):
    for name in module.__all__:
        kind, title = getattr(module, name), f"{module.__name__.rpartition('.')[2]}.{name}"
        if issubclass(kind, Enum):
            yield from (f"{title}.{member.name} = {member.value}" for member in kind)
            continue
        yield f"{title} is {kind.__struct_config__.tag}"
        for index, field in enumerate(msgspec.structs.fields(kind)):
            yield f"{title} {field.name}" + f" at {index}" * (module is api.commands)


def _listed():
    for cell, _ in rows("Names"):
        for name, arguments in mentioned(cell).items():
            yield name
            for index, each in enumerate(arguments or ()):
                kind = inspect.signature(getattr(api, name)).parameters[each].kind
                yield f"{name} {each}" + f" at {index}" * (kind is not kind.KEYWORD_ONLY)
    for title, cell in rows("Attributes"):
        for name, arguments in mentioned(cell).items():
            yield f"{title}: {name}"
            yield from (f"{title}: {name} {each} at {index}" for index, each in enumerate(arguments or ()))


def _flags():
    top = typer.main.get_command(build_app())
    for name, command in {"": top, **top.commands}.items():
        yield (title := f"ashaegis {name}".strip())
        yield from (f"{title} {flag}" for each in command.params for flag in each.opts if flag[0] == "-")


def _keys(title, kind):
    match kind:
        case msgspec.inspect.StructType():
            for field in kind.fields:
                yield (name := f"{title}.{field.encode_name}")
                if f".{field.encode_name}." not in f"{title}.":
                    yield from _keys(name, field.type)
        case msgspec.inspect.UnionType():
            for each in kind.types:
                yield from _keys(title, each)
        case msgspec.inspect.DictType():
            yield from _keys(title, kind.value_type)
        case msgspec.inspect.CollectionType():
            yield from _keys(title, kind.item_type)


def _file_keys():
    """Of each file that people type. A folder of rules is among them, and saves hold its text."""
    rules = ROW_TYPES | FILE_TYPES | {"stages": Stage, "aetherfall": Tables}
    files = SHAPES | {f"rules/{name}": kind for name, kind in rules.items() if kind is not Sheet}
    for title, kind in files.items():
        yield from _keys(f"key {title}", msgspec.inspect.type_info(kind))


def surface():
    return {*_listed(), *_members(api.commands), *_members(api.events), *_flags(), *_file_keys()}


def promised():
    return set(PROMISED.read_text("utf-8").splitlines())


if __name__ == "__main__":
    PROMISED.write_text("\n".join(sorted(surface() | promised())) + "\n", "utf-8")
