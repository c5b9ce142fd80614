"""Names in any script, in the window, in PDFs and in the lab's charts."""

import io
import unicodedata
from itertools import product

import pygame
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib.figure import Figure
from pypdf import PdfReader

from game.lab import charts
from game.printing import pdf, text_blocks
from game.printing.fonts import BODY
from game.printing.pages import missing_characters
from game.printing.paper import Paper
from game.render import font_files, text_runs
from game.render.theme import Typeface
from game.ui.screens.kiosk.free_memory import free_memory
from game.ui.toolkit.canvas import Canvas, capitals, text_width, wrap

BASELINE, SIZE = 80, 40
HEIGHTS = {"山": 700, "田": 400, "א": 700, "ב": 400}
"""The test's font draws each of its letters as a bar of this height, in thousandths of an em."""
IN_NO_FONT = "\N{EGYPTIAN HIEROGLYPH A001}"


def build_font(path):
    names = {ord(letter): f"uni{ord(letter):04X}" for letter in HEIGHTS}
    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    for code, name in names.items():
        pen, top = TTGlyphPen(None), HEIGHTS[chr(code)]
        pen.moveTo((100, 0))
        for corner in ((100, top), (900, top), (900, 0)):
            pen.lineTo(corner)
        pen.closePath()
        glyphs[name] = pen.glyph()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 100)))
    builder.setupHorizontalHeader(ascent=1400, descent=-300)
    builder.setupNameTable(
        {"familyName": "Bars", "styleName": "Regular", "fullName": "Bars", "psName": "Bars"}
    )
    builder.setupOS2()
    builder.setupPost()
    builder.save(path)


@pytest.fixture(scope="module", autouse=True)
def system(tmp_path_factory):
    """Gives the system one font, and one file that only claims to be one. Yields each search of it."""
    folder, searches = tmp_path_factory.mktemp("fonts"), []
    build_font(folder / "bars.ttf")
    (folder / "a-broken.ttf").write_text("This is no font.")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(font_files, "font_folders", lambda: searches.append(folder) or [folder])
        text_runs.system_fonts.cache_clear()
        free_memory()
        yield searches
    text_runs.system_fonts.cache_clear()
    free_memory()


def drawn(text, face=Typeface.BODY, tracking=0):
    canvas = Canvas(1, 400, 120)
    canvas.text(text, 0, BASELINE, SIZE, face=face, tracking=tracking)
    return canvas.surface


def pixels(*details):
    return pygame.image.tobytes(drawn(*details), "RGBA")


def shapes(*details):
    """The box round each patch of ink, from left to right."""
    return sorted(pygame.mask.from_surface(drawn(*details)).get_bounding_rects(), key=lambda box: box.x)


@pytest.mark.parametrize(("face", "tracking"), list(product(Typeface, (0, 1))))
def test_cyrillic_and_greek_are_drawn_with_no_font_of_the_system(face, tracking, system):
    before, names = len(system), ["Вега", "Олег", "Ґеня", "Βέγα", "Ζήνα"]  # noqa: RUF001
    assert len({pixels(name, face, tracking) for name in names}) == len(names)
    assert len(system) == before


def test_barlow_has_every_character_that_is_taken_for_granted():
    plain = {chr(code) for code in range(0x2300) if text_runs.PLAIN.fullmatch(chr(code))}
    for face in Typeface:
        assert text_runs._letters_in(font_files.shipped_font(face.value), plain) == plain


@pytest.mark.parametrize("tracking", [0, 2])
def test_letters_from_every_font_stand_on_one_baseline(tracking):
    letters = [box for box in shapes("HШΠỄ山", Typeface.STRONG, tracking) if box.height > SIZE / 2]
    assert [box.bottom for box in letters] == [BASELINE] * 5


def test_another_script_is_drawn_and_measured_in_the_systems_font():
    assert [box.height for box in shapes("山田")] == [28, 16]
    assert text_width(1, "山田", SIZE) == 2 * SIZE


def test_hebrew_runs_from_right_to_left_within_a_line():
    assert [box.height for box in shapes("山 אבב 田")] == [28, 16, 16, 28, 16]
    assert shapes("בא…")[-1].height == 16


@pytest.mark.parametrize("tracking", [0, 2])
@pytest.mark.parametrize("name", ["Zoë", "Йошт", "Βέγα"])
def test_decomposed_accents_are_drawn_on_their_letters(name, tracking):
    assert pixels(unicodedata.normalize("NFD", name), Typeface.BODY, tracking) == pixels(
        name, Typeface.BODY, tracking
    )


@pytest.mark.parametrize("text", ["\u200d", "\u0301", "a\x00b", "\ufe0f山", "\u202eא", IN_NO_FONT, "\ud800"])
def test_odd_characters_do_not_hide_the_rest_of_a_line(text):
    assert shapes(f"{text} 田", Typeface.BODY, 1)[-1].height == 16


def test_capitals_follow_the_custom_of_each_script():
    assert capitals("Ζήνα, Zoé, Йошт, ნინო") == "ΖΗΝΑ, ZOÉ, ЙОШТ, ნინო"  # noqa: RUF001


def test_text_with_no_spaces_is_wrapped_between_its_letters():
    assert wrap(1, "山田山田山田山", 3 * SIZE, SIZE) == ["山田山", "田山田", "山"]


def test_a_pdf_has_a_box_only_for_a_letter_that_no_font_has():
    line = text_blocks.line(f"Олег Ζήνα 山田 אב {IN_NO_FONT}", BODY)
    assert missing_characters([line]) == ["U+13000"]
    [page] = PdfReader(io.BytesIO(pdf.render([line], Paper.A4, "Names"))).pages
    assert "ОлегΖήνα山田" in "".join(page.extract_text().split())
    [hebrew] = page.images
    assert hebrew.image.getchannel("A").getbbox()


def test_a_chart_has_a_box_and_a_note_only_for_a_letter_that_no_font_has(monkeypatch):
    def chart(name):
        figure = Figure((3, 1))
        figure.text(0.1, 0.5, name)
        monkeypatch.setattr(charts, "page", lambda _: figure)
        [page] = PdfReader(io.BytesIO(charts.as_picture(None, "pdf"))).pages
        faces = [each.get_object()["/BaseFont"] for each in page["/Resources"]["/Font"].values()]
        return {each.partition("+")[2] for each in faces}, page.extract_text()

    faces, text = chart("Олег山田")
    assert (faces, "U+" in text) == ({"FiraSansCondensed-Regular", "Bars"}, False)
    assert "U+13000" in chart(IN_NO_FONT)[1]
