import pygame
import pytest

from game.engine.events import Attacked
from game.engine.scenario import Controller
from game.ui.screens.debrief.screen import DebriefScreen
from game.ui.screens.replay.screen import ReplayScreen
from tests.support.aegis_battle import of
from tests.support.units import sheet

BOTS = {side: {"controller": Controller.GREEDY} for side in ("blue", "red")}


@pytest.fixture
def player(seat):
    """At the debrief of a battle in which n, walled in, was never seen."""
    tough = sheet("Pistol", FOR=20)
    player = seat("a...........m.#n", a=tough, m=tough, sides=BOTS, rounds=4)
    assert isinstance(player.top_screen, DebriefScreen)
    return player


def watch(player):
    player.press("replay")
    player.wait()
    player.send()
    assert isinstance(player.top_screen, ReplayScreen)
    return player.top_screen


def test_the_debrief_sets_hits_beside_expected_hits_for_each_unit_and_side(player):
    battle = player.top_screen.match.battle
    shots = [
        each for each in of(Attacked, battle.history()) if battle.view(None).units[each.unit].name == "a"
    ]
    player.press("tab:dice")
    hits, expected = sum(each.hit for each in shots), sum(each.chance for each in shots)
    assert f"a | {len(shots)} | {hits} | {expected:.1f}" in player.reads()
    assert f"Blue | hit with {hits} of {len(shots)}, where the odds gave {expected:.1f}" in player.reads()
    assert "n | 0 | 0 | 0.0 | 0 | Unhurt" in player.reads()


def test_a_replay_plays_through_to_the_battle_as_it_ended(player):
    ended = player.top_screen.match.battle.view(None)
    scene = watch(player)
    for _ in range(3):
        player.press("speed:1")
    frames = next(count for count in range(400) if player.send(seconds=0.1) or scene.playback.finished)
    assert frames < 60
    assert (scene.view.units, scene.view.outcome) == (ended.units, ended.outcome)


def test_it_pauses_and_seeks_by_round_either_way(player):
    scene = watch(player)
    player.key(pygame.K_SPACE)
    entries = list(scene.viewport.animator.log.entries)
    for _ in range(20):
        player.send(seconds=1)
    assert scene.viewport.animator.log.entries == entries
    player.press("seek:2")
    assert scene.view.round == 3
    player.key(pygame.K_LEFTBRACKET)
    assert scene.view.round == 2
    assert "Round 2 of 4" in player.reads()


def test_a_sides_view_shows_only_what_it_knew(player):
    scene = watch(player)
    for side, names in (("blue", "am"), ("", "amn")):
        player.press(f"side:{side}")
        assert sorted(each.identity.name for each in scene.viewport.animator.sprites.values()) == list(names)


def test_the_title_lists_the_battle(player):
    player.press("title")
    player.press("replays")
    assert "Test | A draw in round 4" in player.reads()
    player.press("open:0")
    player.wait()
    assert isinstance(player.top_screen, ReplayScreen)
