"""The editor can save, play, test, print and share a whole draft."""

from collections.abc import Callable
from functools import partial

import pygame
from msgspec.structs import replace

from game.editor import saving, table_edits
from game.editor.checking import Fault, Findings, check
from game.editor.document import Document
from game.editor.draft import Draft
from game.editor.new_documents import UNTITLED
from game.editor.playing_from import starting_at
from game.editor.scenario_test import ScenarioTest
from game.engine.match_config import MatchConfig
from game.engine.scenario import EDITOR_SOURCE, Setup
from game.files.reading import MAX_NAME, BadInput
from game.files.toml_text import CannotAmend
from game.files.writing import ChangedOnDisk
from game.grid.cells import Area
from game.ui import routes
from game.ui.screens.editor.background_work import BackgroundWork
from game.ui.shared.scenario_output import ask_to_print, share_scenario
from game.ui.toolkit.canvas import Handler
from game.ui.toolkit.dialogs import BACK, Dialog, DialogButton, DialogPopup
from game.ui.toolkit.text_prompt import TextPrompt
from game.ui.toolkit.window import Window

CONFLICTS = {
    ChangedOnDisk: "Its file has been changed or removed since you opened it.",
    CannotAmend: "Your changes can't be put into its file without disturbing what is typed there.",
}


class FileActions:
    def __init__(
        self,
        window: Window,
        draft: Draft,
        work: BackgroundWork,
        come_back: Handler,
        show_fault: Callable[[Fault], None],
    ) -> None:
        self.test: ScenarioTest | None = None
        self.tested: Document | None = None
        self._window, self._draft, self._work = window, draft, work
        self._come_back, self._show_fault = come_back, show_fault

    def save(self, then: Handler | None = None, as_copy: bool = False) -> None:
        """Save the draft, first asking for its name if it has none, and then call `then`."""
        if self._draft.path is None and self._draft.document.name == UNTITLED:
            named = partial(self._save_named, then)
            self._window.open(TextPrompt(self._window, "Give it a name", "", named, max_length=MAX_NAME))
        else:
            self._save(then, as_copy)

    def _save_named(self, then: Handler | None, name: str) -> None:
        draft = self._draft
        draft.edit(table_edits.with_value(draft.document, (*draft.document.root, "name"), name, draft.units))
        self._save(then, False)

    def _save(self, then: Handler | None, as_copy: bool) -> None:
        try:
            path = saving.save(self._draft, as_copy)
        except (ChangedOnDisk, CannotAmend) as error:
            copy = DialogButton("copy", "Save as a copy", pygame.K_RETURN, partial(self.save, then, True))
            self._window.open(
                DialogPopup(self._window, Dialog("Not saved", CONFLICTS[type(error)], (copy, BACK)))
            )
        except BadInput as error:
            self._window.show_error(error)
        else:
            self._work.forget_kept_draft()
            if then:
                then()
            else:
                self._window.confirm(f"Saved as {path.name}")

    def offer_to_save(self, then: Handler) -> None:
        """Call `then`, once any changes have been saved or discarded."""

        def leave() -> None:
            self.stop_test()
            self._work.forget_kept_draft()
            then()

        if not self._draft.has_changes:
            leave()
            return
        save = DialogButton("save", "Save", pygame.K_RETURN, partial(self.save, leave))
        discard = DialogButton("discard", "Discard changes", pygame.K_d, leave)
        dialog = Dialog(
            "Save changes?",
            f"{self._draft.document.name} has changes that aren't saved.",
            (save, discard, BACK),
        )
        self._window.open(DialogPopup(self._window, dialog))

    def play(self, start: Area | None = None) -> None:
        """Play the scenario as it stands, or with the players' side starting somewhere else."""
        draft, setup = self._draft, self.ready_setup()
        if setup and start:
            findings = check(starting_at(draft.document, start[:2]), draft.sources.naming_file, draft.rules)
            if (setup := findings.setup) is None:
                self._window.notify(f"They can't start there. {findings.faults[0].text}")
        if setup:
            self._window.way_back = self._come_back
            config = MatchConfig.of(replace(setup, source=EDITOR_SOURCE))
            (routes.start_battle if start else routes.briefing)(self._window, config)

    def start_test(self) -> None:
        if setup := self.ready_setup():
            self.stop_test()
            self.test, self.tested = ScenarioTest(setup), self._draft.document

    def stop_test(self) -> None:
        if self.test:
            self.test.close()
        self.test = None

    def print(self) -> None:
        if setup := self.ready_setup():
            ask_to_print(self._window, setup)

    def share(self) -> None:
        def write_pack() -> None:
            if (setup := self.ready_setup()) and self._draft.path:
                share_scenario(self._window, self._draft.path, setup)

        if self.ready_setup():
            self.save(write_pack)

    def ready_setup(self) -> Setup | None:
        """Return the scenario if it has no fault, and otherwise lead the player to the first."""
        findings: Findings = self._work.finish()
        if findings.faults:
            self._show_fault(findings.faults[0])
            self._window.notify(f"Put this right first. {findings.faults[0].text}")
        elif findings.setup is None:
            self._window.notify("This needs a scenario. Start one on the Scenario tab.")
        return findings.setup
