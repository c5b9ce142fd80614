"""The editor's first screen starts something new, or opens one of the player's own files."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import FRect

from game.content.importers import import_file
from game.content.importers.importing import SUFFIXES, save_imported
from game.content.importers.picture import is_picture_file
from game.content.shipped import shipped_maps, shipped_missions, shipped_scenarios
from game.editor import recovery
from game.editor.draft import Draft
from game.editor.new_documents import blank_map, document_on
from game.editor.opening import is_importable, open_draft
from game.engine.scenario import DEFAULT_RULESET, RulesetName
from game.files import pictures
from game.files.player_folder import MAPS, PACK, SCENARIOS, is_file, is_pack, playable_files, stem_of
from game.files.reading import BadInput
from game.grid.generation.generate import generate
from game.grid.generation.recipe import Landscape, MapRecipe, fresh_seed
from game.grid.maps import Map
from game.render.theme import HIGHLIGHT, printable
from game.rulesets import RULESETS
from game.skirmish.draft import open_book
from game.ui import routes
from game.ui.screens.editor.alignment_screen import AlignmentScreen
from game.ui.shared.file_browser import FileBrowser
from game.ui.shared.menu_screen import MenuScreen
from game.ui.toolkit.buttons import Button, Pressable, SmallButton
from game.ui.toolkit.canvas import CENTRE, Handler
from game.ui.toolkit.choices_and_sliders import Choices, Option
from game.ui.toolkit.layout import Column, Row, Spacer, Widget, split_columns
from game.ui.toolkit.lists import PagedGrid
from game.ui.toolkit.panels import Panel, Tile
from game.ui.toolkit.picker import PickerPopup
from game.ui.toolkit.style import LARGE, MEDIUM, MUTED, NOTE, SUBHEADING, TIGHT, TITLE, WIDE
from game.ui.toolkit.text import Heading, Paragraph, Text
from game.ui.toolkit.window import Window

NEW_WIDTH, FILE_CELL = 640, (340, 68)
MAP_ALONE = RulesetName("")
IMPORT_NOTE = "Choose a picture of a map, or a Universal VTT or Tiled file. You can also drop one here."


class _OwnFile(NamedTuple):
    name: str
    kind: str
    on_open: Handler


def edit_file(
    window: Window, path: Path, as_copy: bool = False, ruleset: RulesetName = DEFAULT_RULESET
) -> None:
    """Open a file in the editor. An imported map gets a scenario of `ruleset`. Raises BadInput."""
    if is_picture_file(path):
        image = pictures.read_picture(path, pictures.LONGEST_SIDE)
        window.show(AlignmentScreen(window, path, image, partial(_start_on, window, ruleset)))
    elif is_importable(path):
        imported = import_file(path, open_book(window.rules))
        if imported.scenario and (scenario := save_imported(imported, window.rules)[1]):
            routes.editor(window, open_draft(scenario, window.rules))
        else:
            _start_on(window, ruleset, imported.map)
        if imported.warnings:
            window.show_error(BadInput(path.name, "", "; ".join(imported.warnings)))
    else:
        draft = open_draft(path, window.rules, as_copy)
        if as_copy or is_pack(path):
            window.confirm("This is a copy. The original stays as it is.")
        routes.editor(window, draft)


def _start_on(window: Window, ruleset: RulesetName, map: Map) -> None:
    draft = Draft(document_on(map, ruleset), window.rules)
    if map.picture:
        draft.settled = None
    routes.editor(window, draft)


class StartScreen(MenuScreen):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._ruleset, self._page = DEFAULT_RULESET, 0
        self._files = [
            *self._kept_drafts(),
            *self._own_files(SCENARIOS, "Scenario"),
            *self._own_files(MAPS, "Map"),
        ]

    def _kept_drafts(self) -> list[_OwnFile]:
        files = []
        for path in recovery.kept_drafts():
            try:
                draft = recovery.recover(path, self.window.rules)
            except BadInput as error:
                self.window.show_error(error)
            else:
                reopen = partial(routes.editor, self.window, draft)
                files.append(_OwnFile(draft.document.name, "Unsaved changes, kept for you", reopen))
        return files

    def _own_files(self, folder: str, kind: str) -> list[_OwnFile]:
        paths = filter(is_file, playable_files(folder))
        return [_OwnFile(printable(stem_of(each.name)), kind, partial(self._try, each)) for each in paths]

    def take_file(self, path: Path) -> bool:
        edit_file(self.window, path, ruleset=self._ruleset)
        return True

    def _try(self, path: Path) -> None:
        try:
            self.take_file(path)
        except BadInput as error:
            self.window.show_error(error)

    def _browse(self, title: str, note: str, suffixes: tuple[str, ...]) -> None:
        opened = partial(edit_file, self.window, ruleset=self._ruleset)
        self.window.open(FileBrowser(self.window, title, note, suffixes, opened))

    def _generate(self, landscape: Landscape) -> None:
        _start_on(self.window, self._ruleset, generate(MapRecipe(landscape, seed=fresh_seed())))

    def _pick_shipped(self, title: str, paths: list[Path]) -> None:
        names = {str(each): each.stem.replace("-", " ").title() for each in paths}
        self.window.open(PickerPopup(self.window, title, names, lambda path: self._copy(Path(path))))

    def _copy(self, path: Path) -> None:
        draft = open_draft(path, self.window.rules)
        if not draft.document.scenario:
            draft = Draft(document_on(draft.document.map, self._ruleset), draft.rules, draft.sources)
        routes.editor(self.window, draft)

    def _choose_game(self, ruleset: RulesetName) -> None:
        self._ruleset = ruleset

    def _turn_to(self, page: int) -> None:
        self._page = page

    def lay_out(self, area: FRect) -> None:
        left, right = split_columns(area, NEW_WIDTH, None, gap=WIDE)
        self.layer.fill(left, self._new_panel, self._ruleset)
        self.layer.fill(right, self._files_panel, self._page)

    def _new_panel(self, ruleset: RulesetName) -> Widget:
        window = self.window
        games = [
            *(Option(name, each.title) for name, each in RULESETS.items()),
            Option(MAP_ALONE, "A map alone"),
        ]
        browse = partial(self._browse, "Import a map", IMPORT_NOTE, (*pictures.SUFFIXES, *SUFFIXES))
        landscapes = [
            SmallButton(
                each.capitalize(), partial(self._generate, each), id=f"generate:{each}", grow=1, height=48
            )
            for each in Landscape
        ]
        scenarios = partial(
            self._pick_shipped, "Copy a scenario", [*shipped_scenarios().values(), *shipped_missions()]
        )
        maps = partial(self._pick_shipped, "Copy a map", list(shipped_maps().values()))
        copies = [
            Button("A scenario", scenarios, id="copy-scenario", grow=1),
            Button("A map", maps, id="copy-map", grow=1),
        ]
        parts = [
            Text("Editor", TITLE),
            _step("Make a scenario for", Choices(games, ruleset, self._choose_game, "game", height=44)),
            _step(
                "On a map that you own",
                Button("Import a picture or a map", browse, id="import", key=pygame.K_i, primary=True),
                Paragraph(
                    "Any picture will do. You line a grid up with it, and draw its walls and doors.", MUTED
                ),
            ),
            _step(
                "On open ground",
                Button("Blank map", partial(_start_on, window, ruleset, blank_map()), id="blank"),
            ),
            _step("On a generated map", Row(landscapes, TIGHT)),
            _step("From a copy of one of the game's own", Row(copies)),
            Spacer(),
            Button("Back", window.go_home, id="back", key=pygame.K_ESCAPE),
        ]
        return Panel(Column(parts, WIDE), WIDE, accent=HIGHLIGHT)

    def _files_panel(self, page: int) -> Widget:
        browse = partial(self._browse, "Open", "Choose a scenario, a map or a pack.", (".toml", PACK))
        elsewhere = SmallButton("Open a file from elsewhere…", browse, id="open", width=280)
        header = Row([Text("Your own", TITLE, size=32, grow=1), elsewhere])
        grid = PagedGrid(self._files, _file_cell, FILE_CELL, page, self._turn_to, grow=1)
        empty = Text(
            "What you save is listed here, and on the title screen.", MUTED, size=22, align=CENTRE, grow=1
        )
        return Panel(Column([header, grid if self._files else empty], LARGE), WIDE)


def _step(heading: str, *parts: Widget) -> Widget:
    return Column([Heading(heading), *parts])


def _file_cell(file: _OwnFile) -> Widget:
    lines = Column([Text(file.name, SUBHEADING), Text(file.kind, NOTE)], 0, justify=CENTRE)
    return Pressable(Tile(lines, (MEDIUM, 0)), file.on_open, id=f"open:{file.kind}:{file.name}")
