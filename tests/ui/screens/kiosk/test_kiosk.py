from datetime import date, timedelta

import pygame
import pytest
from pygame import Event

from game.content.kiosk_scores import Score, read_scores, scores_path, update_scores
from game.engine.events import Attacked
from game.engine.scenario import Controller
from game.files.player_folder import REPLAY, REPLAYS, SAVE, SAVES, newest_first
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.kiosk.attract_loop import AttractScreen
from game.ui.screens.kiosk.score_popup import ScorePopup
from game.ui.screens.title.screen import TitleScreen
from tests.support.aegis_battle import setup
from tests.support.kiosk import CHORD, booth, sit_down
from tests.support.units import sheet

DUEL = setup(
    "a..........m... ...............",
    a=sheet("Anti-Material", AGI=30, AWR=30, STR=12),
    m=sheet(AGI=1, FOR=1),
    sides={"red": {"controller": Controller.GREEDY}},
)
STANDOFF = setup("a.....#.....m", a=sheet(AWR=30), sides={"red": {"controller": Controller.GREEDY}}, rounds=1)


@pytest.fixture
def kiosk():
    players = []

    def open_booth(*setups, **playlist):
        players.append(booth(setups or [DUEL], **playlist))
        return players[-1]

    yield open_booth
    for player in players:
        player.leave()


def linger(player, seconds):
    for _ in range(4):
        player.send(seconds=seconds / 4)


def win(player):
    while isinstance(player.top_screen, BattleScreen):
        player.key(pygame.K_TAB)
        player.key(pygame.K_RETURN)
        player.wait()
    assert player.window.errors == 0


def test_the_attract_loop_explains_each_roll_and_goes_round_the_playlist(kiosk):
    player = kiosk(DUEL, STANDOFF)
    while not isinstance(roll := player.top_screen.viewport.animator.last_roll, Attacked):
        player.send(seconds=0.1)
    words = player.reads().replace(" | ", " ")
    assert f"It needs {roll.tn}" in words
    first, second = roll.dice
    assert f"dice show {first} and {second}, and +{roll.bonus} makes {first + second + roll.bonus}" in words
    shown = [DUEL]
    while len(shown) < 3:
        player.send(seconds=5)
        if isinstance(player.top_screen, AttractScreen) and player.top_screen.match.config.setup != shown[-1]:
            shown.append(player.top_screen.match.config.setup)
    assert shown == [DUEL, STANDOFF, DUEL]
    assert (player.window.errors, newest_first(REPLAYS, REPLAY)) == (0, [])


@pytest.mark.parametrize(
    "events",
    [
        [Event(pygame.KEYDOWN, key=pygame.K_x)],
        [Event(pygame.MOUSEBUTTONDOWN, pos=(9, 9), button=3)],
        [Event(pygame.CONTROLLERBUTTONDOWN, instance_id=0, button=pygame.CONTROLLER_BUTTON_Y)],
        [Event(kind, finger_id=0, x=0.5, y=0.5) for kind in (pygame.FINGERDOWN, pygame.FINGERUP)],
    ],
)
def test_any_input_starts(kiosk, events):
    player = kiosk()
    player.send(*events)
    assert isinstance(player.top_screen, TitleScreen)


def test_a_player_cannot_quit_save_or_change_a_setting(kiosk, home):
    player = kiosk()
    player.key(pygame.K_x)
    for event in (
        Event(pygame.QUIT),
        *(Event(pygame.KEYDOWN, key=key, mod=pygame.KMOD_CTRL) for key in (*b"qolrk", pygame.K_F11)),
    ):
        player.send(event)
        assert [type(scene) for scene in player.window.screens] == [TitleScreen]
    sit_down(player).key(pygame.K_F5)
    player.key(pygame.K_ESCAPE)
    assert not {"SAVE", "LOAD", "SETTINGS"} & set(player.reads().split(" | "))
    for id in ("controls", "device:KEYBOARD", "bind:0"):
        player.press(id)
    player.key(pygame.K_j)
    assert (newest_first(SAVES, SAVE), list(home.glob("settings*"))) == ([], [])


def test_the_chord_opens_the_settings_and_quits(kiosk):
    player = kiosk()
    player.send(Event(pygame.KEYDOWN, key=pygame.K_LCTRL), CHORD)
    for id in ("settings", "volume:-1", "back"):
        player.press(id)
    assert player.window.settings.volume == 70
    assert isinstance(player.top_screen, AttractScreen)
    player.send(CHORD)
    player.press("quit")
    assert player.top_screen is None


def test_an_idle_game_is_warned_and_then_cleared_away(kiosk):
    player = sit_down(kiosk(idle=30))
    linger(player, 28)
    assert "Still there?" in player.reads()
    player.point((5, 5))
    linger(player, 16)
    assert "Still there?" not in player.reads()
    linger(player, 16)
    player.wait()
    assert isinstance(player.top_screen, AttractScreen)
    assert len(newest_first(REPLAYS, REPLAY)) == 1


