"""This module writes a file whole or not at all, and never over somebody's work."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from hashlib import file_digest, sha256
from pathlib import Path

from game.files.player_folder import (
    DRAFTS,
    FOLDERS,
    PACKS,
    REPLAYS,
    SAVES,
    SHEETS,
    contents,
    home,
    is_file,
    with_folder_made,
)
from game.files.reading import BadInput, as_bad_input, files_read

LOCK, PARTIAL = ".lock", ".partial"
LOCK_TIMEOUT = 5
"""A write waits this many seconds for another copy of the game to finish writing."""


class ChangedOnDisk(BadInput):
    def __init__(self, path: Path) -> None:
        super().__init__(path, "", "this file was changed or removed after it was opened here")


class TrackedFile:
    """This file is written or deleted only while it holds what it held when it was last seen.

    Make one before reading the file, so that no change can slip in between.
    """

    def __init__(self, path: Path) -> None:
        """Note what the file holds now. Raises BadInput if it can't be read."""
        self.path = path
        self._seen = _digest(path)

    def write(self, data: bytes) -> None:
        """Write the file. Raises ChangedOnDisk or another BadInput, and then leaves what was there."""
        with locked():
            self.check()
            write_whole(with_folder_made(self.path), data)
            self._seen = sha256(data).digest()

    def delete(self) -> None:
        """Delete the file. Raises ChangedOnDisk or another BadInput."""
        with locked(), as_bad_input(self.path):
            self.check()
            self.path.unlink(missing_ok=True)
            self._seen = None

    def check(self) -> None:
        """Raise ChangedOnDisk if the file has changed, or another BadInput if it can't be read."""
        if _digest(self.path) != self._seen:
            raise ChangedOnDisk(self.path)


def _digest(path: Path) -> bytes | None:
    with as_bad_input(path), suppress(FileNotFoundError, NotADirectoryError), path.open("rb") as file:
        return file_digest(file, "sha256").digest()
    return None


@contextmanager
def locked() -> Iterator[None]:
    """Keep other copies of the game from writing to the player's folder. Raises BadInput."""
    # Importing this takes longer than some commands do.
    from filelock import FileLock, Timeout

    lock = FileLock(with_folder_made(home() / LOCK), LOCK_TIMEOUT, is_singleton=True)
    with as_bad_input(home()):
        try:
            lock.acquire()
        except Timeout:
            raise BadInput(home(), "", "another copy of the game is busy writing to this folder") from None
    try:
        yield
    finally:
        lock.release()


def write_whole(path: Path, data: bytes) -> None:
    """Write a file, or else leave what was there. A link is followed. Raises BadInput."""
    with as_bad_input(path):
        target = Path(os.path.realpath(path))
        partial, ours = _partial(target), path.absolute().is_relative_to(home().absolute())
        check_writable(target)
        with locked() if ours else nullcontext():
            try:
                with partial.open("wb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
                with suppress(OSError):
                    shutil.copymode(target, partial)
                partial.replace(target)
            finally:
                partial.unlink(missing_ok=True)


def remove_leftovers() -> None:
    """Delete the partial files that a copy of the game left in the player's folder when it was killed."""
    folders = (home() / each for each in ("", SAVES, REPLAYS, SHEETS, PACKS, DRAFTS, *FOLDERS.values()))
    files = (each for folder in folders for each in contents(folder))
    if leftovers := [each for each in files if each.name.startswith(".") and each.suffix == PARTIAL]:
        # A folder that can't be written is reported by the first write that matters.
        with suppress(BadInput, OSError), locked():
            for each in leftovers:
                each.unlink(missing_ok=True)


def check_writable(path: Path) -> None:
    """Find out before some long work that `write_whole` would fail after it. Raises OSError."""
    if path.exists() and not path.is_file():
        raise OSError("this is a folder" if path.is_dir() else "this is not an ordinary file")
    if not path.parent.is_dir():
        raise OSError(f"there is no folder '{path.parent}'")
    if is_file(path) and not os.access(path, os.W_OK):
        raise OSError("this file is read-only")
    if not os.access(path.parent, os.W_OK):
        raise OSError(f"the folder '{path.parent}' can't be written to")


def check_output(path: Path, force: bool) -> None:
    """Refuse a command's output if it is a file that the command has read, or is there without `force`.

    Raises BadInput.
    """
    with as_bad_input(path):
        check_writable(path)
        if is_file(path) and any(is_file(each) and path.samefile(each) for each in files_read):
            raise BadInput(path, "", "this file is one of the command's inputs: choose another name")
    if os.path.lexists(path) and not force:
        raise BadInput(path, "", "this file is there already: add --force to replace it")


def _partial(path: Path) -> Path:
    """Return a file's temporary name.

    It never varies, so the next write takes over what a killed one left.
    """
    return path.with_name(f".{path.name}{PARTIAL}")
