"""A text field shows what a `TextEditor` holds."""

from dataclasses import KW_ONLY, dataclass
from functools import partial

from pygame import FRect

from game.render.theme import ALLY, DISABLED, HIGHLIGHT, INK, TEXT, Typeface, mix_colours
from game.ui.toolkit.buttons import Interactive
from game.ui.toolkit.canvas import Canvas, DragArea, Handler, Point, ScrollArea
from game.ui.toolkit.layout import Size
from game.ui.toolkit.style import TextStyle
from game.ui.toolkit.text import Text
from game.ui.toolkit.text_editor import TextEditor
from game.ui.toolkit.text_lines import TextLines

STYLE = TextStyle(24, Typeface.STRONG)
INSET_X, INSET_Y = 16, 8
CURSOR_WIDTH = 2
SELECTION = mix_colours(ALLY, INK, 0.6)


@dataclass(eq=False)
class TextField(Interactive):
    """It takes keys while its editor is the screen's `text_editor`. Build its panel from `editor.state`."""

    editor: TextEditor
    placeholder: str = ""
    _: KW_ONLY
    rows: int = 1
    on_press: Handler | None = None
    """It is called by a click, or by Enter or a pad when the field has the focus."""

    def content_size(self, scale: float, room: float) -> Size:
        return 0, STYLE.line_height * self.rows + 2 * INSET_Y

    def draw(self, canvas: Canvas, box: FRect) -> None:
        editor, state = self.editor, self.editor.state
        canvas.plate((box.x, box.y, box.width, box.height), fill=INK, edge=HIGHLIGHT, cut=6)
        view = box.inflate(-2 * INSET_X, -2 * INSET_Y if editor.multiline else STYLE.line_height - box.height)
        text, cursor, (start, end) = state.text, state.cursor, state.selection
        if state.composing:
            text = text[:start] + state.composing + text[end:]
            cursor, end = start + state.composing_cursor, start + len(state.composing)
        wrap_width = view.width - CURSOR_WIDTH if editor.multiline else None
        lines = editor.lines = TextLines(text, canvas.scale, STYLE, wrap_width)
        row = lines.row_of(cursor)
        caret = FRect(lines.x_of(cursor, row), row * STYLE.line_height, CURSOR_WIDTH, STYLE.line_height)
        origin = self._scroll(lines, caret, view)

        inner = Canvas(canvas.scale, view.width, view.height)
        self._draw_lines(inner, lines, origin, (start, end))
        caret.move_ip(origin)
        # Spaces may hang past the end of a wrapped line.
        caret.right = min(caret.right, view.width)
        inner.fill((caret.x, caret.y, caret.width, caret.height), HIGHLIGHT)
        canvas.picture(inner.surface, view.x, view.y)
        canvas.words += [(line, place.move(view.topleft).clip(view)) for line, place in inner.words]
        if not text:
            Text(self.placeholder, STYLE, DISABLED).draw(
                canvas, FRect(view.x + 5, view.y, view.width - 5, STYLE.line_height)
            )
        canvas.caret = caret.move(view.topleft).clamp(view)
        self._take_pointer(canvas, box, (view.x - box.x + origin[0], view.y - box.y + origin[1]))

    def _scroll(self, lines: TextLines, caret: FRect, view: FRect) -> Point:
        """Scroll no further than is needed to show the cursor, and return where the text then begins."""
        editor = self.editor
        if editor.multiline:
            near, far, room, whole = caret.top, caret.bottom, view.height, len(lines.spans) * caret.height
        else:
            near, far, room = caret.left, caret.right, view.width
            whole = max(lines.x_of(place, 0) for place in lines.spans[0]) + CURSOR_WIDTH
        wanted = editor.state.scrolled_to
        if wanted is None:
            wanted = max(far - room, min(editor.view_offset, near))
        offset = editor.view_offset = max(0, min(wanted, whole - room))
        return (0, -offset) if editor.multiline else (-offset, 0)

    def _draw_lines(self, canvas: Canvas, lines: TextLines, origin: Point, marked: tuple[int, int]) -> None:
        """Draw the lines in view. The `marked` span is the selection, or what is being composed."""
        step = STYLE.line_height
        for row, (first, last) in enumerate(lines.spans):
            x, y = origin[0], origin[1] + row * step
            if not -step < y < canvas.height:
                continue
            start, end = max(first, marked[0]), min(last, marked[1])
            if start < end:
                left, right = sorted((lines.x_of(start, row), lines.x_of(end, row)))
                if self.editor.state.composing:
                    canvas.fill((x + left, y + step - 2, right - left, 2), TEXT)
                else:
                    canvas.fill((x + left, y, right - left, step), SELECTION)
            line = Text(lines.text[first:last], STYLE)
            line.draw(canvas, FRect(x, y, line.measure(canvas.scale)[0] + 1, step))

    def _take_pointer(self, canvas: Canvas, box: FRect, origin: Point) -> None:
        editor = self.editor
        canvas.drag_areas.append(DragArea(self.id, FRect(box), partial(self._point_at, origin)))
        if editor.multiline:
            canvas.scroll_areas.append(
                ScrollArea(FRect(box), lambda distance: editor.scroll_to(editor.view_offset + distance))
            )
        if self.on_press:
            self.add_hotspot(canvas, box, self.on_press)

    def _point_at(self, origin: Point, point: Point, clicked: bool) -> None:
        row = int((point[1] - origin[1]) // STYLE.line_height)
        self.editor.point_at(self.editor.current_lines().place_at(point[0] - origin[0], row), clicked)
        if clicked and self.on_press:
            self.on_press()
