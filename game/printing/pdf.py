"""This module turns finished pages into the bytes of a PDF."""

import io
from collections.abc import Iterable
from pathlib import Path

import pygame
from fpdf import FPDF
from pygame import Font

from game.printing.blocks import BLACK, PALE, THIN, Block, Ink, Picture, Shape, Text, Tick
from game.printing.fonts import BLANK_WIDTH, PICTURE_EM, TextStyle, ems_of, picture_font, visible
from game.printing.paper import MARGIN, Paper
from game.render.text_runs import clusters, split_runs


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
    for run in split_runs(text.text, style.face.value):
        if run.path is None:
            _set_pen(pdf, THIN, style.grey)
            for index in range(len(clusters(run.text))):
                left = x + (index * BLANK_WIDTH + 0.05) * style.em
                pdf.rect(left, y - 0.75 * style.em, 0.8 * style.em, 0.8 * style.em)
        elif font := picture_font(run):
            _pictured_text(pdf, x, y, run.text, font, style)
        else:
            _set_font(pdf, run.path, style.points)
            pdf.set_text_color(style.grey)
            # Unlike `cell`, this reads neither markdown nor the page-count alias.
            pdf.text(x, y, visible(run.text))
        x += ems_of(run) * style.em


def _pictured_text(pdf: FPDF, x: float, y: float, text: str, font: Font, style: TextStyle) -> None:
    if not font.size(text)[0]:
        return
    picture, file = font.render(text, True, (style.grey,) * 3), io.BytesIO()
    pygame.image.save(picture, file, "text.png")
    pixel = style.em / PICTURE_EM
    pdf.image(file, x, y - font.get_ascent() * pixel, picture.width * pixel, picture.height * pixel)


def _set_font(pdf: FPDF, path: Path, points: float) -> None:
    if path.stem.lower() not in pdf.fonts:
        pdf.add_font(path.stem, fname=path)
    pdf.set_font(path.stem, size=points)


def _shape(pdf: FPDF, x: float, y: float, shape: Shape) -> None:
    _set_pen(pdf, shape.weight, shape.grey)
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
    _set_pen(pdf, THIN, BLACK)
    if tick.shaded:
        pdf.set_fill_color(PALE)
    pdf.rect(x, y, tick.size, tick.size, "DF" if tick.shaded else "D")
    if tick.crossed:
        _set_pen(pdf, tick.size / 8, BLACK)
        near, far = tick.size * 0.14, tick.size * 0.86
        pdf.line(x + near, y + near, x + far, y + far)
        pdf.line(x + near, y + far, x + far, y + near)


def _set_pen(pdf: FPDF, weight: float, grey: Ink) -> None:
    pdf.set_line_width(weight)
    pdf.set_draw_color(grey)