def test_the_time_limit_ends_in_a_score_and_restarting_does_not_put_it_back(kiosk):
    player = sit_down(kiosk(minutes=1))
    linger(player, 40)
    for id in ("menu", "ask:restart", "restart"):
        player.press(id)
    assert "0:20 left" in player.reads()
    linger(player, 21)
    player.send()
    assert isinstance(player.top_screen, ScorePopup)
    assert "500 | Time is up" in player.reads()


def test_a_signed_score_goes_on_todays_board_until_the_organiser_resets_it(kiosk):
    old = Score(date.today() - timedelta(1), "Yesterday", "Test", 9000)
    update_scores(lambda _: (old, Score(date.today(), "Earlier", "Test", 100)))
    player = sit_down(kiosk())
    win(player)
    player.press("sign")
    player.type('Zoë "]]')
    player.key(pygame.K_RETURN)
    assert '1 | Zoë "]] | Test | 3,475 | 2 | Earlier' in player.reads()
    assert "ON TO THE DEBRIEF" in player.reads()
    player = kiosk()
    player.send()
    assert 'BEST OF THE DAY | 1 | Zoë "]]' in player.reads()
    player.send(CHORD)
    for id in ("ask:reset", "reset"):
        player.press(id)
    assert "BEST OF THE DAY" not in player.reads()
    assert read_scores() == (old,)


def test_scores_that_cannot_be_read_are_set_aside(kiosk, home):
    scores_path().write_text("[[scores")
    win(sit_down(kiosk()))
    assert [path.read_text() for path in home.glob("scores-*.toml")] == ["[[scores"]
    assert len(read_scores()) == 1


def test_the_organiser_stages_a_moment_which_stays_off_the_board(kiosk):
    player = sit_down(kiosk(minutes=1))
    player.send(CHORD)
    player.press("stage")
    linger(player, 100)

    def click(*cells):
        for cell in cells:
            player.click(player.pixel_of(cell))
            player.wait()
        return sorted(unit.footprint.cell for unit in player.top_screen.match.view.units.values())

    viewport = player.top_screen.viewport
    figure, camera = viewport.animator.sprites[[*viewport.view.units][-1]], viewport.camera
    box = figure.body(camera)
    head = ((x, y) for y in range(box.top, box.bottom) for x in range(box.left, box.right))
    player.click(next(pixel for pixel in head if figure.contains(camera, pixel)))
    assert click((6, 1)) == [(0, 0), (6, 1)]
    player.press("placing:tool:add")
    player.press("placing:unit")
    assert {"pick:a", "pick:behemoth"} <= {spot.id for spot, _ in player.top_screen.layer.hotspots()}
    player.press("pick:trooper")
    assert click((9, 0)) == [(0, 0), (6, 1), (9, 0)]
    player.press("placing:tool:heal")
    click((9, 0))
    assert "is made whole" in player.top_screen.viewport.animator.log.entries[-1].text
    player.press("placing:tool:remove")
    assert click((9, 0)) == [(0, 0), (6, 1)]
    player.press("placing:done")
    player.wait()
    win(player)
    assert "A staged battle stays off the board" in player.reads()
    assert read_scores() == ()


def test_an_error_is_logged_and_leads_back_to_the_attract_loop(kiosk, home, monkeypatch):
    player = sit_down(kiosk())
    monkeypatch.setattr(BattleScreen, "_draw_battle", lambda *_: 1 / 0)
    linger(player, 4)
    player.wait()
    assert isinstance(player.top_screen, AttractScreen)
    assert player.window.errors == 1
    assert "ZeroDivisionError" in (home / "kiosk.log").read_text()


def test_a_win_by_concession_stays_off_the_board(kiosk):
    player = kiosk()
    for key in (pygame.K_x, pygame.K_RETURN):
        player.key(key)
    for id in ("player:1:person", "deploy", "menu", "ask:concede", "concede"):
        player.press(id)
        player.wait()
    assert "A conceded battle" in player.reads()
    assert read_scores() == ()


def test_the_clock_stops_while_the_organiser_is_in_the_settings(kiosk):
    player = sit_down(kiosk(minutes=1))
    player.send(CHORD)
    for id in ("settings", "controls"):
        player.press(id)
    linger(player, 70)
    assert player.window.time_left > 55


def test_the_organiser_strikes_one_name_off_the_board(kiosk):
    kept, rude = Score(date.today(), "Ada", "Test", 900), Score(date.today(), "Rude", "Test", 100)
    update_scores(lambda _: (rude, kept))
    player = kiosk()
    player.send(CHORD)
    for id in ("ask:strike", "pick:1", "strike"):
        player.press(id)
    assert read_scores() == (kept,)
