import pygame
import pytest

from game.content.settings import Settings, settings_path
from game.ui.sound import Cue
from game.ui.toolkit.input.key_bindings import Keymap
from tests.support.player import Player
from tests.support.units import sheet

QUICK = sheet("Pistol", "Frag Grenade", AGI=7, AWR=14, STR=8)


def at_the_title():
    player = Player()
    player.window.load_settings()
    player.window.go_home()
    player.send()
    return player


def test_settings_are_kept_for_the_next_launch():
    player = at_the_title()
    for id in ("settings", "volume:-1", "ui_scale:120", "animation:fast", "reduced_motion:on"):
        player.press(id)
    player.leave()
    player = at_the_title()
    assert player.window.settings == Settings(volume=70, ui_scale=120, animation="fast", reduced_motion=True)
    player.leave()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("volume = 300", "<= 100"),
        ("volum = 3", "volume"),
        ("[keys]\nundo = 'e'\nhide = 'e'", "two controls"),
        ("[keys]\nundo = 'whoosh'", "whoosh"),
    ],
)
def test_settings_that_cannot_be_read_are_explained_and_never_written_over(home, text, cause):
    settings_path().write_text(text)
    player = at_the_title()
    assert cause in player.reads().replace(" | ", " ")
    for id in ("settings", "volume:1"):
        player.press(id)
    assert text in [path.read_text() for path in home.glob("settings-*.toml")]
    player.leave()


def test_the_ui_scale_makes_the_panels_larger(seat):
    player = seat("a.....m", a=QUICK)
    usual = player.layer.scale
    player.window.change_settings(ui_scale=120)
    player.send()
    assert player.layer.scale == pytest.approx(1.2 * usual)


def test_a_faster_animation_is_over_sooner(seat):
    frames = {}
    for speed in ("slow", "fastest"):
        player = seat("a............m", a=QUICK)
        player.window.change_settings(animation=speed)
        player.click(player.pixel_of((9, 0)))
        frames[speed] = next(count for count in range(99) if player.send() or player.top_screen.player)
    assert frames["slow"] > 4 * frames["fastest"]


@pytest.mark.parametrize("calm", [False, True])
def test_a_blast_is_heard_and_shakes_the_screen_unless_motion_is_reduced(seat, calm):
    player, heard, shakes = seat("a............m.....", a=QUICK), [], []
    player.window.change_settings(reduced_motion=calm)
    player.window.sound = lambda cue, pan=0: heard.append(cue)
    scene = player.top_screen
    player.press("action:throw")
    player.click(player.pixel_of((12, 0)))
    while Cue.EXPLOSION not in heard:
        player.send()
        shakes.append(scene.viewport.animator.shake)
    assert heard.index(Cue.THROW) < heard.index(Cue.EXPLOSION)
    assert any(shakes) != calm


def test_a_control_whose_key_is_taken_gets_the_one_that_was_freed():
    Player()
    keymap = Keymap({"undo": "e"})
    assert [keymap.meaning(key) for key in (pygame.K_e, pygame.K_z)] == [pygame.K_z, pygame.K_e]
