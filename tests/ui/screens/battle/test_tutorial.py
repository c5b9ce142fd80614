"""The tasks of release 1.0.0, in its own tutorial and in drawn ones, played as their panel says."""

import random
from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace

from game.api import Battle
from game.content.scenarios import load_scenario
from game.engine.commands import EndTurn, Move, TakeCover
from game.engine.events import Attacked
from game.engine.match_config import MatchConfig
from game.engine.scenario import Controller, Lesson, LessonTask
from game.grid.cells import Area
from game.match.lesson_tasks import PACES
from game.match.match import Match
from game.ui.screens.battle.screen import BattleScreen
from tests.support.aegis_battle import of, setup
from tests.support.input_devices import SMALL, Finger, Keyboard, Mouse, Pad
from tests.support.layout_checks import assert_tidy
from tests.support.pupil import assert_lesson_is_clear, follow, obey, panel, start_from_title, won
from tests.support.units import sheet

CAMP = load_scenario(str(Path(__file__).parents[3] / "support" / "first-boot-camp.toml"))
LESSONS = CAMP.scenario.lessons
BOT = {"red": {"controller": Controller.GREEDY}}


@pytest.fixture
def enlist():
    players = []

    def sit(hands, camp=CAMP, size=SMALL, **terms):
        players.append(hands.seated(MatchConfig.of(camp, **terms), size))
        return players[-1]

    yield sit
    for player in players:
        player.leave()


@pytest.mark.parametrize("hands", [Mouse, Keyboard, Pad, Finger])
def test_one_device_goes_from_the_title_through_every_lesson_to_victory(hands):
    player = start_from_title(hands, CAMP)
    titles = follow(player)
    assert titles == [lesson.title.upper() for lesson in LESSONS]
    assert won(player)
    assert player.top_screen.match.battle.outcome.rounds <= 6
    player.leave()


def test_the_screen_bears_out_the_lessons(enlist):
    player = enlist(Mouse)
    follow(player, LessonTask.END_TURN)
    assert player.top_screen.player.actor.state.turn.ap == 0
    follow(player, LessonTask.ATTACK)
    assert "TN 16 (+2 partial cover)" in player.reads()
    follow(player, LessonTask.END_TURN)
    [shot] = of(Attacked, player.top_screen.match.battle.history())
    assert shot.hit
    player.point(player.place_of("action:end-turn"))
    assert "HUNTER 1" in player.reads()
    follow(player, LessonTask.PLAY)
    assert len(player.top_screen.view.enemies) == 1


def test_every_marked_cell_is_reached_at_its_pace_from_every_cell_before_it():
    battle = Battle(CAMP, CAMP.scenario.seed)
    while battle.to_act != "squad":
        battle.apply(EndTurn())
    views = [battle.view("squad")]
    for lesson in LESSONS[:3]:
        ways = [(view, Move(cell)) for view in views for cell in lesson.area.cells()]
        assert {view.preview(move).pace for view, move in ways} == {PACES[lesson.task]}
        views = [view.after(move) for view, move in ways]
    assert not any(view.next_turn().objection(TakeCover()) for view in views)


def test_orders_that_stray_from_the_lesson_are_refused_with_a_reason(enlist):
    player = enlist(Mouse)

    def refused(act, *args):
        before = player.top_screen.match.view
        act(*args)
        assert player.top_screen.match.view is before
        return player.reads().rpartition(" | ")[2]

    assert "outside the marked ground" in refused(player.click, player.pixel_of((8, 22)))
    assert "Not yet" in refused(player.press, "action:throw")
    follow(player, LessonTask.RUN)
    assert "Not yet" in refused(player.press, "action:undo")
    follow(player, LessonTask.WEIGH)
    assert "Look at the odds" in refused(player.click, player.pixel_of((59, 15)))
    follow(player, LessonTask.ATTACK)
    assert "Leave that one" in refused(player.click, player.pixel_of((61, 24)))
    assert "Not yet" in refused(player.click, player.pixel_of((44, 20)))
    assert "Not yet" in refused(player.key, pygame.K_3)
    follow(player, LessonTask.THROW)
    assert panel(player)[-1] == "Not enough AP left. Click End turn."
    obey(player)
    player.press("action:throw")
    assert "outside the marked ground" in refused(player.click, player.pixel_of((50, 20)))


