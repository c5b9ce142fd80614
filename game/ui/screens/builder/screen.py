"""The builder's screen edits, saves and prints one character or Frame."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import Event, FRect

from game.aegis.character_editing.blank_sheets import PLACEHOLDER_NAMES
from game.aegis.character_editing.draft import SheetDraft
from game.aegis.character_editing.edits import Edit, Rename, Restyle, ToggleTalent
from game.aegis.character_files import write_unit
from game.content.new_file_names import free_path, free_sheet_path
from game.files.player_folder import CHARACTERS, with_folder_made
from game.files.reading import BadInput
from game.files.toml_text import CannotAmend
from game.files.writing import ChangedOnDisk, locked
from game.printing.aegis.writing import write_sheets
from game.printing.paper import Paper
from game.render.theme import ALLY
from game.ui.screens.builder.page_context import BuilderPosition, BuilderTab, PageContext, refusal_text
from game.ui.screens.builder.steppers import StepHotspot
from game.ui.screens.builder.tab_panel import StatusMessage, pages_of, tab_panel
from game.ui.screens.builder.talents_page import variants
from game.ui.screens.builder.totals import TOTALS_HEIGHT, totals_panel
from game.ui.screens.builder.unit_summary import SUMMARY_WIDTH, unit_summary
from game.ui.shared.looks_popup import LooksPopup
from game.ui.shared.menu_screen import MenuScreen
from game.ui.shared.picture_cropper import choose_picture
from game.ui.toolkit.buttons import Button, SmallButton
from game.ui.toolkit.canvas import Handler
from game.ui.toolkit.choices_and_sliders import option_id
from game.ui.toolkit.dialogs import BACK, Dialog, DialogButton, DialogPopup
from game.ui.toolkit.input.key_bindings import ARROWS, MENU, NEXT, PREVIOUS, SAVE
from game.ui.toolkit.input.key_labels import InputDevice
from game.ui.toolkit.layout import Column, Row, Widget, split_columns, split_rows
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.style import MEDIUM
from game.ui.toolkit.text_prompt import TextPrompt
from game.ui.toolkit.window import Window
from rules.aegis.schema.sheet import Sheet

PAPER_NAMES = {Paper.A4: "A4", Paper.LETTER: "Letter"}
CONFLICT_QUESTIONS = {
    ChangedOnDisk: (
        "Changed elsewhere",
        "Its file has been changed since you opened it, in a way that doesn't go with your changes here.",
    ),
    CannotAmend: (
        "Not saved",
        "Your changes can't be put into its file without disturbing what is typed there.",
    ),
}
STEP_KEYS = {pygame.K_EQUALS: 1, pygame.K_MINUS: -1}


class BuilderScreen(MenuScreen):
    def __init__(
        self,
        window: Window,
        draft: SheetDraft,
        path: Path | None,
        leave: Callable[[Path | None], None],
        made_up_name: str = "",
    ) -> None:
        """Edit a draft, whose `path` is None until it has a file. `leave` is given the path.

        While the sheet has the `made_up_name`, renaming starts from an empty field.
        """
        super().__init__(window)
        self._made_up_name = made_up_name
        self.draft, self._path, self._leave = draft, path, leave
        self._saved_sheet = draft.sheet
        """The sheet as it was opened, or last saved."""
        self._history: list[SheetDraft] = []
        self._position = BuilderPosition(BuilderTab.BROKEN_RULES if draft.broken_rules else self._tabs[0])
        self._status: StatusMessage | None = None

    @property
    def _tabs(self) -> list[BuilderTab]:
        return list(pages_of(self.draft))

    def lay_out(self, area: FRect) -> None:
        side, main = split_columns(area, SUMMARY_WIDTH, None, gap=MEDIUM)
        top, below = split_rows(main, TOTALS_HEIGHT, None, gap=MEDIUM)
        unsaved = self._path is None or self.draft.sheet != self._saved_sheet
        context = PageContext(
            self.draft,
            self._position,
            self._edit,
            self._move_to,
            self._ask_for_name,
            self._ask_for_variant,
            self._edit_looks,
        )
        self.layer.fill(side, self._side_panel, self.draft, unsaved, bool(self._history))
        self.layer.fill(top, totals_panel, self.draft)
        self.layer.fill(below, tab_panel, context, self._status)

    def _side_panel(self, draft: SheetDraft, unsaved: bool, can_undo: bool) -> Widget:
        label = "Save changes" if unsaved else "Saved"
        undo_tip = "Undo", "Takes back the last change."
        print_tip = "Print", "Writes a record sheet as a PDF, to play from at a table."
        save = Button(label, self._save, id="save", key=SAVE, primary=unsaved, height=56)
        others = [
            SmallButton(
                "Undo", self._undo, id="undo", key=pygame.K_z, tip=undo_tip, dimmed=not can_undo, grow=2
            ),
            SmallButton("Print", self._ask_for_paper, id="print", key=pygame.K_p, tip=print_tip, grow=2),
            Button("Back", self._go_back, id="back", key=pygame.K_ESCAPE, grow=3),
        ]
        return Panel(Column([unit_summary(draft), Column([save, Row(others, gap=6)])], MEDIUM), accent=ALLY)

    def handle(self, event: Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        if key in (pygame.K_TAB, NEXT, PREVIOUS):
            # A pad's left shoulder arrives as NEXT.
            backwards = key == PREVIOUS or (key == NEXT and self.window.devices.device is InputDevice.PAD)
            self._step_tab(-1 if backwards else 1)
        elif key in STEP_KEYS:
            hovered = self.layer.hovered(self.pointer)
            if hovered and isinstance(hotspot := hovered[0], StepHotspot):
                hotspot.on_step(STEP_KEYS[key])
        elif key in ARROWS and self.layer.focus is None:
            self._focus_on_tab()
        elif key == MENU:
            self._save()
        else:
            super().handle(event)

    def may_quit(self) -> bool:
        while self.window.top_screen is not self:
            self.window.back()
        self._offer_to_save(then=partial(self.window.show, None))
        return False

    def _step_tab(self, step: int) -> None:
        tabs = self._tabs
        self._move_to(BuilderPosition(tabs[(tabs.index(self._position.tab) + step) % len(tabs)]))
        if self.layer.focus:
            self._focus_on_tab()

    def _focus_on_tab(self) -> None:
        self.layer.focus_on(option_id("tab", self._position.tab))

    def _move_to(self, position: BuilderPosition) -> None:
        self._status = None
        if position.tab in self._tabs:
            self._position = position

    def _ask(self, title: str, text: str, *answers: DialogButton) -> None:
        self._status = None
        self.window.open(DialogPopup(self.window, Dialog(title, text, (*answers, BACK))))

    def _check(self, edit: Edit) -> bool:
        """Return whether the rules allow an edit, and show why if they don't."""
        reason = self.draft.why_refused(edit)
        self._status = StatusMessage(refusal_text(reason), is_error=True) if reason else None
        return not reason

    def _edit(self, edit: Edit) -> None:
        if self._check(edit) and (sheet := self.draft.sheet_after(edit)) != self.draft.sheet:
            self._history.append(self.draft)
            self._set_draft(SheetDraft(self.draft.book, sheet))

    def _undo(self) -> None:
        self._status = None
        if self._history:
            self._set_draft(self._history.pop())

    def _set_draft(self, draft: SheetDraft) -> None:
        self.draft = draft
        if self._position.tab not in self._tabs:
            self._position = BuilderPosition(self._tabs[0])

    def _ask_for_name(self) -> None:
        self._status, name = None, self.draft.sheet.name
        text = "" if name in (*PLACEHOLDER_NAMES, self._made_up_name) else name
        self.window.open(
            TextPrompt(self.window, "Name", text, lambda typed: self._edit(Rename(typed or name)))
        )

    def _edit_looks(self) -> None:
        self._status = None
        sheet = self.draft.sheet
        if sheet.machine:
            choose_picture(self.window, sheet.looks, lambda looks: self._restyle(replace(sheet, looks=looks)))
        else:
            self.window.open(LooksPopup(self.window, sheet, self._restyle))

    def _restyle(self, sheet: Sheet) -> None:
        self._edit(Restyle(sheet.name, sheet.callsign, sheet.looks))

    def _ask_for_variant(self, talent: str) -> None:
        if self._check(ToggleTalent(talent)):
            answers = [
                DialogButton(
                    f"talent:{name}", name.partition(": ")[2], None, partial(self._edit, ToggleTalent(name))
                )
                for name in variants(self.draft.book, talent)
            ]
            self._ask(talent, "Where is it?", *answers)

    def _save(self, then: Handler | None = None) -> None:
        """Save, and call `then` if that succeeds."""
        sheet, rules = self.draft.sheet, self.draft.book.house_rules
        try:
            with locked():
                path = self._path or free_path(CHARACTERS, sheet.name, rules)
                stored = write_unit(path, sheet, self._saved_sheet, rules)
        except (ChangedOnDisk, CannotAmend) as error:
            save_copy = partial(self._save_as_new_file, then)
            answer = DialogButton("copy", "Save as a new file", pygame.K_RETURN, save_copy)
            self._ask(*CONFLICT_QUESTIONS[type(error)], answer)
            return
        except BadInput as error:
            self._status = StatusMessage(f"It is not saved. {error}", is_error=True)
            return
        self._path, self._saved_sheet = path, stored
        if stored != sheet:
            self._history.clear()
            self._set_draft(SheetDraft(self.draft.book, stored))
            text = f"Saved as {path}, with the changes that were typed into that file meanwhile."
        elif self.draft.why_unfit:
            text = f"Saved as {path}. It can't be fielded until it is mended."
        else:
            text = f"Saved as {path}. Field it from Yours in a skirmish."
        self._status = StatusMessage(text)
        if then:
            then()

    def _save_as_new_file(self, then: Handler | None) -> None:
        self._path = None
        self._save(then)

    def _ask_for_paper(self) -> None:
        answers = [
            DialogButton(paper, name, on_press=partial(self._print, paper))
            for paper, name in PAPER_NAMES.items()
        ]
        self._ask("Print a record sheet", "Which size is your paper?", *answers)

    def _print(self, paper: Paper) -> None:
        book, sheet = self.draft.book, self.draft.sheet
        if reason := self.draft.why_unfit:
            self._status = StatusMessage(f"Mend this before printing. {reason}.", is_error=True)
            return
        try:
            write_sheets(path := with_folder_made(free_sheet_path(sheet.name)), book, [sheet], paper)
        except BadInput as error:
            self._status = StatusMessage(f"It is not printed. {error}", is_error=True)
        else:
            self._status = StatusMessage(f"The record sheet is in {path}")

    def _go_back(self) -> None:
        # Saving on the way out may give it a path, so that is read last.
        self._offer_to_save(then=lambda: self._leave(self._path))

    def _offer_to_save(self, then: Handler) -> None:
        """Call `then`, once any changes have been saved or discarded."""
        if self.draft.sheet == self._saved_sheet:
            then()
            return
        save = DialogButton("save", "Save", pygame.K_RETURN, partial(self._save, then))
        discard = DialogButton("discard", "Discard changes", pygame.K_d, then)
        self._ask("Save first?", f"{self.draft.sheet.name} has changes that aren't saved.", save, discard)
