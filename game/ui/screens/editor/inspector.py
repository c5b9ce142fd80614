"""The inspector has a row for each key of the table that is selected."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import pygame
from msgspec import Struct

from game.editor.document import Address, Document
from game.editor.fields import Field, Kind, entries_of
from game.editor.parts import in_words, shown_fields, things_to_name, title_of
from game.editor.unit_catalogue import UnitCatalogue
from game.render.theme import HIGHLIGHT, SECONDARY, TEXT
from game.rulesets import RULESETS
from game.ui.screens.editor.field_actions import FieldActions
from game.ui.screens.editor.number_entry import number_stepper
from game.ui.toolkit.buttons import Pressable, SmallButton, Tooltip
from game.ui.toolkit.canvas import Handler
from game.ui.toolkit.choices_and_sliders import Choices, Option, Toggle
from game.ui.toolkit.layout import Column, Flow, Row, Spacer, Widget, Wrapper
from game.ui.toolkit.lists import Scroll
from game.ui.toolkit.panels import Panel, Tile
from game.ui.toolkit.pictures import Divider
from game.ui.toolkit.style import BODY, LABEL, MEDIUM, NAME, NOTE, OPAQUE_FILL, SMALL, STRONG, TIGHT
from game.ui.toolkit.text import Paragraph, Text

LABEL_WIDTH, ROW_HEIGHT, CROSS_WIDTH = 132, 34, 36
MOST_BUTTONS, PROSE_LINES = 3, 3


def inspector(
    document: Document,
    address: Address,
    units: UnitCatalogue,
    actions: FieldActions,
    offset: float,
    on_scroll: Callable[[float], None],
) -> Widget:
    table, rows = document.at(address), _Rows(document, address, units, actions)
    body = Column([rows.of(each) for each in shown_fields(table, units)], 6)
    parts = [
        _trail(document, address, units, actions),
        Text(title_of(table, units), NAME),
        _table_buttons(address, actions),
        Divider(),
        Scroll(body, offset, on_scroll, "inspector", grow=1),
    ]
    return Panel(Column(parts), fill=OPAQUE_FILL)


def _trail(
    document: Document, address: Address, units: UnitCatalogue, actions: FieldActions
) -> Widget | None:
    """Return a button for each table that the selected one is in."""
    outer = [
        address[:end] for end in range(1, len(address)) if isinstance(document.at(address[:end]), Struct)
    ]
    buttons = [
        SmallButton(
            f"‹ {title_of(document.at(each), units)}",
            partial(actions.select, each),
            id=_id("up", each),
            max_width=190,
        )
        for each in outer
    ]
    return Flow(buttons, TIGHT) if buttons else None


def _table_buttons(address: Address, actions: FieldActions) -> Widget | None:
    if len(address) == 1:
        return None
    another = SmallButton("Duplicate", partial(actions.duplicate, address), id="duplicate", grow=1)
    remove = SmallButton("Remove", partial(actions.remove, address), id="remove", key=pygame.K_DELETE, grow=1)
    return Row([another if isinstance(address[-1], int) else None, remove], TIGHT)


def _id(verb: str, address: Address) -> str:
    return f"{verb}:{'.'.join(map(str, address))}"


def _pressable(text: str, on_press: Handler, id: str, colour: str = TEXT) -> Widget:
    return Pressable(
        Tile(Text(text, STRONG, colour), (MEDIUM, 0), cut=6), on_press, id=id, height=ROW_HEIGHT, grow=1
    )


def _labelled(label: str, meaning: str, control: Widget) -> Widget:
    name = Tooltip(Text(label, BODY, SECONDARY), (label, meaning), width=LABEL_WIDTH)
    return Row([name, Wrapper(control, grow=1)], SMALL)


@dataclass
class _Rows:
    document: Document
    address: Address
    units: UnitCatalogue
    actions: FieldActions

    def of(self, field: Field) -> Widget:
        address = (*self.address, field.name)
        value = self.document.at(address)
        if field.entries is not None or field.kind is Kind.TABLE:
            return self._list(field, address)
        if field.kind is Kind.OPTIONS:
            return self._options(field, address, value)
        if field.is_prose:
            words = Paragraph(
                value or "Press to write it.", BODY, TEXT if value else SECONDARY, max_lines=PROSE_LINES
            )
            change, tip = partial(self.actions.change, address), (field.label, field.meaning)
            button = Pressable(Tile(words, (MEDIUM, 6), cut=6), change, id=_id("set", address))
            return Column([Tooltip(Text(field.label, BODY, SECONDARY), tip), button], 2)
        return _labelled(field.label, field.meaning, self._control(field, address, value))

    def _control(self, field: Field, address: Address, value: Any) -> Widget:
        actions, id = self.actions, _id("set", address)
        change = partial(actions.change, address)
        match field.kind:
            case Kind.FLAG:
                return Toggle(value, partial(actions.set, address), id)
            case Kind.NUMBER:
                return number_stepper(
                    "None" if value is None else f"{value:.10g}", partial(actions.step, address), change, id
                )
            case Kind.PAIR:
                return Column(
                    [self._part_of_pair(address, index, each) for index, each in enumerate(value)], 2
                )
            case Kind.CHOICE if len(field.type) <= MOST_BUTTONS:
                return Choices(
                    [Option(each, in_words(each)) for each in field.type],
                    value,
                    partial(actions.set, address),
                    id,
                )
            case Kind.CELL | Kind.AREA:
                place = _pressable(_place_in_words(value), partial(actions.add, address), id)
                return Row([place, self._cross(address) if field.optional and value else None], TIGHT)
        return _pressable(
            self._in_words(field, address, value) or "None", change, id, TEXT if value else SECONDARY
        )

    def _in_words(self, field: Field, address: Address, value: Any) -> str:
        match field.kind:
            case Kind.CHOICE:
                return in_words(value)
            case Kind.UNIT:
                return self.units.name_of(value)
            case Kind.LOOKS:
                return "Own picture" if value and (value.portrait or value.token) else "Change…"
            case Kind.NAME_OF if value:
                return things_to_name(self.document, address, self.units).get(value, str(value))
        return value or ""

    def _part_of_pair(self, address: Address, index: int, number: int) -> Widget:
        return number_stepper(
            str(number),
            lambda way: self.actions.set_in_pair(address, index, number + way),
            partial(self.actions.ask_for_part_of_pair, address, index),
            _id("set", (*address, index)),
        )

    def _list(self, field: Field, address: Address) -> Widget:
        entries = entries_of(self.address, self.document.at(self.address), field)
        add = SmallButton("+ Add", partial(self.actions.add, address), id=_id("add", address), width=84)
        name = Tooltip(Text(field.label, LABEL, HIGHLIGHT), (field.label, field.meaning), grow=1)
        heading = Row([name, add if field.entries is not None or not entries else None], height=ROW_HEIGHT)
        return Column([heading, *(self._entry(*each) for each in entries), Spacer(height=2)], 2)

    def _entry(self, address: Address, value: Any) -> Widget:
        if isinstance(value, Struct):
            line = _pressable(
                f"{title_of(value, self.units)}  ›",
                partial(self.actions.select, address),
                _id("open", address),
            )
        else:
            line = Text(_place_in_words(value), grow=1)
        return Row([line, self._cross(address)], TIGHT)

    def _cross(self, address: Address) -> Widget:
        return SmallButton(
            "×",
            partial(self.actions.remove, address),
            id=_id("remove", address),
            tip=("Remove",),
            width=CROSS_WIDTH,
        )

    def _options(self, field: Field, address: Address, chosen: dict[str, str | int]) -> Widget:
        assert self.document.scenario is not None
        rows = []
        for option in RULESETS[self.document.scenario.ruleset].options.values():
            values = option.values
            value = str(chosen.get(option.id, values[0]))
            following = values[(values.index(value) + 1) % len(values)] if value in values else values[0]
            step = partial(
                self.actions.set_option, address, option.id, None if following == values[0] else following
            )
            button = _pressable(
                in_words(value), step, f"option:{option.id}", TEXT if option.id in chosen else SECONDARY
            )
            rows.append(_labelled(in_words(option.id).replace("Ap ", "AP "), option.summary, button))
        return Column(
            [Text(field.label, LABEL, HIGHLIGHT), Text("Press one for its next value.", NOTE), *rows], 2
        )


def _place_in_words(place: tuple[int, ...] | None) -> str:
    if place is None:
        return "Draw it…"
    return "{}, {}".format(*place) if len(place) == 2 else "{2} × {3} m at {0}, {1}".format(*place)
