"""From finished pages to the bytes of a PDF."""

import io
from collections.abc import Iterable

from fpdf import FPDF

from game.ui.printing.blocks import BLACK, PALE, THIN, Block, Ink, Picture, Shape, Text, Tick
from game.ui.printing.fonts import BLANK_WIDTH, Face, runs, width_of
from game.ui.printing.paper import MARGIN, Paper


def render(pages: Iterable[Block], paper: Paper, title: str, landscape: bool = False) -> bytes:
    pdf = FPDF("L" if landscape else "P", unit="mm", format=paper.size)
    pdf.set_auto_page_break(False)
    pdf.set_title(title)
    pdf.set_lang("en-GB")
    for page in pages:
        pdf.add_page()
        for x, y, mark in page.marks(MARGIN, MARGIN):
            match mark:
                case Text():
                    _text(pdf, x, y, mark)
                case Shape():
                    _shape(pdf, x, y, mark)
                case Tick():
                    _tick(pdf, x, y, mark)
                case Picture():
                    pdf.image(io.BytesIO(mark.file), x, y, mark.width, mark.height)
    return bytes(pdf.output())


def _text(pdf: FPDF, x: float, y: float, text: Text) -> None:
    style = text.style
    for face, run in runs(text.text, style.face):
        if face is None:
            _pen(pdf, THIN, style.grey)
            for index in range(len(run)):
                left = x + (index * BLANK_WIDTH + 0.05) * style.em
                pdf.rect(left, y - 0.75 * style.em, 0.8 * style.em, 0.8 * style.em)
        else:
            _choose(pdf, face, style.points)
            pdf.set_text_color(style.grey)
            # Unlike `cell`, this reads neither markdown nor the page-count alias.
            pdf.text(x, y, run)
        x += width_of(run, style)


def _choose(pdf: FPDF, face: Face, points: float) -> None:
    if face.name.lower() not in pdf.fonts:
        pdf.add_font(face.name, fname=face.path)
    pdf.set_font(face.name, size=points)


def _shape(pdf: FPDF, x: float, y: float, shape: Shape) -> None:
    _pen(pdf, shape.weight, shape.grey)
    if shape.fill is not None:
        pdf.set_fill_color(shape.fill)
    if shape.dash:
        # The square ends of a heavy line would close a narrow gap.
        pdf.set_dash_pattern(shape.dash, max(0.7, 2.3 * shape.weight))
    points = [(x + across, y + down) for across, down in shape.points]
    pdf.polyline(points, polygon=shape.closed, style="D" if shape.fill is None else "DF")
    if shape.dash:
        pdf.set_dash_pattern()


def _tick(pdf: FPDF, x: float, y: float, tick: Tick) -> None:
    _pen(pdf, THIN, BLACK)
    if tick.shaded:
        pdf.set_fill_color(PALE)
    pdf.rect(x, y, tick.size, tick.size, "DF" if tick.shaded else "D")
    if tick.crossed:
        _pen(pdf, tick.size / 8, BLACK)
        near, far = tick.size * 0.14, tick.size * 0.86
        pdf.line(x + near, y + near, x + far, y + far)
        pdf.line(x + near, y + far, x + far, y + near)


def _pen(pdf: FPDF, weight: float, grey: Ink) -> None:
    pdf.set_line_width(weight)
    pdf.set_draw_color(grey)
