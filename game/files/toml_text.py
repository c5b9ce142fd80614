"""This module lays values out as a person would type them, and changes them in text that a person typed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable, Item, Table

from game.files.reading import BadInput, parse_toml
from rules.names import name_key

LINE = 100
"""A longer list is written an entry to a line, and a longer table under a heading."""
LONE_COMMA = re.compile(r"^\s*,\s*$", re.MULTILINE)
LITERAL_LINES = re.compile(r"([^'\x00-\x1f\x7f]*\n)+")
"""Such text, as a map's rows are, is written a line to a line."""
STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'{3}.*?\'{3,5}|"(?:\\.|[^"\\])*"|\'[^\']*\'|(?P<comment>[ \t]*#[^\n]*)''',
    re.DOTALL,
)


class CannotAmend(BadInput):
    pass


def inline(value: object) -> str:
    """Return a value as TOML, on one line."""
    if isinstance(value, dict):
        pairs = (f"{tomlkit.key(name).as_string()} = {inline(each)}" for name, each in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    return str(tomlkit.item(value).as_string())


def amend(path: Path, text: str, before: dict[str, Any], after: dict[str, Any]) -> str:
    """Return a file's text with only the values changed that differ between `before` and `after`.

    `before` is what the text means, with names in their proper spelling and lists in the text's order.
    Every comment is kept, and so are the spelling and the line ends. Raises BadInput.
    """
    old = text.replace("\r\n", "\n")
    typed = parse_toml(path, old)
    if (wanted := _with_typed_spelling(typed, before, after)) == typed:
        return text
    for reformat in (False, True):
        with suppress(TOMLKitError, BadInput):
            document = tomlkit.parse(old if old.endswith("\n") or not old else f"{old}\n")
            _change_table(document, typed, wanted, reformat)
            new = _with_comments_of(old, tomlkit.dumps(document))
            if parse_toml(path, new) == wanted and (reformat or not LONE_COMMA.search(new)):
                return new.replace("\n", "\r\n") if "\r\n" in text else new
    raise CannotAmend(path, "", "this change can't be made without disturbing the rest of the file")


def _with_typed_spelling(typed: Any, before: Any, after: Any) -> Any:
    """Return `after`, with whatever it shares with `before` spelt as it was typed."""
    if before == after:
        return typed
    if isinstance(typed, list) and isinstance(after, list):
        spellings = list(zip(before or (), typed, strict=False))
        return [_take_spelling(spellings, each) for each in after]
    if not isinstance(typed, dict) or not isinstance(after, dict):
        return after
    before, table = before or {}, dict(typed)
    for name in (name for name in before | after if before.get(name) != after.get(name)):
        spelt = _typed_key(name, typed, before)
        if name in after:
            table[spelt] = _with_typed_spelling(typed.get(spelt), before.get(name), after[name])
        else:
            table.pop(spelt, None)
    return table


def _take_spelling(spellings: list[tuple[Any, Any]], entry: Any) -> Any:
    index = next((index for index, (proper, _) in enumerate(spellings) if proper == entry), None)
    return entry if index is None else spellings.pop(index)[1]


def _typed_key(name: str, typed: dict[str, Any], before: dict[str, Any]) -> str:
    """Return a key as it was typed. An alias, such as `Frag` for `Frag Grenade`, is known by its position."""
    by_position = dict(zip(before, typed, strict=True)) if len(before) == len(typed) else {}
    return next((each for each in typed if name_key(each) == name_key(name)), by_position.get(name, name))


def _change_table(table: Any, typed: dict[str, Any], wanted: dict[str, Any], reformat: bool = False) -> None:
    """Edit a table in place to hold `wanted`.

    With `reformat`, a list that changes is laid out afresh. tomlkit misplaces commas in some layouts.
    """
    for name, value in wanted.items():
        if name not in typed:
            _add(table, name, value)
        elif isinstance(value, dict) and isinstance(typed[name], dict):
            _change_table(table[name], typed[name], value, reformat)
        elif reformat and isinstance(table[name], Array) and isinstance(value, list) and value != typed[name]:
            table[name] = _reformatted(table[name], typed[name], value)
        elif isinstance(value, list) and isinstance(typed[name], list) and (typed[name] or not value):
            _change_list(table[name], typed[name], value)
        elif value != typed[name]:
            table[name] = _laid_out(table, name, value)
    for name in typed.keys() - wanted.keys():
        del table[name]


def _change_list(entries: Array | AoT, typed: list[Any], wanted: list[Any]) -> None:
    changes = SequenceMatcher(None, [*map(repr, typed)], [*map(repr, wanted)], autojunk=False).get_opcodes()
    originals = {repr(value): entries[index] for index, value in enumerate(typed) if isinstance(value, str)}
    for tag, start, end, first, last in reversed(changes):
        if tag == "equal":
            continue
        if end - start == last - first and all(isinstance(each, dict) for each in wanted[first:last]):
            for index, value in enumerate(wanted[first:last], start):
                _change_table(entries[index], typed[index], value)
            continue
        for index, value in enumerate(wanted[first:last], end):
            if isinstance(entries, AoT):
                entries.insert(index, value)
            else:
                original = originals.get(repr(value))
                entries.insert(index, tomlkit.value(original.as_string() if original else inline(value)))
        for index in reversed(range(start, end)):
            del entries[index]


def _reformatted(entries: Array, typed: list[Any], wanted: list[Any]) -> Item:
    spellings = {repr(value): entries.item(index).as_string() for index, value in enumerate(typed)}
    indent = re.search(r"\n([ \t]+)\S", entries.as_string())
    lines = (
        f"{indent[1] if indent else '    '}{spellings.get(repr(each)) or inline(each)},\n" for each in wanted
    )
    return tomlkit.value(f"[\n{''.join(lines)}]")


def _add(table: Any, name: str, value: Any) -> None:
    """Add a key after the last one, and so before any notes that follow the table."""
    body = table.value.body if isinstance(table, Table) else []
    keyed = max((index + 1 for index, (each, _) in enumerate(body) if each is not None), default=0)
    notes, body[keyed:] = body[keyed:], []
    table[name] = _laid_out(table, name, value)
    body += notes


def _laid_out(table: Any, name: str, value: Any) -> Item:
    if isinstance(value, str) and LITERAL_LINES.fullmatch(value) and not isinstance(table, InlineTable):
        return tomlkit.value(f"'''\n{value}'''")
    fits = len(f"{name} = {inline(value)}") <= LINE
    rows = isinstance(value, list) and any(isinstance(each, dict) for each in value)
    if isinstance(table, InlineTable) or (fits and not rows):
        return tomlkit.value(inline(value))
    item: Item = tomlkit.item(value)
    return item.multiline(True) if isinstance(item, Array) else item


def _with_comments_of(old: str, new: str) -> str:
    """Put back the comments that went with the values that were removed or moved."""
    had, has = list(_lines(old)), list(_lines(new))
    missing = [comment.strip() for _, comment in had if comment]
    for _, comment in has:
        if comment.strip() in missing:
            missing.remove(comment.strip())
    before, after = ([(code.strip(" \t,"), comment) for code, comment in each] for each in (had, has))
    changes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    added = [index for tag, _, _, first, last in changes if tag != "equal" for index in range(first, last)]
    lines, orphans = [code + comment for code, comment in has], [""] * (len(has) + 1)
    for tag, start, end, first, _ in changes:
        for code, comment in had[start:end] if tag != "equal" else ():
            if comment.strip() not in missing:
                continue
            missing.remove(comment.strip())
            entry = code.strip(" \t,")
            moved = (index for index in added if entry and lines[index].strip(" \t,") == entry)
            if (index := next(moved, None)) is not None:
                lines[index] += comment
            else:
                indent = code[: len(code) - len(code.lstrip())]
                orphans[first] += f"{indent}{comment.lstrip() if entry else comment}\n"
    return "\n".join(orphan + line for orphan, line in zip(orphans, lines, strict=False)) + orphans[-1]


def _lines(text: str) -> Iterator[tuple[str, str]]:
    """Yield each line as its code and its comment. A string of several lines counts as one."""
    masked = STRING_OR_COMMENT.sub(lambda found: ("#" if found["comment"] else "s") * len(found[0]), text)
    for line in re.finditer(r"^([^#\n]*)(#*)$", masked, re.MULTILINE):
        yield text[slice(*line.span(1))], text[slice(*line.span(2))]
