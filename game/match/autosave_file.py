"""An autosave is the file in which a battle or a campaign is kept as it is played."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from game.files.player_folder import SAVES, fresh_path
from game.files.reading import BadInput
from game.files.writing import ChangedOnDisk, TrackedFile, locked

T = TypeVar("T")

writer = ThreadPoolExecutor(1, "autosave")


class Autosave(Generic[T]):
    """A write that fails is kept in `failure`, where the window sees it, until a later one succeeds."""

    def __init__(
        self,
        title: str,
        suffix: str,
        encode: Callable[[T], bytes],
        file: TrackedFile | None = None,
        saved: T | None = None,
    ) -> None:
        """`saved` is what `file` holds. With no file, the first write makes one."""
        self.file = file
        self.failure: BadInput | None = None
        self._title, self._suffix, self._encode = title, suffix, encode
        self._saved = self._latest = saved
        self._discarded = False
        self._stamp: tuple[int, ...] = ()
        self._mutex = threading.RLock()

    @property
    def unsaved(self) -> bool:
        """Return whether some play would be lost if the game stopped now."""
        return not self._discarded and self._latest != self._saved

    @property
    def conflict(self) -> Path | None:
        """Return the file, if something else has changed it since it was read or written here."""
        return self.file.path if self.file and isinstance(self.failure, ChangedOnDisk) else None

    @property
    def reason(self) -> str:
        """Return why saving fails, as a sentence, or nothing if it doesn't."""
        if self.conflict:
            return "Its save has been changed, perhaps by another copy of the game."
        cause = self.failure.args[2] if self.failure else ""
        return f"{cause[0].upper()}{cause[1:]}." if cause else ""

    def write(self, contents: T) -> None:
        self._latest = contents
        self.flush()

    def write_soon(self, contents: T) -> None:
        self._latest = contents
        self.flush_soon()

    def flush_soon(self) -> None:
        writer.submit(self.flush)

    def flush(self) -> None:
        """Write the latest contents, unless they are what was last written or read."""
        with self._mutex:
            if (latest := self._latest) is None or not self.unsaved:
                return
            try:
                data = self._encode(latest)
                with locked():
                    if not self.file or not os.path.lexists(self.file.path):
                        path = self.file.path if self.file else fresh_path(SAVES, self._title, self._suffix)
                        self.file = TrackedFile(path)
                    self.file.write(data)
                    self._stamp = _stamp(self.file.path)
            except BadInput as error:
                self.failure = error
            else:
                self._saved, self.failure = latest, None

    def look_for_changes(self) -> None:
        """Notice if something else has written the file. This is quick enough for every frame."""
        if self.file and not self._discarded and self._mutex.acquire(blocking=False):
            try:
                if (stamp := _stamp(self.file.path)) and stamp != self._stamp:
                    self._stamp = stamp
                    self.file.check()
            except BadInput as error:
                self.failure = error
            finally:
                self._mutex.release()

    def move_to_new_file(self) -> None:
        """Leave the file to whatever changed it, and keep this game in another."""
        with self._mutex:
            self.file = self._saved = self.failure = None
            self.flush()

    def discard(self) -> None:
        """Write nothing more."""
        with self._mutex:
            self._discarded, self.failure = True, None

    def delete(self) -> None:
        """Delete the file, unless something else has written it. Raises BadInput."""
        with self._mutex, suppress(ChangedOnDisk):
            self.discard()
            if self.file:
                self.file.delete()


def _stamp(path: Path) -> tuple[int, ...]:
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns
    return ()
