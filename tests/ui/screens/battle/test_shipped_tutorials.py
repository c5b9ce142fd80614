"""Boot Camp and Motor Pool, played by doing only what their panels say."""

import random

import pytest
from msgspec.structs import replace

from game.aegis.commands import Suppress
from game.content.scenarios import load_scenario
from game.content.settings import ForecastDetail
from game.engine.events import Attacked
from game.engine.match_config import MatchConfig
from game.engine.scenario import LessonTask
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.debrief.screen import DebriefScreen
from rules.aegis.units.body import Life
from rules.terms import FireMode
from tests.support.aegis_battle import of
from tests.support.input_devices import SMALL, Finger, Keyboard, Mouse, Pad
from tests.support.pupil import assert_lesson_is_clear, follow, obey, panel, settle, start_from_title, won
from tests.support.soaks import some_soaking

pytestmark = pytest.mark.usefixtures("unpainted")
CAMP, POOL = load_scenario("boot-camp"), load_scenario("motor-pool")
BOTH = pytest.mark.parametrize("setup", [CAMP, POOL], ids=["boot-camp", "motor-pool"])
SLIPS = {
    Mouse: ["end-turn", "move", "more"],
    Pad: ["Y", "X", "LB", "RB", "Back", "Up"],
    Keyboard: ["E", "F2", "1", "3", "5", "6", "U", "O", "Z", "Left"],
}


@pytest.fixture
def enlist():
    players = []

    def sit(hands, setup=CAMP, size=SMALL, **terms):
        players.append(hands.seated(MatchConfig.of(setup, **terms), size))
        settle(players[-1])
        return players[-1]

    yield sit
    for player in players:
        player.leave()


def named(player, name):
    return next(unit for unit in player.top_screen.match.view.units.values() if unit.name == name)


def refusal(player, act, *args):
    before = player.top_screen.match.view
    act(*args)
    assert player.top_screen.match.view is before
    return player.reads()


@BOTH
@pytest.mark.parametrize("hands", some_soaking([Mouse, Keyboard, Pad, Finger], quick=(Mouse, Pad)))
def test_one_device_goes_from_the_title_through_every_lesson_to_victory(hands, setup):
    player = start_from_title(hands, setup)
    assert follow(player) == [lesson.title.upper() for lesson in setup.scenario.lessons]
    assert won(player)
    assert player.top_screen.match.battle.outcome.rounds <= 10
    player.leave()


def test_the_screen_bears_out_boot_camp(enlist):
    player = enlist(Mouse)
    player.window.settings = replace(player.window.settings, forecast=ForecastDetail.NONE)
    follow(player, LessonTask.EVADE)
    screen = player.top_screen
    assert [threat.victim for threat in screen.viewport.forecast.attacks] == [named(player, "Pike").id]
    assert "still be attacked there" in refusal(player, player.click, player.pixel_of((28, 21)))
    follow(player, LessonTask.END_TURN)
    assert "Safe from all in sight | AP" in player.reads()
    follow(player, LessonTask.BE_ATTACKED)
    assert not of(Attacked, screen.match.battle.history())
    follow(player, LessonTask.READ_CARD)
    assert named(player, "Pike").wounded
    follow(player, LessonTask.HEAD_SHOT)
    stray = player.pixel_of(named(player, "Stray").footprint.cell)
    assert "Choose the ringed row" in refusal(player, player.click, stray)
    follow(player, LessonTask.SIGNAL)
    assert screen.view.signals and not screen.view.enemies
    assert named(player, "Teller").state.body.life is Life.DYING
    follow(player, LessonTask.BURST)
    assert named(player, "Teller").state.body.life is Life.STABILISED
    follow(player, LessonTask.SUPPRESS)
    shots = [
        each for each in of(Attacked, screen.match.battle.history()) if each.unit == named(player, "Pike").id
    ]
    assert [(each.mode, each.hit) for each in shots] == [(FireMode.SINGLE, True), (FireMode.BURST, True)]
    forecast, pike = screen.viewport.forecast, named(player, "Pike").id
    assert len(forecast.attacks) > 1
    cone = Suppress(screen.view.enemies[0].footprint.cell)
    assert forecast.dangers_after(cone)[pike] < forecast.dangers[pike]
    obey(player)
    assert "Aim the cone at the enemy" in refusal(player, player.click, player.pixel_of((16, 22)))
    follow(player, LessonTask.PLAY)
    assert named(player, "Moss").cone


def test_the_screen_bears_out_motor_pool(enlist):
    player = enlist(Mouse, POOL)
    follow(player, LessonTask.OVERCLOCK)
    assert len(player.top_screen.view.enemies) == 3
    assert named(player, "Mallet").ap == 1
    asked = []
    follow(player, LessonTask.READ_CARD, each_step=lambda: asked.append(panel(player)))
    assert (asked[-1][0], asked[-1][-1][:6]) == ("USE THE POINT DEFENCE", "Answer")
    assert named(player, "Rook").state.body.bleed == 2
    follow(player, LessonTask.DISMOUNT)
    assert {named(player, name).mover for name in ("Moss", "Dace")} == {named(player, "Ox").id}
    follow(player, LessonTask.PLAY)
    assert named(player, "Dace").aboard is None


@pytest.mark.parametrize(
    ("setup", "seed", "hands"),
    [(CAMP, 1, Mouse), (CAMP, 2, Pad), (POOL, 3, Keyboard)]
    + [
        pytest.param(setup, seed, list(SLIPS)[seed % 3], marks=pytest.mark.soak)
        for seed in range(10, 25)
        for setup in (CAMP, POOL)
    ],
)
def test_a_wayward_player_with_other_dice_always_has_a_way_on(enlist, setup, seed, hands):
    player, whim = enlist(hands, setup, seed=seed), random.Random(seed)
    if hands is not Mouse:
        player.hit("Up")

    def stray():
        if whim.random() < 0.2 and player.top_screen.player:
            slip = whim.choice(SLIPS[hands])
            player.press(f"action:{slip}") if hands is Mouse else player.hit(slip)
            settle(player)

    follow(player, each_step=stray, choose=whim.choice)
    assert isinstance(player.top_screen, DebriefScreen)


@BOTH
def test_a_player_who_only_ends_turns_reaches_the_debrief(enlist, setup):
    player = enlist(Keyboard, setup)
    for _ in range(100):
        if isinstance(player.top_screen, BattleScreen):
            player.hit("E")
            settle(player)
    assert isinstance(player.top_screen, DebriefScreen)


@BOTH
@pytest.mark.parametrize("scale", [100, 120])
def test_the_panel_overlaps_nothing_and_is_never_cut_short(enlist, setup, scale):
    player = enlist(Mouse, setup, size=(1280, 720))
    player.window.settings = replace(player.window.settings, ui_scale=scale)
    titles = follow(player, LessonTask.PLAY, each_step=lambda: assert_lesson_is_clear(player))
    assert_lesson_is_clear(player)
    assert len(titles) == len(setup.scenario.lessons) - 1
