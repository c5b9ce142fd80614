"""The tip memory knows which first-time tips have been seen, and stores them without holding up a frame."""

from collections.abc import Callable
from functools import partial

from game.content.seen_tips import clear_seen_tips, read_seen_tips, record_seen_tip
from game.files.reading import BadInput
from game.match.autosave_file import writer


class TipMemory:
    def __init__(self, stored: bool) -> None:
        """Unless it is `stored`, it neither reads nor writes the player's folder."""
        self._stored = stored
        self._seen: set[str] | None = None if stored else set()
        self._failures: list[BadInput] = []

    @property
    def seen(self) -> set[str]:
        if self._seen is None:
            self._seen = set()
            self._noting_failure(lambda: self.seen.update(read_seen_tips()))
        return self._seen

    def remember(self, id: str) -> None:
        self.seen.add(id)
        if self._stored:
            writer.submit(self._noting_failure, partial(record_seen_tip, id))

    def forget_all(self) -> None:
        self._seen = set()
        if self._stored:
            writer.submit(self._noting_failure, clear_seen_tips).result()

    def take_failure(self) -> BadInput | None:
        """Return, once, why the file couldn't be read or written."""
        return self._failures.pop(0) if self._failures else None

    def _noting_failure(self, work: Callable[[], object]) -> None:
        try:
            work()
        except BadInput as error:
            self._failures.append(error)
