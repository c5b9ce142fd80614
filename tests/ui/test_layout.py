"""Nothing is clipped or overlaps, on any screen at any size."""

import itertools

import pygame
import pytest
from msgspec.structs import replace

from game.files.scenarios import load_scenario
from game.files.shipped import shipped_scenarios
from game.ui.scenes.briefing import Briefing
from game.ui.scenes.title import Title
from game.ui.seating import Seating
from tests.cast import sheet
from tests.field import setup
from tests.machines import ground, pilot
from tests.player import Player

pytestmark = pytest.mark.parametrize(
    "size", [(1280, 720), (1440, 900), (1920, 1080), (2560, 1080), (3840, 2160)]
)


def assert_tidy(player):
    player.send()
    layer = player.layer
    screen = pygame.FRect(0, 0, layer.width, layer.height)
    words = []
    for canvas, at in layer.placed:
        assert screen.contains((*at, canvas.width, canvas.height))
        for text, box in canvas.words:
            assert pygame.FRect(-1, -1, canvas.width + 2, canvas.height + 2).contains(box), text
            words.append((text, box.move(at)))
    assert words
    for (a, first), (b, second) in itertools.combinations(words, 2):
        assert not first.inflate(-1, -1).colliderect(second), (a, b)
    for (a, a_at), (b, b_at) in itertools.combinations(layer.placed, 2):
        assert not any(x.move(a_at).colliderect(y.move(b_at)) for x in a.solid for y in b.solid)


def test_the_title_and_briefings(size):
    player = Player(size)
    player.window.show(Title(player.window))
    for _ in shipped_scenarios():
        assert_tidy(player)
        player.key(pygame.K_DOWN)
    for name in shipped_scenarios():
        player.window.show(Briefing(player.window, Seating.of(load_scenario(name), hot_seat=True)))
        assert_tidy(player)
    player.leave()


def test_aiming_into_a_crowd_with_every_shelf_open(size):
    crowd = setup("a..........def=mnpq.. .....................", a="sapper", m="stalker", light="dark")
    player = Player.seated(Seating.of(crowd, seed=1), size)
    while player.scene.player.actor.name != "a":
        player.key(pygame.K_e)
        player.key(pygame.K_RETURN)
        player.wait()
    for id in ("throw", "throw", "more", "gear", "drop"):
        player.press(f"action:{id}")
        player.point(player.find((14, 1)))
        assert_tidy(player)
    assert "CAUGHT IN" in player.reads()
    player.leave()


def test_the_battle_its_menus_and_the_debrief_with_long_names(size):
    armed = sheet(
        "Assault Rifle", "Heavy Pistol", "Powered Blade", "Combat Armour + Helmet", AGI=9, AWR=20, FOR=12
    )
    crowd = setup("a+.....=mnpq def.........", a=armed, m="stalker")
    blue, red = crowd.scenario.sides
    blue = replace(
        blue, units=tuple(replace(force, name="Wolfeschlegelsteinhausen " * 3) for force in blue.units)
    )
    red = replace(
        red, name="W" * 80, units=tuple(replace(force, name="Ω" * 40, count=3) for force in red.units)
    )
    crowd = replace(crowd, scenario=replace(crowd.scenario, name="M" * 80, sides=(blue, red)))
    player = Player.seated(Seating.of(crowd, seed=1), size)
    for key in "o5m\t":
        player.key(ord(key))
        player.wait()
    assert "Target number" in player.reads()
    for key in (None, pygame.K_l, pygame.K_F1, *[pygame.K_ESCAPE] * 4, pygame.K_c):
        player.key(key)
        assert_tidy(player)
    player.key(pygame.K_RETURN)
    player.wait()
    assert_tidy(player)
    assert "DEBRIEF" in player.reads()
    player.leave()


@pytest.mark.parametrize("machine", ["quad-rig", "eidolon", "armoured-personnel-carrier"])
def test_a_machines_card_and_shelves_beside_a_behemoth(size, machine):
    crew = [pilot(AWR=30)] if machine != "armoured-personnel-carrier" else [pilot(AWR=30), *["trooper"] * 6]
    field = setup(ground(50, 12, a=(2, 2), m=(30, 2)), a=machine, m="behemoth", crews={"a": crew})
    player = Player.seated(Seating.of(field, seed=1), size)
    while player.scene.player.actor.side != "blue":
        player.key(pygame.K_e)
        player.key(pygame.K_RETURN)
        player.wait()
    for key in "\tjmn":
        player.key(ord(key))
        assert_tidy(player)
    player.click(player.find((3, 3)), 3)
    assert_tidy(player)
    player.leave()
