import io
from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace
from PIL import Image

from game.aegis.character_files import write_unit
from game.aegis.unit_loading import load_unit
from game.content.scenarios import load_scenario
from game.files import pictures
from game.files.reading import BadInput
from game.grid.maps import Map
from game.printing.aegis.sheet_layout import add_record
from game.printing.aegis.subject import SheetSubject
from game.printing.blocks import Picture
from game.printing.handout import add_handout
from game.printing.marked_map import MarkedMap
from game.printing.pages import Pages
from game.printing.paper import Paper
from game.printing.sections import Section
from game.render.faces import face_of
from game.render.miniature_sprites import figure_sprite, portrait
from game.render.theme import ALLY
from rules.looks import Looks
from tests.support.examples import FORMAT_1
from tests.support.units import BOOK

GREEN, MAGENTA = (pictures.encode(Image.new("RGB", (64, 64), each)) for each in ("#00FF00", "#FF00FF"))
VEGA = replace(BOOK.units["rifleman"], name="Vega", looks=Looks(portrait=GREEN, token=MAGENTA))


def middle(surface):
    return [each > 200 for each in surface.get_at(surface.get_rect().center)[:3]]


def test_a_portrait_is_on_the_cards_and_a_token_on_the_board():
    pygame.display.init()
    face = face_of(VEGA.name, VEGA.looks)
    assert middle(portrait("rifleman", ALLY, (60, 60), face)) == [False, True, False]
    assert middle(figure_sprite("rifleman", ALLY, 48, face=face).surface) == [True, False, True]


def has_a_plain_grey_picture(pages):
    pictures = [mark for page in pages.finished() for _, _, mark in page.marks() if isinstance(mark, Picture)]
    ranges = (Image.open(io.BytesIO(each[0])).convert("L").getextrema() for each in pictures)
    return any(100 < darkest <= lightest <= min(darkest + 2, 130) for darkest, lightest in ranges)


def test_a_characters_portrait_is_on_their_record_sheet():
    add_record(pages := Pages(Paper.A4), SheetSubject.of(BOOK, VEGA))
    assert has_a_plain_grey_picture(pages)


@pytest.mark.parametrize("name", ["raid.toml", "duel.toml"])
def test_a_forces_portrait_is_in_the_handout_of_either_game(name):
    setup = load_scenario(str(FORMAT_1 / name))
    first, *others = setup.scenario.sides
    first = replace(first, units=(replace(first.units[0], looks=VEGA.looks),))
    for sides, expected in ((setup.scenario.sides, False), ((first, *others), True)):
        add_handout(pages := Pages(Paper.A4), replace(setup, scenario=replace(setup.scenario, sides=sides)))
        assert has_a_plain_grey_picture(pages) is expected


def test_a_maps_picture_is_under_its_printed_plan():
    def inked(picture):
        drawn = Pages(Paper.A4)
        drawn.begin("A", "map", "", "")
        drawn.add(Section("Map", [MarkedMap(Map("A", "..#\n", picture=picture), 40, 40).drawn(40)]))
        art = next(mark for _, _, mark in drawn.finished()[0].marks() if isinstance(mark, Picture))
        return Image.open(io.BytesIO(art[0])).convert("L").getpixel((9, 9)) < 250

    assert (inked(""), inked(GREEN)) == (False, True)


def test_pictures_are_kept_in_the_units_file_and_a_damaged_one_is_named(tmp_path):
    write_unit(path := Path(tmp_path, "vega.toml"), VEGA)
    assert load_unit(BOOK, str(path)).looks == VEGA.looks
    path.write_text(path.read_text("utf-8").replace(MAGENTA, MAGENTA[:24]), "utf-8")
    with pytest.raises(BadInput, match=r"looks\.token"):
        load_unit(BOOK, str(path))
