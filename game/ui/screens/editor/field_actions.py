"""Each of the inspector's buttons asks the player for what it needs, and then edits the draft."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from game.editor import table_edits
from game.editor.document import SIDES, Address, side_of
from game.editor.draft import Draft
from game.editor.fields import Field, Kind, field_at
from game.editor.parts import in_words, things_to_name
from game.engine.scenario import DEFAULT_RULESET, Controller, Crew, Force, Goal, Objective
from game.grid.maps import Prop, PropKind
from game.render.theme import SIDE_COLOURS
from game.ui.screens.editor.number_entry import ask_for_number
from game.ui.screens.editor.placement import Placement
from game.ui.screens.editor.unit_picker import OWN, UnitPicker
from game.ui.shared.looks_popup import LooksPopup
from game.ui.shared.picture_cropper import choose_picture
from game.ui.toolkit.canvas import Handler
from game.ui.toolkit.picker import PickerPopup
from game.ui.toolkit.prose_prompt import ProsePrompt
from game.ui.toolkit.text_editor import TextEditor
from game.ui.toolkit.text_prompt import TextPrompt
from game.ui.toolkit.window import Window
from rules.looks import Looks
from rules.names import RuleError

PARAGRAPHS = ("briefing", "text")
NOTHING = ""
GOAL_NAMES: dict[str, str] = {
    Goal.HOLD: "Hold an area",
    Goal.REACH: "Reach an area",
    Goal.EXTRACT: "Get out at an exit",
    Goal.RETRIEVE: "Carry something out",
    Goal.RESCUE: "Rescue the fallen",
    Goal.SURVIVE: "Survive some rounds",
    Goal.ELIMINATE: "Drop the enemy",
}


class _Person(Struct, frozen=True):
    """This is a force or one of a crew, as the editor of looks sees them."""

    name: str
    miniature: str | None
    looks: Looks
    callsign: str
    scars: tuple[str, ...] = ()


class FieldActions:
    def __init__(
        self, window: Window, draft: Draft, placement: Placement, make_character: Callable[[Handler], None]
    ) -> None:
        """`make_character` opens the builder, and calls what it is given once the player is back."""
        self._window, self._draft, self._placement, self._make_character = (
            window,
            draft,
            placement,
            make_character,
        )

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show why an edit was refused."""
        try:
            yield
        except RuleError as error:
            self._window.notify(str(error))

    def select(self, address: Address) -> None:
        self._placement.cancel()
        self._placement.select(address)

    def set(self, address: Address, value: Any) -> None:
        draft = self._draft
        draft.edit(table_edits.with_value(draft.document, address, value, draft.units))

    def step(self, address: Address, way: int) -> None:
        """Step a number. One that may be left out starts from its least, and is left out again below that."""
        field, value = self._field(address), self._draft.document.at(address)
        if value is None:
            self.set(address, field.low if way > 0 else None)
        else:
            self.set(address, None if field.optional and value + way < field.low else value + way)

    def set_in_pair(self, address: Address, index: int, value: float | None) -> None:
        pair = list(self._draft.document.at(address))
        pair[index] = pair[index] if value is None else value
        self.set(address, pair)

    def ask_for_part_of_pair(self, address: Address, index: int) -> None:
        number = self._draft.document.at(address)[index]
        ask_for_number(
            self._window, self._field(address).label, number, partial(self.set_in_pair, address, index)
        )

    def set_option(self, address: Address, option: str, value: str | None) -> None:
        others = {name: each for name, each in self._draft.document.at(address).items() if name != option}
        self.set(address, others if value is None else others | {option: value})

    def change(self, address: Address) -> None:
        """Ask for a key's new value, in whatever way suits its kind."""
        window, field, value = self._window, self._field(address), self._draft.document.at(address)
        done = partial(self.set, address)
        match field.kind:
            case Kind.TEXT if field.is_prose:
                editor = TextEditor(value, max_length=int(field.high), multiline=field.name in PARAGRAPHS)
                window.open(ProsePrompt(window, field.label, field.meaning, editor, done))
            case Kind.TEXT:
                window.open(
                    prompt := TextPrompt(window, field.label, value or "", done, max_length=int(field.high))
                )
                prompt.text_editor.select(0, len(prompt.text_editor.text))
            case Kind.NUMBER:
                ask_for_number(window, field.label, value, done)
            case Kind.CHOICE:
                names = {each.value: in_words(each) for each in field.type}
                window.open(PickerPopup(window, field.label, names, lambda picked: done(field.type(picked))))
            case Kind.NAME_OF:
                names = things_to_name(self._draft.document, address, self._draft.units)
                names = {NOTHING: "None", **names} if field.optional or field.default is not None else names
                window.open(PickerPopup(window, field.label, names, lambda picked: done(picked or None)))
            case Kind.UNIT:
                self._pick_unit(done)
            case Kind.LOOKS:
                self._change_looks(address[:-1])

    def add(self, address: Address) -> None:
        """Add to a list, or give a key its place or its table."""
        field = self._field(address)
        self._placement.cancel()
        if not table_edits.has_room(self._draft.document, address):
            self._window.notify(f"There is no room for more {field.label.lower()}")
        elif table_edits.needs_unit(field):
            side = self._draft.document.at((*SIDES, side_of(address) or 0))
            group = Controller.CHIMERA.value if side.controller is Controller.CHIMERA else None
            self._pick_unit(partial(self._add, address), group)
        elif field.type is Prop:
            names = {each.value: in_words(each) for each in PropKind}
            self._window.open(PickerPopup(self._window, "Prop", names, partial(self._add, address)))
        elif field.type is Objective:
            replaces = self._draft.document.at(address) == field.default
            title = "They win by this, or if no enemy is left" if replaces else "Another objective"
            self._window.open(PickerPopup(self._window, title, GOAL_NAMES, partial(self._add, address)))
        else:
            self._add(address, "")

    def remove(self, address: Address) -> None:
        with self.reporting():
            self._draft.edit(table_edits.removed(self._draft.document, address))
            self.select(address[:-1])

    def duplicate(self, address: Address) -> None:
        with self.reporting():
            document, copy = table_edits.duplicated(self._draft.document, address)
            self._draft.edit(document)
            self.select(copy)

    def _field(self, address: Address) -> Field:
        return field_at(self._draft.document, address)

    def _add(self, address: Address, choice: str) -> None:
        with self.reporting():
            self._placement.add(address, choice)

    def _pick_unit(self, picked: Callable[[str], None], group: str | None = None) -> None:
        self._draft.read_units_again()
        make = partial(self._make_character, partial(self._pick_unit, picked, OWN))
        has_builder = self._draft.ruleset == DEFAULT_RULESET
        self._window.open(
            picker := UnitPicker(self._window, self._draft.units, picked, make if has_builder else None)
        )
        if group:
            picker.show(group)

    def _change_looks(self, address: Address) -> None:
        table: Force | Crew = self._draft.document.at(address)
        if (listing := self._draft.units.listing(table.unit)) is None:
            return
        looks = table.looks or getattr(listing, "looks", Looks())
        if listing.kind != "character":
            choose_picture(self._window, looks, partial(self.set, (*address, "looks")))
            return

        def done(person: _Person) -> None:
            name = table.name if person.name == listing.name else person.name
            changed = replace(table, name=name, looks=person.looks, callsign=person.callsign or None)
            self._draft.edit(self._draft.document.with_part(address, changed))

        miniature = self._draft.units.loader.book.miniature_and_scale(listing)[0]
        person = _Person(table.name or listing.name, miniature, looks, table.callsign or "")
        self._window.open(
            LooksPopup(self._window, person, done, side_colour=SIDE_COLOURS[self._placement.side])
        )
