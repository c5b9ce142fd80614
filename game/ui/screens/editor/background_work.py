"""While the player works, the draft is checked for faults and kept on disk, away from the window's thread."""

from concurrent.futures import Future

from game.editor import recovery
from game.editor.checking import Findings, check
from game.editor.document import Document
from game.editor.draft import Draft
from game.engine.worker_threads import worker_thread
from game.files.reading import BadInput
from game.ui.toolkit.window import Window

SETTLING_SECONDS = 0.3
"""The work waits until there has been no edit for this long, which leaves the cores to the painter."""

_executor = worker_thread("editor")


class BackgroundWork:
    def __init__(self, window: Window, draft: Draft) -> None:
        self.findings: Findings | None = None
        """These are of the last document that was checked."""
        self._window, self._draft = window, draft
        self._seen, self._changed_at = draft.document, -SETTLING_SECONDS
        self._started: tuple[Document, object] | None = None
        self._checking: Future[Findings] | None = None
        self._keeping: Future[None] | None = None

    def update(self) -> None:
        draft, now = self._draft, self._window.seconds
        if draft.document is not self._seen:
            self._seen, self._changed_at = draft.document, now
        self._collect()
        if not self._checking and now - self._changed_at >= SETTLING_SECONDS:
            self._start()

    def finish(self) -> Findings:
        """Wait for the draft as it now stands to be checked and kept."""
        self._start()
        _executor.submit(int).result()
        self._collect()
        assert self.findings is not None
        return self.findings

    def forget_kept_draft(self) -> None:
        _executor.submit(recovery.forget, self._draft.id).result()

    def _start(self) -> None:
        draft, started = self._draft, self._started
        if started and started[0] is draft.document and started[1] is draft.units:
            return
        self._started = draft.document, draft.units
        if draft.has_changes:
            self._keeping = _executor.submit(recovery.keep, draft.id, recovery.KeptDraft.of(draft))
        else:
            self._keeping = _executor.submit(recovery.forget, draft.id)
        self._checking = _executor.submit(check, draft.document, draft.sources.naming_file, draft.rules)

    def _collect(self) -> None:
        if self._checking and self._checking.done():
            self.findings, self._checking = self._checking.result(), None
        if self._keeping and self._keeping.done():
            keeping, self._keeping = self._keeping, None
            try:
                keeping.result()
            except BadInput as error:
                self._window.notify(f"Your changes would not survive a crash. {error}")
