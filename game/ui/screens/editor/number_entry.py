"""A number in the editor is stepped with two buttons, or pressed to be typed."""

import math
from collections.abc import Callable

from game.ui.toolkit.buttons import SmallButton
from game.ui.toolkit.canvas import Handler
from game.ui.toolkit.choices_and_sliders import Stepper
from game.ui.toolkit.layout import Widget
from game.ui.toolkit.text_prompt import TextPrompt
from game.ui.toolkit.window import Window


def number_stepper(text: str, on_step: Callable[[int], object], on_type: Handler, id: str) -> Widget:
    return Stepper(SmallButton(text, on_type, id=id), on_step, id)


def ask_for_number(
    window: Window, title: str, number: float | None, done: Callable[[float | None], None], fault: str = ""
) -> None:
    """Ask until a number is typed, or nothing, for which `done` is given None."""

    def read(typed: str) -> None:
        try:
            value = float(typed.replace("−", "-")) if typed else None
        except ValueError:
            value = math.nan
        if value is None or math.isfinite(value):
            done(value)
        else:
            ask_for_number(window, title, number, done, f"“{typed}” is not a number, such as 12 or 2.5.")

    window.open(prompt := TextPrompt(window, title, "" if number is None else f"{number:.10g}", read, fault))
    prompt.text_editor.select(0, len(prompt.text_editor.text))
