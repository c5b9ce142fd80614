"""A popup edits a person's name, callsign and looks."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from random import Random
from typing import Any, Generic, TypeVar, cast

import pygame
from msgspec.structs import replace

from game.content.soldier_looks import filled_in, looks_for
from game.content.soldier_names import draw_names
from game.render.faces import HAIRS, SKINS
from game.render.theme import ALLY, INK, WHITE
from game.render.unit_looks import own_colour
from game.ui.shared.miniature_art import draw_miniature_at_dusk
from game.ui.shared.picture_cropper import choose_picture
from game.ui.shared.portrait import person_portrait
from game.ui.toolkit.buttons import Button, Pressable, SmallButton
from game.ui.toolkit.canvas import CENTRE, Handler
from game.ui.toolkit.choices_and_sliders import Carousel, FormRow, option_id
from game.ui.toolkit.layout import Column, Row, Spacer, Widget
from game.ui.toolkit.panels import PopupPanel, Tile, Tint
from game.ui.toolkit.pictures import Drawing
from game.ui.toolkit.style import HUGE, LARGE, MEDIUM, MUTED, NOTE, SUBHEADING, TIGHT
from game.ui.toolkit.text import Paragraph, Text
from game.ui.toolkit.text_prompt import TextPrompt
from game.ui.toolkit.window import Popup, Window
from rules.looks import OwnColour, Person
from rules.terms import Term

P = TypeVar("P", bound=Person)

WIDTH, PICTURE_SIZE, ROW_HEIGHT, LABEL_WIDTH, SIDE_BUTTON_WIDTH = 1040, 300, 44, 110, 170
STEPPED_PARTS = ("features", "hairstyle", "beard", "headwear", "accessory")
AUTO_TIP = "Auto", "Their place in the squad gives them a colour in each battle."


class LooksPopup(Popup, Generic[P]):
    def __init__(
        self,
        window: Window,
        sheet: P,
        on_done: Callable[[P], None],
        taken_names: Collection[str] = (),
        side_colour: str = ALLY,
    ) -> None:
        """Edit a struct such as a `Sheet`. Done passes the result to `on_done`, if anything has changed."""
        super().__init__(window)
        self._on_done, self._taken_names, self._side_colour = on_done, taken_names, side_colour
        self._draws, self._person = Random(), sheet
        # With every part fixed, a change of name leaves the face as it is.
        self._change(looks=filled_in(sheet.name, sheet.looks))
        self._opened = self._person

    def lay_out(self) -> None:
        self.place_panel(self._panel, self._person)

    def _change(self, **changes: object) -> None:
        self._person = cast(P, replace(cast(Any, self._person), **changes))

    def _set_part(self, part: str, value: Term | None) -> None:
        self._change(looks=replace(self._person.looks, **{part: value}))

    def _step_part(self, part: str, way: int) -> None:
        value = getattr(self._person.looks, part)
        options = list(value.__class__)
        self._set_part(part, options[(options.index(value) + way) % len(options)])

    def _another_name(self) -> None:
        self._change(name=draw_names(self._draws, 1, {self._person.name, *self._taken_names})[0])

    def _another_face(self) -> None:
        looks = self._person.looks
        self._change(looks=replace(looks_for(self._draws, [looks]), colour=looks.colour, token=looks.token))

    def _choose_picture(self) -> None:
        choose_picture(self.window, self._person.looks, lambda looks: self._change(looks=looks))

    def _ask(self, title: str, text: str, done: Callable[[str], None]) -> None:
        self.window.open(prompt := TextPrompt(self.window, title, text, done))
        prompt.text_editor.select(0, len(prompt.text_editor.text))

    def _ask_for_name(self) -> None:
        name = self._person.name
        self._ask("Name", name, lambda typed: self._change(name=typed or name))

    def _ask_for_callsign(self) -> None:
        self._ask("Callsign", self._person.callsign, lambda typed: self._change(callsign=typed))

    def _finish(self) -> None:
        self.window.back()
        if self._person != self._opened:
            self._on_done(self._person)

    def _panel(self, who: P) -> Widget:
        body = Row([self._pictures(who), self._controls(who)], gap=HUGE)
        return PopupPanel("Name and looks", body, self.window.back, "Cancel", width=WIDTH)

    def _pictures(self, who: P) -> Widget:
        portrait = person_portrait(who, self._side_colour, PICTURE_SIZE)
        scars = ", ".join(each.replace("-", " ") for each in dict.fromkeys(who.scars))
        parts = [
            portrait,
            SmallButton("Use your own picture…", self._choose_picture, id="picture", key=pygame.K_p),
            Drawing(partial(draw_miniature_at_dusk, portrait), grow=1),
            Paragraph(f"Scars: {scars}.", NOTE) if scars else None,
        ]
        return Column(parts, gap=MEDIUM, width=PICTURE_SIZE)

    def _controls(self, who: P) -> Widget:
        another_name = SmallButton(
            "Another name", self._another_name, id="another-name", key=pygame.K_n, width=SIDE_BUTTON_WIDTH
        )
        auto = SmallButton(
            "Auto",
            partial(self._set_part, "colour", None),
            id="colour:auto",
            tip=AUTO_TIP,
            selected=who.looks.colour is None,
        )
        colours = {each: own_colour(each, self._side_colour) for each in OwnColour}
        rows = {
            "Name": Row([_typed("name", who.name, self._ask_for_name), another_name], TIGHT),
            "Callsign": _typed("callsign", who.callsign, self._ask_for_callsign),
            "Skin": Row(self._swatches("skin", SKINS), TIGHT),
            "Hair": Row(self._swatches("hair", HAIRS), TIGHT),
            **{part.capitalize(): self._carousel(part) for part in STEPPED_PARTS},
            "Colour": Row([auto, *self._swatches("colour", colours)], TIGHT),
        }
        buttons = [
            Button("Another face", self._another_face, id="another-face", key=pygame.K_f, grow=1),
            Button("Done", self._finish, id="done", key=pygame.K_RETURN, primary=True, grow=1),
        ]
        form = Column([FormRow(label, control, LABEL_WIDTH) for label, control in rows.items()])
        return Column([form, Row(buttons)], gap=LARGE, grow=1)

    def _carousel(self, part: str) -> Widget:
        return Carousel(
            getattr(self._person.looks, part).label, partial(self._step_part, part), "choice", part
        )

    def _swatches(self, part: str, colours: Mapping[Any, str]) -> list[Widget]:
        def swatch(value: Term, colour: str) -> Widget:
            chosen = value == getattr(self._person.looks, part)
            patch = Tint(Spacer(), fill=colour)
            framed = Tint(Tint(patch, padding=3, fill=INK), padding=3, fill=WHITE if chosen else INK)
            # The colours are named as the first side wears them.
            tip = () if part == "colour" and self._side_colour != ALLY else (value.label,)
            choose, id = partial(self._set_part, part, value), option_id(part, value)
            return Pressable(framed, choose, id=id, tip=tip, grow=1, height=ROW_HEIGHT)

        return [swatch(value, colour) for colour, value in _first_of_each(colours).items()]


def _first_of_each(colours: Mapping[Term, str]) -> dict[str, Term]:
    """Return the first choice that gives each colour, as some sides have fewer shades than choices."""
    firsts: dict[str, Term] = {}
    for value, colour in colours.items():
        firsts.setdefault(colour, value)
    return firsts


def _typed(id: str, text: str, on_press: Handler) -> Widget:
    words = [Text(text, SUBHEADING, grow=1), Text("Press to type", MUTED, size=16)]
    tile = Tile(Row(words, align=CENTRE), (MEDIUM, 0), cut=6)
    return Pressable(tile, on_press, id=id, grow=1, height=ROW_HEIGHT)