@pytest.mark.parametrize(("seed", "hands"), [(1, Mouse), (2, Pad), (3, Keyboard)])
def test_a_wayward_player_with_other_dice_still_clears_the_pens(enlist, seed, hands):
    player, whim = enlist(hands, seed=seed), random.Random(seed)
    slips = ["end-turn", "move", "cover"] if hands is Mouse else ["Y", "X", "LB", "RB", "Back", "Up"]
    slips = ["E", "F2", "1", "3", "7", "Z", "Left"] if hands is Keyboard else slips
    if hands is not Mouse:
        player.hit("Up")

    def stray():
        if whim.random() < 0.25:
            slip = whim.choice(slips)
            player.press(f"action:{slip}") if hands is Mouse else player.hit(slip)
            player.wait()

    follow(player, each_step=stray, choose=whim.choice)
    assert won(player)
    assert not player.top_screen.match.view.enemies


def test_an_attack_that_cannot_reach_is_put_away(enlist):
    player = enlist(
        Keyboard, setup("a..........|m", lessons=(Lesson(LessonTask.DROP, "Drop", ""),), sides=BOT), seed=0
    )
    player.hit("Up", "M")
    player.top_screen.orders.choose_action("melee")
    player.send()
    assert panel(player)[-1] == "That attack has no target. Press Esc to put it away."
    player.hit("Esc", "Esc")
    assert panel(player)[-1] == "Press Tab to pick a target."


def test_a_recruit_who_only_ends_turns_sees_out_the_drill():
    match = Match(MatchConfig.of(CAMP))
    while not match.battle.outcome:
        match.play_bot() if match.bot_to_act else match.play(EndTurn())
    assert match.battle.outcome.winner == "squad"


def test_a_lesson_that_cannot_be_done_is_passed_over(enlist):
    nowhere = Area(3, 0, 1, 1)
    tasks = (LessonTask.THROW, LessonTask.WALK, LessonTask.ATTACK, LessonTask.INSPECT, LessonTask.DROP)
    lessons = tuple(Lesson(task, task.value, "", nowhere) for task in tasks)
    lessons += (Lesson(LessonTask.END_TURN, "end-turn", ""),)
    player = enlist(Mouse, setup("a..........|m", lessons=lessons, m=sheet(AGI=1, AWR=1), sides=BOT), seed=0)
    assert panel(player)[0] == "WALK"
    obey(player)
    assert panel(player)[0] == "END-TURN"
    obey(player)
    assert panel(player) is None


@pytest.mark.parametrize(("task", "hinted"), [(LessonTask.END_TURN, False), (LessonTask.PLAY, True)])
def test_a_hint_is_given_only_in_a_lesson_of_free_play(enlist, task, hinted):
    camp = setup("a..........m", lessons=(Lesson(task, "Go", ""),), m=sheet(AGI=1, AWR=1), sides=BOT)
    player = enlist(Mouse, camp, seed=0)
    player.key(pygame.K_F4)
    assert ("DO IT" in player.reads()) is hinted
    assert_tidy(player)


def test_an_empty_magazine_is_reloaded(enlist):
    gunner, tough = sheet("Shotgun", AGI=5, AWR=20), sheet("Heavy Assault Armour", FOR=30)
    lessons = (Lesson(LessonTask.DROP, "Drop", ""),)
    camp = setup("a..........|m", a=gunner, m=tough, lessons=lessons, sides=BOT)
    player = enlist(Mouse, camp, seed=0)
    for _ in range(9):
        obey(player)
    assert panel(player)[-1] == "Click Reload."
    obey(player)
    assert panel(player)[-1] == "Click the target to fire."


@pytest.mark.parametrize("squad", [Controller.PERSON, Controller.GREEDY])
def test_there_are_no_lessons_when_someone_plays_the_chimera(squad):
    player = Mouse()
    match = Match(MatchConfig.of(CAMP, hot_seat=True).with_controller("squad", squad))
    player.window.show(BattleScreen(player.window, match))
    player.send()
    assert "Boot Camp" in player.reads()
    assert panel(player) is None
    player.leave()


@pytest.mark.parametrize("scale", [100, 120])
def test_the_panel_overlaps_nothing_and_is_never_cut_short(enlist, scale):
    player = enlist(Mouse, size=(1280, 720))
    player.window.settings = replace(player.window.settings, ui_scale=scale)
    player.wait()
    assert len(follow(player, each_step=lambda: assert_lesson_is_clear(player))) == len(LESSONS)
