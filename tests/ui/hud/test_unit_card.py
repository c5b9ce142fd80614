"""The card is small until it is asked for, and carries the forecast."""

import pygame
import pytest
from msgspec.structs import replace
from pygame import Event

from game.content.settings import ForecastDetail
from game.engine.card_and_action_types import percent
from game.engine.match_config import MatchConfig, Opposition
from game.engine.scenario import Controller
from game.ui.aegis.card_outlook import outlook
from game.ui.sound import Mood
from tests.support.aegis_battle import AegisBattle, setup
from tests.support.player import Player
from tests.support.units import sheet

pytestmark = pytest.mark.usefixtures("unpainted")
FIRST = sheet("Assault Rifle", AWR=30)


@pytest.fixture
def facing():
    """Opens a battle against one scripted Chimera, some metres away."""
    players = []

    def open_battle(metres, beast="pack-hunter"):
        drawing = " ".join(["a" + "." * (metres - 1) + "m", *["." * (metres + 1)] * 3])
        sides = {"red": {"controller": Controller.CHIMERA}}
        players.append(Player.seated(MatchConfig.of(setup(drawing, a=FIRST, m=beast, sides=sides))))
        return players[-1]

    yield open_battle
    for player in players:
        player.leave()


def is_whole(player):
    player.send()
    return "TORSO" in player.reads()


def test_the_card_is_whole_only_while_it_is_hovered_held_focused_or_kept_open(facing):
    player = facing(8)
    assert not is_whole(player)
    assert all(words in player.reads() for words in ("AP 3", "ASSAULT RIFLE", "30 +3"))
    name = player.place_of("name")
    player.point(name)
    assert is_whole(player)
    player.point((640, 200))
    assert not is_whole(player)
    for expected in (True, False):
        player.key(pygame.K_F7)
        assert is_whole(player) is expected
    player.layer.focus_on("name")
    assert is_whole(player) and is_whole(player)
    player.point((640, 200))
    player.send(Event(pygame.FINGERDOWN, x=name[0] / 1280, y=name[1] / 720, finger_id=0, touch_id=0))
    player.send(seconds=1)
    assert is_whole(player)


def test_a_soldier_s_card_gives_their_danger_unless_the_forecast_is_off(facing):
    assert "Safe from all in sight | AP" in facing(45).reads()
    player = facing(8)
    danger = player.top_screen.viewport.forecast.dangers[player.top_screen.view.active]
    assert danger > 0.01
    assert f"{percent(danger)} to be down once the enemy has acted" in player.reads()
    player.window.apply_settings(replace(player.window.settings, forecast=ForecastDetail.NONE))
    player.send()
    assert "to be down" not in player.reads()


def test_the_card_of_a_soldier_who_acts_before_the_beast_says_how_much_danger_comes_sooner():
    sides, second = {"red": {"controller": Controller.CHIMERA}}, sheet("Assault Rifle", AWR=20)
    field = AegisBattle("a.......dm. ...........", a=FIRST, d=second, m="warden", sides=sides)
    view = field.view("blue")
    assert view.order == (field["a"].id, field["d"].id, field["m"].id)
    forecast = view.forecast(Opposition())
    danger = percent(forecast.dangers[field["d"].id])
    assert outlook(view, forecast, field["d"].id).text == f"{danger} to be down; 0% before d can act"


def test_a_chimera_s_card_has_its_own_body_and_says_what_it_will_do(facing):
    player = facing(8)
    [threat] = player.top_screen.viewport.forecast.threats
    player.point(player.place_of(f"unit:{threat.enemy}"))
    player.send()
    assert f"Will attack a twice: {percent(threat.drop)} to drop" in player.reads()
    assert "Left hind leg" in player.reads()
    assert "TORSO" not in player.reads()


def test_the_score_follows_the_battle_and_then_its_result(facing):
    player = facing(8)
    assert player.window.mood is Mood.CONTACT
    player.top_screen.call_time()
    player.send()
    assert player.window.mood is Mood.DEFEAT
