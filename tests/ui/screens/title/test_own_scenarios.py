import threading
from types import SimpleNamespace

import pygame
import pytest

from game.content.own_scenarios import BrokenScenario, own_scenarios
from game.content.scenarios import load_scenario
from game.content.shipped import shipped_scenarios
from game.ui.board import thumbnails
from game.ui.screens.title import screen
from tests.support.layout_checks import assert_tidy
from tests.support.player import Player

DUEL = """
name = "{}"
map = "{}"
sides = [
    {{ id = "red", units = [{{ unit = "vega.toml", at = [0, 0] }}] }},
    {{ id = "blue", units = [{{ unit = "stalker", at = [5, 1] }}] }},
]
"""
SHIPPED = len(shipped_scenarios())


@pytest.fixture
def folder(home):
    files = {
        "lot.toml": 'name = "Lot"\nterrain = """\n..#...\n..=...\n"""',
        "vega.toml": 'name = "Vega"',
        "torn.toml": 'name = "Torn"\nterrain = """',
        "Brawl.TOML": DUEL.format("Brawl", "lot.toml"),
        "ambush.toml": DUEL.format("Ambush", "lot.toml"),
        "a-typo.toml": DUEL.format("Typo", "lot.toml").replace("stalker", "stalkr"),
        "on-torn.toml": DUEL.format("On torn", "torn.toml"),
        "._ambush.toml": "\0",
    }
    (folder := home / "scenarios").mkdir()
    (folder / "old.toml").mkdir()
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


@pytest.fixture
def player(unpainted):
    yield (player := Player((1280, 720)))
    player.leave()


def open_title(player, *given, **named):
    player.window.show(scene := screen.TitleScreen(player.window, *given, **named))
    player.send()
    if scene._reader.ident:
        scene._reader.join()
    player.send()


def test_maps_and_units_are_passed_over_and_the_broken_come_last(folder):
    ambush, brawl, typo, torn = (setup for _, setup in own_scenarios())
    assert (ambush.scenario.name, brawl.scenario.name) == ("Ambush", "Brawl")
    assert isinstance(typo, BrokenScenario) and typo.reason.startswith(
        "sides[1].units[0].unit: unknown unit 'stalkr'"
    )
    assert torn.path.name == "on-torn.toml" and torn.reason.startswith("torn.toml: not valid TOML")


def test_a_broken_one_gives_its_error_and_the_rest_play(folder, player):
    open_title(player)
    for key in (pygame.K_END, pygame.K_UP, pygame.K_RETURN):
        player.key(key)
    assert f"{SHIPPED + 3} OF {SHIPPED + 4}" in player.reads() and "did you mean" in player.reads()
    assert player.reads().count("Your own") == 1 + 4
    assert_tidy(player)
    for key in (pygame.K_UP, pygame.K_RETURN):
        player.key(key)
    assert player.top_screen.config.setup.scenario.name == "Brawl"


def test_the_first_frame_shows_the_one_asked_for_and_waits_for_no_other(folder, player, monkeypatch):
    gate = threading.Event()
    monkeypatch.setattr(screen, "own_scenarios", lambda *a, **k: gate.wait(5) and own_scenarios(*a, **k))
    player.window.show(scene := screen.TitleScreen(player.window, showing=folder / "Brawl.TOML"))
    player.send()
    assert f"{SHIPPED + 1} OF {SHIPPED + 1}" in player.reads() and "BRAWL" in player.reads()
    gate.set()
    scene._reader.join()
    player.send()
    assert f"{SHIPPED + 1} OF {SHIPPED + 4}" in player.reads()


def test_a_playlist_offers_only_what_it_names(folder, player):
    open_title(player, [load_scenario(str(folder / "ambush.toml"))])
    assert "AMBUSH" in player.reads() and "BRAWL" not in player.reads()


@pytest.mark.parametrize("compiling", [False, True])
def test_thumbnails_follow_what_is_wanted_and_old_ones_are_let_go(folder, monkeypatch, compiling):
    """While the kernels compile a flat plan stands in, which must not outlast its picture."""
    compiler = SimpleNamespace(is_alive=iter([compiling, False, False]).__next__, join=lambda: None)
    monkeypatch.setattr(thumbnails, "compile_in_background", lambda: compiler)
    monkeypatch.setattr(thumbnails, "MOST_KEPT", 1)
    monkeypatch.setattr(thumbnails, "SIZE", (32, 16))
    pictures, setup = thumbnails.Thumbnails(), load_scenario(str(folder / "ambush.toml"))
    for index in (3, 40, 7):
        pictures.want({index: setup})
        pictures.start()
        pictures._thread.join()
    assert {index: each.size for index, each in pictures.finished().items()} == {40: (32, 16), 7: (32, 16)}
