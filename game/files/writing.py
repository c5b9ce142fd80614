"""Writing a file whole or not at all."""

import os
from pathlib import Path

import tomlkit

from game.files.reading import BadInput, blame


def write_whole(path: Path, data: bytes) -> None:
    """A failed write leaves what was there before. Raises BadInput."""
    partial = _partial(path)
    with blame(path):
        try:
            with partial.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def check_writable(path: Path) -> None:
    """Finds out before some long work that `write_whole` would fail after it. Raises OSError."""
    if path.exists() and not path.is_file():
        raise OSError("this is a folder" if path.is_dir() else "this is not an ordinary file")
    if not path.parent.is_dir():
        raise OSError(f"there is no folder '{path.parent}'")
    _partial(path).touch()
    _partial(path).unlink()


def check_output(path: Path, force: bool) -> None:
    """For a command that replaces a file only when it is told to. Raises BadInput."""
    with blame(path):
        check_writable(path)
    if os.path.lexists(path) and not force:
        raise BadInput(path, "", "this file is there already: add --force to replace it")


def _partial(path: Path) -> Path:
    return path.parent / f".{path.name}.{os.getpid()}.partial"


def inline(value: object) -> str:
    """As TOML, on one line."""
    if isinstance(value, dict):
        pairs = (f"{tomlkit.key(name).as_string()} = {inline(each)}" for name, each in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    return str(tomlkit.item(value).as_string())
