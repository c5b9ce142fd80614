from itertools import combinations, product
from random import Random

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.content.soldier_looks import looks_for
from game.engine.components import Identity
from game.render.faces import SCAR_SPOTS, SKINS, Face, face_of, with_face
from game.render.miniature_sprites import figure_sprite, portrait
from game.render.svg_art import miniature as drawing
from game.render.theme import ALLY, ENEMY, SIDE_COLOURS
from game.render.unit_looks import SOLDIER_COLOURS, unit_colour, unit_face
from game.render.wound_marks import BLOOD_STAIN, Spot, WoundMark
from rules.looks import Accessory, Beard, Features, Hairstyle, Headwear, Looks, OwnColour, Skin

SQUAD = [
    Identity(name, "squad", "rifleman", number, 0)
    for number, name in enumerate(("Vega", "Okafor", "Brandt", "Wren", "Ilse"), 1)
]
HELMETED = "rifleman medic marksman leader gunner grenadier breacher pilot exo hazmat"
CHIMERA = "pack-hunter stalker burrower corroder warden harvester behemoth"


def pixels(surface):
    return pygame.surfarray.array3d(surface).astype(int)


def differing(one, other):
    return (abs(pixels(one) - pixels(other)).max(axis=2) > 40).sum()


def test_each_of_a_squad_has_a_colour_and_a_face_of_their_own():
    assert len({unit_colour(who, ALLY) for who in SQUAD}) == len({unit_face(who) for who in SQUAD}) == 5


def test_no_two_sides_share_a_colour():
    colours = [colour for side in SIDE_COLOURS for colour in SOLDIER_COLOURS[side]]
    assert len(colours) == len(set(colours))


def test_a_face_goes_with_a_name_from_one_battle_to_the_next():
    faces = unit_face(replace(SQUAD[0], side="other", number=4, wave=2)), unit_face(SQUAD[0])
    assert set(faces) == {face_of("Vega")}


@pytest.mark.parametrize("miniature", ["pack-hunter", "hoverbike"])
def test_chimera_and_vehicles_keep_their_sides_colour(miniature):
    who = replace(SQUAD[2], miniature=miniature)
    assert (unit_colour(who, ENEMY), unit_face(who)) == (ENEMY, None)


@pytest.mark.parametrize("name", [*HELMETED.split(), "driver", "thug"])
def test_a_face_shows_on_a_figure(name):
    pale, dark = (Face(skin, "#4A3226") for skin in ("#F7D5B8", "#80502F"))
    assert differing(*(figure_sprite(name, ALLY, 22, face=face).surface for face in (pale, dark))) > 12


def test_each_hairstyle_and_accessory_gives_another_portrait():
    faces = [Face("#A96F45", "#E3BC5A", *each) for each in product(Hairstyle, Accessory)]
    portraits = [portrait("rifleman", ALLY, (60, 56), face) for face in faces]
    assert min(differing(*pair) for pair in combinations(portraits, 2)) > 30


@pytest.mark.parametrize("name", ["rifleman", *CHIMERA.split()])
def test_a_wound_shows_at_each_spot_and_stays_inside_the_outline(name):
    zoom = 22 if name in ("rifleman", "pack-hunter", "stalker") else 44
    whole = figure_sprite(name, ALLY, zoom).surface
    for spot in Spot:
        hurt = figure_sprite(name, ALLY, zoom, wounds=(WoundMark(spot, True, BLOOD_STAIN),)).surface
        assert differing(whole, hurt) > 8, spot
        assert np.array_equal(*(pygame.surfarray.array_alpha(each) > 127 for each in (whole, hurt)))


@pytest.mark.parametrize(("part", "kind"), [("features", Features), ("beard", Beard), ("headwear", Headwear)])
def test_each_other_part_gives_another_portrait(part, kind):
    faces = [Face("#CF9663", "#2A2328")._replace(**{part: each}) for each in kind]
    portraits = [portrait("rifleman", ALLY, (92, 92), face) for face in faces]
    assert min(differing(*pair) for pair in combinations(portraits, 2)) > 30


@pytest.mark.parametrize("name", [*HELMETED.split(), "driver"])
def test_a_helmet_comes_off(name):
    bare = Face("#CF9663", "#2A2328")
    assert "helmet" not in with_face(drawing(name).markup, bare)
    assert 'class="helmet"' in with_face(drawing(name).markup, bare._replace(headwear=Headwear.HELMET))


@pytest.mark.parametrize("seed", range(3))
def test_a_company_of_twelve_differ_in_a_tenth_of_their_portraits_even_in_one_colour(seed):
    draws, company = Random(seed), []
    for _ in range(12):
        company.append(looks_for(draws, company))
    assert len({each.colour for each in company[:8]}) == len({each.hairstyle for each in company[:8]}) == 8
    portraits = [portrait("rifleman", ALLY, (60, 56), face_of("", each)) for each in company]
    assert min(differing(*pair) for pair in combinations(portraits, 2)) > 60 * 56 / 10


def test_chosen_parts_replace_those_that_go_with_the_name():
    who = replace(SQUAD[0], looks=Looks(Skin.DARK, beard=Beard.FULL, colour=OwnColour.GREEN))
    assert unit_face(who) == face_of("Vega")._replace(skin=SKINS[Skin.DARK], beard=Beard.FULL)
    assert unit_colour(who, ALLY) == SOLDIER_COLOURS[ALLY][-1]
    assert unit_colour(who, ENEMY) in SOLDIER_COLOURS[ENEMY]


@pytest.mark.parametrize("location", SCAR_SPOTS)
def test_a_scar_shows_on_the_portrait_and_the_figure(location):
    faces = unit_face(SQUAD[0]), unit_face(replace(SQUAD[0], scars=(location,)))
    assert differing(*(portrait("rifleman", ALLY, (60, 56), face) for face in faces)) > 30
    assert differing(*(figure_sprite("rifleman", ALLY, 30, face=face).surface for face in faces)) > 8
