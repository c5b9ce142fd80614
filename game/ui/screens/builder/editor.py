"""The screen on which a character or a Frame is made."""

from collections.abc import Callable
from pathlib import Path

import pygame
from pygame import Event, Surface

from game.aegis.character_files import write_unit
from game.content.naming import free_path, free_sheet_path
from game.files.player_folder import CHARACTERS, with_folder_made
from game.files.reading import BadInput
from game.files.toml_text import CannotAmend
from game.files.writing import ChangedOnDisk, locked
from game.printing import Paper, write_sheets
from game.ui.screens.builder import tab_panel, totals, unit_summary
from game.ui.screens.builder.draft import BuilderPosition, SheetDraft
from game.ui.screens.builder.edits import STEPPED, UNNAMED
from game.ui.screens.builder.menu_screen import GAP, MenuScreen
from game.ui.screens.builder.parts import refused
from game.ui.screens.builder.tab_panel import FAULTS, Notice, pages_of
from game.ui.screens.builder.talents_page import variants
from game.ui.toolkit.dialogs import BACK, Dialog, DialogButton, DialogPopup
from game.ui.toolkit.input.key_labels import InputDevice
from game.ui.toolkit.input.keys import ARROWS, MENU, NEXT, PREVIOUS
from game.ui.toolkit.text_prompt import TextPrompt
from game.ui.toolkit.window import Window

PAPERS = {Paper.A4: "A4", Paper.LETTER: "Letter"}
CONFLICTS = {
    ChangedOnDisk: (
        "Changed elsewhere",
        "Its file has been changed since you opened it, in a way that doesn't go with your changes here.",
    ),
    CannotAmend: (
        "Not saved",
        "Your changes can't be put into its file without disturbing what is typed there.",
    ),
}
STEPS = {pygame.K_EQUALS: 1, pygame.K_MINUS: -1}


