import pygame
import pytest
from msgspec.structs import replace
from pygame import Event

from game.match.precompile import compile_in_background
from game.ui.screens.skirmish.screen import SkirmishScreen
from tests.support.foreign_maps import TILED, picture, uvtt
from tests.support.kiosk import booth
from tests.support.player import Player
from tests.ui.test_endurance import BRAWL

pytestmark = pytest.mark.usefixtures("unpainted")


def drop(player, path):
    player.send(Event(pygame.DROPFILE, file=str(path)))
    return player


@pytest.fixture
def player():
    (player := Player()).window.go_home()
    yield player
    player.leave()


def test_a_dropped_map_is_kept_beside_its_namesake_and_opens_the_set_up(player, home, tmp_path):
    file = uvtt(tmp_path / "keep.dd2vtt", (30, 20), [[(15, 0), (15, 18)]], image=picture())
    drop(drop(player, file), file)
    assert [each.name for each in (home / "maps").iterdir()] == ["keep.toml"]
    drop(player, uvtt(file, (30, 20), [[(9, 0), (9, 18)]], image=picture()))
    assert isinstance(player.top_screen, SkirmishScreen)
    assert sorted(each.name for each in (home / "maps").iterdir()) == ["keep-2.toml", "keep.toml"]
    assert "keep-2" in str(player.top_screen.draft.skirmish.map)


def test_a_dropped_scenario_is_chosen_on_the_title(player):
    drop(player, TILED / "template.tmx").press("deploy")
    assert player.top_screen.config.setup.scenario.name == "The Hut"


def test_a_bad_file_says_why_and_a_kiosk_takes_none(player, home, tmp_path, capsys):
    (tmp_path / "notes.txt").write_text("hello")
    drop(player, tmp_path / "notes.txt")
    assert "the files that can be imported end in .dd2vtt" in capsys.readouterr().err
    kiosk = booth([BRAWL], (640, 360))
    kiosk.window.go_home()
    drop(kiosk, TILED / "template.tmx").leave()
    assert not (home / "maps").exists()


def test_the_usual_forces_are_cut_to_fit_a_small_map_that_is_picked(player, home):
    (home / "maps").mkdir()
    (home / "maps/cell.toml").write_text(f'name = "Cell"\nterrain = """{("." * 9 + chr(10)) * 9}"""')
    player.window.show(scene := SkirmishScreen(player.window))
    compile_in_background().join()
    player.send()
    scene.draft.skirmish = replace(scene.draft.skirmish, map=str(home / "maps/cell.toml"))
    player.send()
    player.press("start")
    assert player.top_screen.config.setup.map.name == "Cell"
