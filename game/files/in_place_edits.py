"""This module changes a file that a person may have typed, or may be typing."""

import codecs
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from game.files.converting import parse_as
from game.files.player_folder import fresh_path
from game.files.reading import FORMAT, BadInput, as_bad_input, decode_text, read_bytes
from game.files.toml_text import amend
from game.files.writing import TrackedFile, locked

S = TypeVar("S", bound=Struct)


def as_data(value: Struct) -> dict[str, Any]:
    """Return a value as the tables and lists that reading its TOML would give."""

    def plain(part: Any) -> Any:
        if isinstance(part, dict):
            return {name: plain(each) for name, each in part.items()}
        return [plain(each) for each in part] if isinstance(part, list | tuple) else part

    return dict(plain(msgspec.to_builtins(value, builtin_types=[date])))


def read_if_there(path: Path) -> bytes:
    """Return what a file holds, or nothing if there is no such file. Raises BadInput."""
    with as_bad_input(path):
        return read_bytes(path) if path.exists() else b""


def amended(path: Path, old: bytes, before: dict[str, Any], after: dict[str, Any]) -> bytes:
    """Return a file's contents with only the values changed that differ. Raises BadInput."""
    text = amend(path, old.decode("utf-8-sig"), before, after)
    return text.encode("utf-8-sig" if old.startswith(codecs.BOM_UTF8) else "utf-8")


def read_record(path: Path, kind: type[S], what: str) -> S:
    """Read one of the files in which the game keeps records. A missing one is empty. Raises BadInput."""
    return _parse(path, read_if_there(path), kind, what)


def update_record(path: Path, kind: type[S], what: str, change: Callable[[S], S], renew: bool = True) -> S:
    """Make a change to what such a file holds now, whoever last wrote it, and return the result.

    With `renew`, a file that makes no sense is given a dated name, and a new one is begun. Raises BadInput.
    """
    with locked():
        file, old = TrackedFile(path), read_if_there(path)
        try:
            before = _parse(path, old, kind, what)
        except BadInput:
            if not renew:
                raise
            set_aside(path)
            file, old, before = TrackedFile(path), b"", kind()
        if (after := change(before)) != before:
            file.write(amended(path, old or f"format = {FORMAT}\n".encode(), as_data(before), as_data(after)))
        return after


def set_aside(path: Path) -> Path | None:
    """Give a file at the top of the player's folder a dated name, and return that. Raises BadInput."""
    with as_bad_input(path):
        return path.rename(fresh_path("", path.stem, path.suffix)) if path.exists() else None


def _parse(path: Path, data: bytes, kind: type[S], what: str) -> S:
    return parse_as(path, decode_text(path, data), kind, what) if data else kind()
