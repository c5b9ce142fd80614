"""Typing a few words, with an on-screen keyboard for a pad or a finger."""

import unicodedata
from collections.abc import Callable

import pygame
from pygame import Event

from game.render.theme import CHOICE, DISABLED, INK, TEXT, Typeface, printable
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import Box, Canvas
from game.ui.toolkit.layer import MIDDLE
from game.ui.toolkit.widgets import HEAD, INSET
from game.ui.toolkit.window import Popup, Window

LONGEST = 24
LETTERS = ("1234567890", "QWERTYUIOP", "ASDFGHJKL'", "ZXCVBNM-.&")
ACCENTED = "aáàâäãåæą cçćč dďđ eéèêëěę gğ iíìîï lł nñńň oóòôöõøő rř sśšş tť uúùûüůű yýÿ zźżž"
KEY = 64
WIDTH = 2 * INSET + KEY * len(LETTERS[0]) - 6


def typed(text: str, event: Event) -> str:
    """Some text, after an event."""
    if event.type == pygame.TEXTINPUT:
        return unicodedata.normalize("NFC", text + printable(event.text))[: max(LONGEST, len(text))]
    return text[:-1] if event.type == pygame.KEYDOWN and event.key == pygame.K_BACKSPACE else text


def accented(text: str) -> str:
    """With the next form of its last letter."""
    last = text[-1:]
    for forms in f"{ACCENTED} {ACCENTED.upper()}".split():
        if last and last in forms:
            return text[:-1] + forms[(forms.index(last) + 1) % len(forms)]
    return text


def field(canvas: Canvas, text: str, prompt: str, box: Box) -> None:
    x, y, width, height = box
    canvas.plate(box, fill=INK, edge=CHOICE, cut=6)
    colour, baseline = TEXT if text else DISABLED, y + height / 2 + 8
    end = canvas.text(text or prompt, x + 18, baseline, 24, colour, Typeface.STRONG, room=width - 40)
    canvas.fill((end + 2 if text else x + 13, y + 10, 2, height - 20), CHOICE)


class TextPrompt(Popup):
    typing = True

    def __init__(self, window: Window, title: str, text: str, done: Callable[[str], None]) -> None:
        super().__init__(window)
        self._title, self._text, self._done = title, text, done
        self._armed = False
        """The key that opened it may still be on its way, as text."""
        self._composing = ""
        """What an input method has so far, which is not yet part of the text."""

    def update(self, seconds: float) -> None:
        self._armed = True

    def handle(self, event: Event) -> None:
        if event.type in (pygame.TEXTEDITING, pygame.TEXTINPUT):
            self._composing = event.text if event.type == pygame.TEXTEDITING else ""
        if self._armed and (text := typed(self._text, event)) != self._text:
            self._text, self.layer.focus = text, None
        super().handle(event)

    def press(self, id: str) -> None:
        if id in ("done", "back"):
            self.window.back()
            if id == "done":
                self._done(self._text.strip())
        elif id == "erase":
            self._text = self._text[:-1]
        elif id == "accent":
            self._text = accented(self._text)
        else:
            letter = id.removeprefix("key:")
            self._text = (self._text + (letter.lower() if self._text[-1:].strip() else letter))[:LONGEST]

    def lay_out(self) -> None:
        self.layer.place(self.layer.paint(_paint, self._title, self._text + self._composing), MIDDLE)


def _paint(scale: float, title: str, text: str) -> Canvas:
    top, inner = HEAD + 72, WIDTH - 2 * INSET
    canvas = widgets.sheet(scale, title, WIDTH, top + 54 * len(LETTERS) + 48 + INSET, "Cancel")
    field(canvas, text, "", (INSET, HEAD, inner, 52))
    for row, letters in enumerate(LETTERS):
        for column, letter in enumerate(letters):
            widgets.tab(canvas, f"key:{letter}", letter, (INSET + KEY * column, top + 54 * row, KEY - 6, 48))
    y = top + 54 * len(LETTERS)
    widgets.tab(canvas, "erase", "Erase", (INSET, y, 2 * KEY - 6, 48))
    widgets.tab(canvas, "key: ", "Space", (INSET + 2 * KEY, y, 3 * KEY - 6, 48))
    tip = "Accent", "Each press gives the last letter its next accent."
    widgets.tab(canvas, "accent", "é ñ ö", (INSET + 5 * KEY, y, 2 * KEY - 6, 48), tip=tip)
    canvas.button("done", "Done", (INSET + 7 * KEY, y, 3 * KEY - 6, 48), pygame.K_RETURN, primary=True)
    return canvas
