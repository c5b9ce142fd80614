import dataclasses
import itertools

import pygame
import pytest
from msgspec.structs import replace

from game.content.playlists import Playlist
from game.content.scenarios import load_scenario
from game.content.seen_tips import read_seen_tips
from game.engine.match_config import MatchConfig
from game.engine.scenario import Controller, Force, Wave
from game.match.autosave_file import writer
from game.match.match import Match
from game.text.tips import read_tips, tip_about
from game.ui import routes, rulesets
from game.ui.hud.tip_panel import tip_panel
from game.ui.screens.battle.first_time_tips import SECONDS_TO_READ
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.kiosk.kiosk import Kiosk
from tests.support.aegis_battle import setup
from tests.support.input_devices import Finger, Keyboard, Mouse, Pad
from tests.support.layout_checks import assert_tidy
from tests.support.player import Player
from tests.support.units import sheet

pytestmark = pytest.mark.usefixtures("unpainted")
BOT = {"red": {"controller": Controller.GREEDY}}
GUNFIGHT = setup(
    "a" + "." * 30 + "m",
    a=sheet("Pistol", "Frag Grenade", "Heavy Assault Armour", AWR=20, FOR=30, STR=8),
    m=sheet("Pistol", AWR=1),
    sides=BOT,
)


@pytest.fixture
def sit():
    players = []

    def seated(hands=Mouse, battle=GUNFIGHT, size=(1280, 720), **terms):
        players.append(hands.seated(MatchConfig.of(battle, seed=0, **terms), size))
        return players[-1]

    yield seated
    for player in players:
        player.leave()


def tip(player):
    """Return the title of the tip that is on show."""
    player.send()
    panels = (
        canvas for canvas, _ in player.layer.placed if any(each.id == "tip" for each in canvas.hotspots)
    )
    return next((canvas.words[0][0] for canvas in panels), None)


def stored():
    writer.submit(int).result()
    return read_seen_tips()


@pytest.mark.parametrize("hands", [Mouse, Keyboard, Pad, Finger])
def test_tips_come_one_at_a_time_and_any_device_puts_them_away(sit, hands):
    player = sit(hands)
    for title in ("They have guns", "Grenades"):
        assert tip(player) == title
        player.hit("F8") if hands is Keyboard else player.press("tip")
    assert tip(player) is None
    assert stored() == ("aegis:guns", "aegis:grenades")


def test_a_tip_is_not_shown_in_a_later_run_unless_it_was_left_unread(sit):
    sit().press("tip")
    stored()
    assert tip(sit()) == "Grenades"
    assert tip(sit()) == "Grenades"


def test_a_tip_blocks_nothing_and_lapses_with_a_turn_once_there_has_been_time_to_read_it(sit):
    player = sit(Player)
    player.end_turn()
    assert (player.top_screen.view.round, tip(player)) == (2, "They have guns")
    player.send(seconds=SECONDS_TO_READ)
    assert tip(player) == "They have guns"
    player.end_turn()
    assert (tip(player), stored()) == ("Grenades", ("aegis:guns",))


def test_a_more_urgent_tip_takes_over_as_a_turn_begins_and_the_other_comes_back(sit):
    wave = Wave((Force("a", (3, 0), casualty=True, dying=True),), round=2)
    blue, red = GUNFIGHT.scenario.sides
    scenario = replace(GUNFIGHT.scenario, sides=(replace(blue, waves=(wave,)), red))
    player = sit(Player, replace(GUNFIGHT, scenario=scenario))
    assert tip(player) == "They have guns"
    player.end_turn()
    assert tip(player) == "Dying"
    player.press("tip")
    assert tip(player) == "They have guns"


@pytest.mark.parametrize("name", ["first-contact", "alley-ambush"])
def test_every_tip_is_filled_in_and_fits_its_panel(sit, name):
    player = sit(battle=load_scenario(name))
    book = player.top_screen.view.book
    for subject in read_tips(book.ruleset):
        filled = tip_about(subject, book)
        words = [text for text, _ in player.layer.build(tip_panel, filled, print).words]
        assert filled.title == words[0] and filled.text in " ".join(words) and "{" not in filled.text


def test_settings_turn_tips_off_and_bring_them_all_back(sit):
    player = sit()
    player.press("tip")

    def in_settings(id):
        routes.settings(player.window)
        player.send()
        player.press(id)
        player.key(pygame.K_ESCAPE)

    in_settings("tips:off")
    assert tip(player) is None
    in_settings("tips:reset")
    assert stored() == ()
    player.press("tip")
    assert tip(player) == "They have guns"


def test_a_list_that_cannot_be_read_is_explained_and_set_aside(sit, home):
    (home / "tips.toml").write_text("seen = 3")
    player = sit()
    assert tip(player) == "They have guns" and "tips.toml" in player.reads()
    player.press("tip")
    assert stored() == ("aegis:guns",)
    assert [path.read_text() for path in home.glob("tips-*.toml")] == ["seen = 3"]


def test_the_subjects_are_worked_out_once_for_each_view(sit, monkeypatch):
    views, aegis = [], rulesets.PRESENTATIONS["aegis"]
    spy = dataclasses.replace(aegis, tip_subjects=lambda view: views.append(view) or ())
    monkeypatch.setitem(rulesets.PRESENTATIONS, "aegis", spy)
    player = sit()
    for _ in range(10):
        player.send()
    assert views == [player.top_screen.player]


def test_one_sides_tip_is_never_shown_to_the_next_in_hot_seat(sit):
    duel = setup("a.......m", a=sheet("Pistol", AWR=20), m=sheet(AWR=1))
    player = sit(Player, duel)
    assert tip(player) is None
    player.end_turn()
    assert tip(player) == "They have guns"
    player.end_turn()
    assert (tip(player), stored()) == (None, ())


def test_a_lesson_and_a_replay_have_no_tips(sit):
    assert tip(sit(battle=load_scenario("motor-pool"))) is None
    player = sit()
    routes.watch_replay(player.window, player.top_screen.match.replay())
    player.wait()
    assert tip(player) is None


def test_the_kiosk_has_its_tips_afresh_for_each_visitor_and_stores_none(home):
    (home / "tips.toml").write_text('seen = ["aegis:guns"]')
    player = Player(window=lambda screen: Kiosk(screen, Playlist(), [GUNFIGHT]))
    for _ in ("first visitor", "second"):
        player.window.go_home()
        player.window.show(BattleScreen(player.window, Match(MatchConfig.of(GUNFIGHT, seed=0))))
        player.wait()
        assert tip(player) == "They have guns"
        player.press("tip")
        player.send()
        player.press("tip")
    assert stored() == ("aegis:guns",)
    player.leave()


@pytest.mark.parametrize("name", ["kestrel-relay", "alley-ambush"])
@pytest.mark.parametrize("scale", [100, 120])
def test_a_tip_covers_no_panel_and_stays_out_of_the_fights_part_of_the_screen(sit, name, scale):
    player = sit(battle=load_scenario(name))
    player.window.settings = replace(player.window.settings, ui_scale=scale)
    assert tip(player)
    assert_tidy(player)
    for (a, a_at), (b, b_at) in itertools.combinations(player.layer.placed, 2):
        assert not any(x.move(a_at).colliderect(y.move(b_at)) for x in a.solid for y in b.solid)
    box = next(box for spot, box in player.layer.hotspots() if spot.id == "tip")
    assert box.right * player.layer.scale <= player.top_screen.viewport.camera_controller.clear.left
