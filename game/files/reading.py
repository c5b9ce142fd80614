"""This module reads files, and reports a fault by its file, its place and its cause."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import msgspec
import tomli

from rules.names import RuleError

MAX_BYTES = 64 * 2**20
MAX_VALUES = 1_000_000
MAX_NAME = 80
MAX_FAULTS = 50
OPENING_BYTES = 4096
FORMAT = 1
IDENTIFYING_KEYS = {
    "map": {"terrain", "elevation", "legend", "props"},
    "scenario": {"sides", "map"},
    "campaign": {"stops", "missions", "company"},
    "playlist": {"scenarios", "idle", "chord"},
    "unit": {"attributes", "skills", "talents", "traits", "gear", "form", "platform", "vehicle", "stats"},
}
COMMON_MISTAKES = {
    r"[=,\[{]\s*[“”‘’„]": "use straight quotes, not curly ones",
    r'"[^"]*\\[^"]*"': "write / in a path, in place of a backslash",
    r"^\s*\[*[\w.-]+ +\w[\w .-]*[\]=]|[{,]\s*\w+[: ]+\w[\w ]*=": "put a name that has spaces in quotes",
    r"^\s*[\w-]+\s*:": "write = after a key, in place of a colon",
    r"[=\[,]\s*(?!true|false)[A-Za-z][\w -]*\s*($|[,\]}])": "put text in quotes",
}
"""Each pattern matches a common mistake in a line of TOML, and has the advice to give for it."""

files_read: set[Path] = set()
"""This holds every file that has been read, so that a command can refuse to write over its own input."""


class BadInput(Exception):
    """A file or a flag can't be used."""

    def __init__(self, source: str | Path, place: str, cause: str) -> None:
        super().__init__(str(source), place, cause)
        self.further: list[BadInput] = []
        """These other faults were found with this one."""

    def __str__(self) -> str:
        return ": ".join(filter(None, self.args))


class Faults:
    """This collects the faults of a file, so that they can all be reported at once.

    As a context manager, it raises the first as it exits, with the rest as its `further` ones.
    """

    def __init__(self) -> None:
        self.found: list[BadInput] = []
        self._replaced: list[tuple[str, str]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, BadInput):
            self._record(error)
        if self.found and (error is None or isinstance(error, BadInput)):
            first, *first.further = self.found[:MAX_FAULTS]
            raise first from None

    def add(self, error: BadInput) -> None:
        """Note a fault. Raises it once there are too many to be worth looking for more."""
        self._record(error)
        if len(self.found) >= MAX_FAULTS:
            raise error

    @contextmanager
    def noting(self, source: str | Path = "", place: str = "") -> Iterator[None]:
        """Note the fault that a block raises, as `as_bad_input` would report it, and go on."""
        try:
            with as_bad_input(source, place):
                yield
        except BadInput as error:
            self.add(error)

    def mark_replaced(self, source: Path, place: str) -> None:
        """Note that something stands in for a value that couldn't be read. Faults in it are ignored."""
        self._replaced.append((str(source), place))

    def is_replaced(self, source: str | Path, place: str) -> bool:
        return any(
            str(source) == path and (place == each or place.startswith((f"{each}.", f"{each}[", f"{each},")))
            for path, each in self._replaced
        )

    def _record(self, error: BadInput) -> None:
        for each in (error, *error.further):
            if all(each.args != other.args for other in self.found) and not self.is_replaced(*each.args[:2]):
                self.found.append(each)


@contextmanager
def as_bad_input(source: str | Path, place: str = "") -> Iterator[None]:
    """Report a broken rule, or a failed read or write, as a BadInput at this place."""
    try:
        yield
    except RuleError as error:
        raise BadInput(source, place, str(error)) from None
    except OSError as error:
        raise BadInput(source, place, error.strerror or str(error)) from None


def read_bytes(path: Path, unlimited_if: re.Pattern[bytes] | None = None) -> bytes:
    """Read a whole file. Raises BadInput if it can't be read or is too large.

    One whose opening bytes match `unlimited_if` may be of any size.
    """
    with as_bad_input(path), path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            if not (unlimited_if and unlimited_if.search(data, endpos=OPENING_BYTES)):
                raise BadInput(path, "", f"the file is larger than the limit of {MAX_BYTES >> 20} MB")
            data += file.read()
        files_read.add(path.resolve())
    return data


def read_text(path: Path) -> str:
    """Read a UTF-8 file. Raises BadInput if it can't be read, is too large, or is empty."""
    return decode_text(path, read_bytes(path))


def read_long_text(path: Path) -> str:
    """Read a save or a replay, which is as long as its battle has made it. Raises BadInput."""
    return decode_text(path, read_bytes(path, unlimited_if=re.compile(rb'"format"\s*:')))


def decode_text(path: Path, data: bytes) -> str:
    """Decode a file's bytes. Raises BadInput if they aren't UTF-8, or are blank."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(path, f"line {line}", "this is not UTF-8 text; save the file as UTF-8") from None
    if not text.strip():
        raise BadInput(path, "", "the file is empty")
    return text


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(path, read_text(path))


def parse_toml(path: Path, text: str) -> dict[str, Any]:
    """Parse a file's text. Raises BadInput if it isn't TOML, or holds too many values."""
    if len(text) > MAX_VALUES and sum(map(text.count, ",=[")) > MAX_VALUES:
        raise BadInput(path, "", f"the file holds more than the limit of {MAX_VALUES:,} values")
    try:
        return tomli.loads(text)
    except ValueError as error:
        raise BadInput(path, "", f"not valid TOML: {error}{_quote_line(text, str(error))}") from None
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


def _quote_line(text: str, message: str) -> str:
    """Return the start of the line at fault, where a curly quote or a no-break space can be seen."""
    if at := re.search(r"at line (\d+)", message):
        number = int(at[1])
        line = text.split("\n", number)[number - 1].rstrip("\r")[:400]
        advice = next((advice for pattern, advice in COMMON_MISTAKES.items() if re.search(pattern, line)), "")
        return f": {line[:60]} ({advice})" if advice else f": {line[:60]}"
    return ""


def check_format(path: Path, number: object, newest: int = FORMAT) -> None:
    if number == str(FORMAT):
        raise BadInput(path, "format", f"expected a number, got text: write {FORMAT} without quotes")
    if number not in range(1, newest + 1):
        newer = "; a newer version wrote it" if isinstance(number, int) and number > newest else ""
        raise BadInput(
            path, "format", f"this version of the game reads format {newest}, not {number!r}{newer}"
        )
