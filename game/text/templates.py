"""This module fills text with numbers from the Book, so that the text follows the data files."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from string import Formatter
from typing import Any

from rules.rulebook import Rulebook


def fill(template: str, book: Rulebook, it: object = None) -> str:
    """Fill in a template.

    `{core.cover.partial:+}` is a path into the Book and one of STYLES. `{it.amount}` starts at `it`.
    """
    parts = []
    for literal, path, style, _ in Formatter().parse(template):
        parts.append(literal)
        if path:
            root, *steps = path.split(".")
            parts.append(STYLES[style or ""](_follow(it if root == "it" else getattr(book, root), steps)))
    return " ".join("".join(parts).split())


def plain(value: object) -> str:
    return f"{value:g}".replace("-", "−") if isinstance(value, int | float) else str(value)


def with_sign(value: float) -> str:
    return f"+{plain(value)}" if value >= 0 else plain(value)


def series(values: Iterable[object], last: str = "and") -> str:
    """Join values as a sentence lists them: "a, b and c"."""
    words = [plain(value) for value in values]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def listed(*parts: object) -> str:
    """Join the parts that aren't empty, with a dot between each two."""
    return " · ".join(str(each) for each in parts if each)


def _share(value: float) -> str:
    return {0.25: "a quarter", 0.5: "half", 0.75: "three quarters"}.get(value, f"{value:.0%}")


def _faces(faces: Sequence[int]) -> str:
    unbroken = len(faces) > 2 and faces[-1] - faces[0] == len(faces) - 1
    return f"{faces[0]}–{faces[-1]}" if unbroken else series(faces, "or")


def _follow(value: Any, steps: Iterable[str]) -> Any:
    for step in steps:
        if isinstance(value, Mapping):
            value = value[step]
        else:
            value = value[int(step)] if step.isdigit() else getattr(value, step)
    return value


STYLES: dict[str, Callable[[Any], str]] = {
    "": plain,
    "+": with_sign,
    "size": lambda value: plain(abs(value)),
    "share": _share,
    "series": series,
    "faces": _faces,
    "dice": lambda dice: f"{dice[0]}d{dice[1]}",
}
