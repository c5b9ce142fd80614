from itertools import combinations, product

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.engine.components import Identity
from game.render.faces import ACCESSORIES, HAIRSTYLES, Face
from game.render.miniature_sprites import figure_sprite, portrait
from game.render.theme import ALLY, ENEMY, SIDE_COLOURS
from game.render.unit_looks import SOLDIER_COLOURS, unit_colour, unit_face
from game.render.wound_marks import BLOOD_STAIN, Spot, WoundMark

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
    assert len({face._replace(accessory="") for face in faces}) == 1


@pytest.mark.parametrize("miniature", ["pack-hunter", "hoverbike"])
def test_chimera_and_vehicles_keep_their_sides_colour(miniature):
    who = replace(SQUAD[2], miniature=miniature)
    assert (unit_colour(who, ENEMY), unit_face(who)) == (ENEMY, None)


@pytest.mark.parametrize("name", [*HELMETED.split(), "driver", "thug"])
def test_a_face_shows_on_a_figure(name):
    pale, dark = (Face(skin, "#4A3226") for skin in ("#F7D5B8", "#80502F"))
    assert differing(*(figure_sprite(name, ALLY, 22, face=face).surface for face in (pale, dark))) > 12


def test_each_hairstyle_and_accessory_gives_another_portrait():
    faces = [Face("#A96F45", "#E3BC5A", *each) for each in product(HAIRSTYLES, ACCESSORIES)]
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
