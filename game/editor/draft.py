"""A draft is a document with its history, and the files that it came from."""

import secrets
from pathlib import Path

from msgspec import Struct

from game.editor.document import Document
from game.editor.unit_catalogue import UnitCatalogue
from game.engine.scenario import DEFAULT_RULESET, RulesetName
from game.files.player_folder import SCENARIOS, home
from rules.house_rules import HouseRules


class SourceFile(Struct, frozen=True):
    path: str = ""
    """It is saved here. If this is empty, it is saved as a new file in the player's folder."""
    contents: bytes = b""
    """This is what the file held when it was last read or written, or what it is a copy of."""


class Sources(Struct, frozen=True):
    scenario: SourceFile = SourceFile()
    map: SourceFile = SourceFile()
    map_name: str = ""
    """The scenario names its map so. It is empty while the map is in no file."""
    named_in: str = ""
    """Every name in the document means what it would in this file."""

    @property
    def naming_file(self) -> Path:
        return Path(self.named_in) if self.named_in else (home() / SCENARIOS / ".draft").absolute()


class Draft:
    def __init__(self, document: Document, rules: HouseRules = (), sources: Sources | None = None) -> None:
        self.document, self.rules, self.sources = document, rules, sources or Sources()
        self.settled: Document | None = document
        """Leaving loses nothing while the document is this one."""
        self.id = secrets.token_hex(6)
        self._earlier: list[Document] = []
        self._later: list[Document] = []
        self.units = self._catalogue()

    @property
    def ruleset(self) -> RulesetName:
        return self.document.scenario.ruleset if self.document.scenario else DEFAULT_RULESET

    @property
    def path(self) -> Path | None:
        """Return the scenario's file, or the map's if there is no scenario."""
        file = self.sources.scenario if self.document.scenario else self.sources.map
        return Path(file.path) if file.path else None

    @property
    def has_changes(self) -> bool:
        return self.document != self.settled

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def can_redo(self) -> bool:
        return bool(self._later)

    def edit(self, document: Document, since: Document | None = None) -> None:
        """Make an edit. Those of one drag are one step, as each gives the document that it began `since`."""
        if since is not None and since is not self.document and self._earlier and self._earlier[-1] is since:
            self.document = self._earlier.pop()
        if document != self.document:
            self._earlier.append(self.document)
            self._later.clear()
            self._show(document)

    def undo(self) -> None:
        if self._earlier:
            self._later.append(self.document)
            self._show(self._earlier.pop())

    def redo(self) -> None:
        if self._later:
            self._earlier.append(self.document)
            self._show(self._later.pop())

    def read_units_again(self) -> None:
        self.units = self._catalogue()

    def _show(self, document: Document) -> None:
        ruleset, self.document = self.ruleset, document
        if self.ruleset != ruleset:
            self.read_units_again()

    def _catalogue(self) -> UnitCatalogue:
        return UnitCatalogue(self.ruleset, self.rules, self.sources.naming_file)
