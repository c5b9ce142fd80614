"""A figure that goes up and down has a − button, a + button and a row of pips."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from game.aegis.character_editing.edits import Edit
from game.render.theme import ALLY, DISABLED, DIVIDER_COLOUR, ENEMY, INK, TEXT, mix_colours
from game.ui.screens.builder.page_context import PageContext, with_refusal
from game.ui.toolkit.buttons import Pressable, Tooltip
from game.ui.toolkit.canvas import Canvas, Hotspot, Tip
from game.ui.toolkit.choices_and_sliders import option_id
from game.ui.toolkit.layout import Widget, Wrapper
from game.ui.toolkit.pictures import Drawing
from game.ui.toolkit.style import RAISED_FILL

DIMMED_SIGN = mix_colours(DISABLED, INK, 0.45)
FREE_PIP = mix_colours(ALLY, INK, 0.5)
SIGN_LENGTH, SIGN_THICKNESS = 12, 2


@dataclass(frozen=True)
class SteppedFigure:
    """This makes the controls of one figure. The − and + keys work while any of them is hovered."""

    context: PageContext
    id: str
    edit_for: Callable[[int], Edit]
    """It returns the edit for a step of -1 or 1."""

    def step(self, step: int) -> None:
        self.context.on_edit(self.edit_for(step))

    def button(self, step: int, tip: Tip, width: float) -> Widget:
        draft, edit = self.context.draft, self.edit_for(step)
        reason = draft.why_refused(edit)
        enabled = not reason and draft.sheet_after(edit) != draft.sheet
        face = Drawing(partial(_draw_step_button, step, enabled))
        id, tip = option_id(self.id, step), with_refusal(tip, reason)
        return _StepKeyArea(Pressable(face, partial(self.step, step), id=id, tip=tip), self.step, width=width)

    def label(self, child: Widget, tip: Tip) -> Widget:
        """Return the part that names the figure and explains it, which fills the rest of its row."""
        return _StepKeyArea(Tooltip(child, tip, option_id(self.id, 0)), self.step, grow=1)


@dataclass(frozen=True, kw_only=True)
class StepHotspot(Hotspot):
    """While this hotspot is hovered, the − and + keys pass -1 and 1 to `on_step`."""

    on_step: Callable[[int], None]


@dataclass(eq=False)
class _StepKeyArea(Wrapper):
    on_step: Callable[[int], None]

    def draw(self, canvas: Canvas, box: FRect) -> None:
        self.child.draw(canvas, box)
        canvas.hotspots[-1] = StepHotspot(**vars(canvas.hotspots[-1]), on_step=self.on_step)


def _draw_step_button(step: int, enabled: bool, canvas: Canvas, box: FRect) -> None:
    canvas.plate((box.x, box.y, box.width, box.height), fill=RAISED_FILL if enabled else INK, cut=5)
    strokes = [(SIGN_LENGTH, SIGN_THICKNESS)]
    if step > 0:
        strokes.append((SIGN_THICKNESS, SIGN_LENGTH))
    for width, height in strokes:
        stroke = box.centerx - width / 2, box.centery - height / 2, width, height
        canvas.fill(stroke, TEXT if enabled else DIMMED_SIGN)


@dataclass(eq=False)
class Pips(Widget):
    """Of `limit` pips, `value` are lit. The first `free` are dimmer, and any over the limit are red."""

    value: int
    limit: int
    free: int = 0

    def draw(self, canvas: Canvas, box: FRect) -> None:
        count = max(self.value, self.limit, 1)
        pitch = box.width / count
        slant, gap = min(box.height / 4, pitch / 3), min(3, pitch / 4)
        for index in range(count):
            left, right = box.x + pitch * index, box.x + pitch * (index + 1) - gap
            corners = [(left + slant, box.y), (right, box.y), (right - slant, box.bottom), (left, box.bottom)]
            if index >= self.value:
                canvas.polygon(corners, INK, DIVIDER_COLOUR)
            else:
                colour = ENEMY if index >= self.limit else FREE_PIP if index < self.free else ALLY
                canvas.polygon(corners, colour, colour)