class BuilderScreen(MenuScreen):
    def __init__(
        self, window: Window, draft: SheetDraft, path: Path | None, leave: Callable[[Path | None], None]
    ) -> None:
        """With no path, it has no file yet."""
        super().__init__(window)
        self.draft, self._path, self._leave = draft, path, leave
        self._kept = draft.sheet
        """As it was opened, or last saved."""
        self._history: list[SheetDraft] = []
        self._place = BuilderPosition(FAULTS if draft.faults else next(iter(pages_of(draft))))
        self._notice = Notice()

    def handle(self, event: Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        if key in (pygame.K_TAB, NEXT, PREVIOUS):
            # A pad's left shoulder arrives as NEXT.
            back = key == PREVIOUS or (key == NEXT and self.window.devices.device is InputDevice.PAD)
            tabs = list(pages_of(self.draft))
            self.press(id := f"tab:{tabs[(tabs.index(self._place.tab) + (-1 if back else 1)) % len(tabs)]}")
            if self.layer.focus:
                self.layer.focus_on(id)
        elif key in STEPS:
            found = self.layer.hovered(self.pointer)
            if found and found[0].id.partition(":")[0] in STEPPED:
                self.press(f"{found[0].id.rpartition(':')[0]}:{STEPS[key]}")
        elif key in ARROWS and self.layer.focus is None:
            self.layer.focus_on(f"tab:{self._place.tab}")
        elif key == MENU:
            self.press("save")
        else:
            super().handle(event)

    def press(self, id: str) -> None:
        verb, _, value = id.partition(":")
        window, sheet, self._notice = self.window, self.draft.sheet, Notice()
        match verb:
            case "tab":
                self._place = BuilderPosition(value) if value in pages_of(self.draft) else self._place
            case "group":
                self._place = self._place._replace(group=value, page=0)
            case "page":
                self._place = self._place._replace(page=int(value))
            case "carried":
                self._place = self._place._replace(carried=int(value))
            case "rename":
                text = "" if sheet.name in UNNAMED.values() else sheet.name
                window.open(
                    TextPrompt(window, "Name", text, lambda name: self._edit(f"name:{name or sheet.name}"))
                )
            case "choose":
                self._choose(value)
            case "undo":
                self._adopt(self._history.pop() if self._history else self.draft)
            case "save":
                self._save()
            case "print":
                options = (*(DialogButton(paper, label) for paper, label in PAPERS.items()), BACK)
                dialog = Dialog("Print a record sheet", "Which size is your paper?", options)
                window.open(DialogPopup(window, dialog, self._print))
            case "back":
                self._before_leaving(lambda: self._leave(self._path))
            case _:
                self._edit(id)

    def may_quit(self) -> bool:
        while self.window.scene is not self:
            self.window.back()
        self._before_leaving(lambda: self.window.show(None))
        return False

    def _edit(self, press: str) -> None:
        if why := self.draft.why(press):
            self._notice = Notice(refused(why)[0], bad=True)
        elif (after := self.draft.after(press)) != self.draft.sheet:
            self._history.append(self.draft)
            self._adopt(SheetDraft(self.draft.book, after))

    def _adopt(self, draft: SheetDraft) -> None:
        self.draft = draft
        if self._place.tab not in pages_of(draft):
            self._place = BuilderPosition(next(iter(pages_of(draft))))

    def _choose(self, talent: str) -> None:
        if why := self.draft.why(f"talent:{talent}"):
            self._notice = Notice(refused(why)[0], bad=True)
            return
        options = (
            DialogButton(f"talent:{name}", name.partition(": ")[2])
            for name in variants(self.draft.book, talent)
        )
        self.window.open(
            DialogPopup(self.window, Dialog(talent, "Where is it?", (*options, BACK)), self._edit)
        )

    def _save(self, then: Callable[[], None] = lambda: None) -> None:
        """Save, and call `then` if that succeeds."""
        sheet, rules = self.draft.sheet, self.draft.book.house_rules
        try:
            with locked():
                path = self._path or free_path(CHARACTERS, sheet.name, rules)
                stored = write_unit(path, sheet, self._kept, rules)
        except (ChangedOnDisk, CannotAmend) as error:
            self._ask_about_conflict(CONFLICTS[type(error)], then)
            return
        except BadInput as error:
            self._notice = Notice(f"It is not saved. {error}", bad=True)
            return
        self._path, self._kept = path, stored
        if stored != sheet:
            self._history.clear()
            self._adopt(SheetDraft(self.draft.book, stored))
        where = (
            "It can't be fielded until it is mended"
            if self.draft.unfit
            else "Field it from Yours in a skirmish"
        )
        self._notice = Notice(f"Saved as {path}. {where}.")
        if stored != sheet:
            self._notice = Notice(
                f"Saved as {path}, with the changes that were typed into that file meanwhile."
            )
        then()

    def _ask_about_conflict(self, question: tuple[str, str], then: Callable[[], None]) -> None:
        def save_a_copy(_: str) -> None:
            self._path = None
            self._save(then)

        dialog = Dialog(*question, (DialogButton("copy", "Save as a new file", pygame.K_RETURN), BACK))
        self.window.open(DialogPopup(self.window, dialog, save_a_copy))

    def _print(self, paper: str) -> None:
        book, sheet = self.draft.book, self.draft.sheet
        if self.draft.unfit:
            self._notice = Notice(f"Mend this before printing. {self.draft.unfit}.", bad=True)
            return
        try:
            write_sheets(path := with_folder_made(free_sheet_path(sheet.name)), book, [sheet], Paper(paper))
        except BadInput as error:
            self._notice = Notice(f"It is not printed. {error}", bad=True)
        else:
            self._notice = Notice(f"The record sheet is in {path}")

    def _before_leaving(self, leave: Callable[[], None]) -> None:
        def answer(id: str) -> None:
            if id == "discard":
                leave()
            else:
                self._save(leave)

        if self.draft.sheet == self._kept:
            leave()
            return
        options = (
            DialogButton("save", "Save", pygame.K_RETURN),
            DialogButton("discard", "Discard changes", pygame.K_d),
            BACK,
        )
        dialog = Dialog("Save first?", f"{self.draft.sheet.name} has changes that aren't saved.", options)
        self.window.open(DialogPopup(self.window, dialog, answer))

    def draw(self, screen: Surface) -> None:
        room, layer, draft = self.enter(screen), self.layer, self.draft
        x, width = room.x + unit_summary.WIDTH + GAP, room.width - unit_summary.WIDTH - GAP
        unsaved, lower = self._path is None or draft.sheet != self._kept, room.height - totals.HEIGHT - GAP
        layer.placed += [
            (
                layer.paint(unit_summary.paint_summary, room.height, draft, unsaved, bool(self._history)),
                room.topleft,
            ),
            (layer.paint(totals.paint_ledger, width, draft), (x, room.y)),
            (
                layer.paint(tab_panel.paint_desk, width, lower, draft, self._place, self._notice),
                (x, room.bottom - lower),
            ),
        ]
        layer.draw(screen, self.pointer)
