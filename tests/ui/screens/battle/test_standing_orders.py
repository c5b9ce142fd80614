from dataclasses import replace

import pygame
import pytest

from game.engine.commands import EndTurn, Move
from game.engine.match_config import MatchConfig
from game.engine.scenario import Controller
from game.match.match import Match
from game.match.order_kinds import SquadOrder
from game.match.squad_moves import plan_squad_move
from game.match.standing_orders import Stop
from game.ui.screens.battle.screen import BattleScreen
from tests.support.aegis_battle import setup
from tests.support.input_devices import Finger, Keyboard, Mouse, Pad
from tests.support.units import sheet

pytestmark = pytest.mark.usefixtures("unpainted")
FIRST, SECOND = sheet("Assault Rifle", AGI=3, FOR=3, AWR=30), sheet("Assault Rifle", AGI=3, AWR=20)
STURDY = sheet("Helmet", FOR=20, AWR=1)
ROAD = " ".join(row.ljust(78, ".") + end for row, end in [("a", "#m"), ("", "##"), ("d", "##")])
RANGE = "a.......m d........"


def seated(drawing=ROAD, kind=Mouse, red=Controller.GREEDY, secrets=False, **details):
    config = MatchConfig.of(
        setup(drawing, **{"a": FIRST, "d": SECOND, "m": STURDY} | details), secrets=secrets, seed=0
    )
    player = kind()
    player.window.show(BattleScreen(player.window, Match(config.with_controller("red", red))))
    player.wait()
    return player


def unit(player, name):
    return next(
        each for each in player.top_screen.match.battle.view(None).units.values() if each.name == name
    )


def actor(player):
    return player.top_screen.player.actor.name


def play_out_briefly(player):
    """Let an animation finish, and as little time pass after it as a player's habit would."""
    while player.send(seconds=0.2) or not player.top_screen.player:
        pass


def take_seat(player):
    player.send(seconds=1)
    player.press("seated")


def shoot_with_all_ap(player):
    player.key(pygame.K_5)
    player.click(player.find((8, 0)))
    play_out_briefly(player)


def test_a_spent_turn_ends_by_itself_and_a_late_end_turn_spares_the_next_soldier():
    shoot_with_all_ap(player := seated(RANGE))
    assert actor(player) == "d"
    player.key(pygame.K_e)
    assert (actor(player), player.dialog) == ("d", None)
    assert "a's turn ended by itself" in player.reads()
    player.key(pygame.K_e)
    assert "d can still attack" in player.reads()


@pytest.mark.soak
def test_the_setting_leaves_every_turn_to_the_player():
    player = seated(RANGE)
    player.window.change_settings(auto_end_turn=False)
    shoot_with_all_ap(player)
    assert (actor(player), unit(player, "a").ap) == ("a", 0)


def test_mixed_paces_are_one_click_and_one_undo_and_the_turn_waits_for_that():
    player = seated()
    player.click(player.find((40, 0)))
    player.wait()
    assert (actor(player), unit(player, "a").footprint.cell, unit(player, "a").ap) == ("a", (40, 0), 0)
    player.key(pygame.K_z)
    player.wait()
    assert (unit(player, "a").footprint.cell, unit(player, "a").ap) == ((0, 0), 3)


def test_a_long_move_is_shown_while_others_act_and_can_be_cancelled():
    player = seated()
    player.click(player.find((70, 0)))
    player.wait()
    assert (actor(player), unit(player, "a").footprint.x) == ("d", 30)
    assert player.top_screen.viewport.board.order_marks.paths[unit(player, "a").id][-1] == (70, 0)
    player.press(f"cancel-order:{unit(player, 'a').id}")
    player.press("action:end-turn")
    player.wait()
    assert (actor(player), unit(player, "a").footprint.x) == ("a", 30)
    assert "a moves" not in player.reads()


def test_escape_stops_the_squad_in_the_middle_of_a_move():
    player = seated()
    player.key(pygame.K_SLASH)
    player.click(player.find((70, 1)))
    player.key(pygame.K_ESCAPE)
    player.wait()
    assert (actor(player), player.dialog, unit(player, "d").footprint.x) == ("a", None, 0)


@pytest.mark.parametrize("kind", [Mouse, Keyboard, Pad, Finger])
@pytest.mark.soak
def test_each_device_moves_the_squad_and_holds(kind):
    player = seated(kind=kind)
    player.hit("/") if kind is Keyboard else player.press("action:squad")
    if kind in (Keyboard, Pad):
        player.steer((45, 1))
        player.hit("A" if kind is Pad else "Enter")
    else:
        pixel = player.find((45, 1))
        player.click(pixel)
        if kind is Finger:
            assert unit(player, "a").footprint.x == 0
            player.click(pixel)
    player.wait()
    assert all(abs(unit(player, name).footprint.x - 45) <= 2 for name in "ad")
    holder = actor(player)
    player.hit(";") if kind is Keyboard else player.press("action:hold")
    player.wait()
    assert f"{holder} holds" in player.reads()


@pytest.mark.soak
def test_a_holder_is_woken_with_the_reason_and_the_squad_is_refused_in_contact():
    player = seated("a" + "." * 30 + "m d" + "." * 31)
    player.key(pygame.K_SLASH)
    assert "Move squad: In contact" in player.reads()
    for _ in "ad":
        player.key(pygame.K_SEMICOLON)
        player.wait()
    assert "a and d await your orders" in player.reads()
    assert "m came closer" in player.reads()


@pytest.mark.soak
def test_orders_outlast_a_hand_over_and_the_other_side_sees_none():
    player = seated(red=Controller.PERSON, secrets=True)
    take_seat(player)
    player.click(player.find((70, 0)))
    player.wait()
    player.key(pygame.K_e)
    player.wait()
    take_seat(player)
    player.wait()
    assert (actor(player), player.top_screen.viewport.board.order_marks.paths) == ("m", {})
    assert "a moves" not in player.reads()
    player.key(pygame.K_e)
    player.wait()
    assert unit(player, "a").footprint.x == 30
    take_seat(player)
    player.wait()
    assert unit(player, "a").footprint.x == 60


def test_keep_firing_spends_the_turn_on_one_target_and_then_takes_cover():
    player = seated("a=......m d........")
    player.key(pygame.K_BACKSLASH)
    player.wait()
    assert (actor(player), unit(player, "a").state.turn.attacks) == ("d", 1)
    assert unit(player, "a").state.turn.taking_cover


@pytest.mark.soak
def test_the_whole_squad_holds_and_carries_on_with_one_press():
    player = seated()
    player.press("action:squad")
    player.press("action:hold")
    player.wait()
    assert "Nothing has changed for 5 rounds" in player.reads()
    place = player.place_of("carry-on")
    player.top_screen.viewport.notify("A banner that would once have pushed the button down")
    player.send()
    assert player.place_of("carry-on") == place
    player.press("carry-on")
    player.wait()
    assert player.top_screen.player.round == 11


@pytest.mark.soak
def test_a_loaded_game_has_no_orders_and_keeps_a_spent_turn_that_can_be_undone():
    player = seated()
    player.click(player.find((70, 0)))
    player.wait()
    player.click(player.find((40, 2)))
    player.wait()
    player.window.show(BattleScreen(player.window, Match.resume(player.top_screen.match.save())))
    player.wait()
    assert (actor(player), unit(player, "d").ap, "a moves" in player.reads()) == ("d", 0, False)


def test_end_turn_just_after_hold_is_for_the_next_soldier():
    player = seated()
    player.key(pygame.K_SEMICOLON)
    play_out_briefly(player)
    player.key(pygame.K_e)
    player.wait()
    assert (actor(player), player.top_screen.player.round) == ("d", 2)


@pytest.mark.soak
def test_the_next_side_is_not_told_whose_turn_ended_by_itself():
    player = seated(red=Controller.PERSON, secrets=True)
    take_seat(player)
    player.end_turn()
    player.click(player.find((70, 2)))
    while not player.dialog:
        player.send(seconds=0.2)
    take_seat(player)
    player.key(pygame.K_e)
    assert player.top_screen.viewport.notice == ""
    assert player.top_screen.match.battle.to_act == "blue"


def test_carry_on_says_why_it_cannot():
    player = seated()
    orders = player.top_screen.standing.of(view := player.top_screen.player)
    order = SquadOrder(replace(plan_squad_move(view, orders.squad(view), (70, 1), None), to=(78, 1)))
    orders.stopped = Stop("A wall has fallen", ("a",), {view.active: order})
    player.send()
    player.press("carry-on")
    assert player.top_screen.viewport.notice == "Carry on: No room to stand there"


def test_keep_firing_asks_which_of_two_targets_and_takes_the_one_pointed_at():
    player = seated("a=......m d.......n", n=STURDY)
    player.press("action:keep-firing")
    assert "Choose a target first" in player.reads()
    player.point(player.find((8, 0)))
    player.key(pygame.K_BACKSLASH)
    player.wait()
    assert unit(player, "a").state.turn.attacks == 1


def test_the_camera_looks_at_where_an_enemy_was_glimpsed():
    player = seated()
    screen = player.top_screen
    screen.standing.of(screen.player).stopped = Stop("m was seen", ("a",), seen_at=(70, 1))
    before = screen.viewport.camera_controller.clear_ground.collidepoint(70, 1)
    player.send()
    player.send(seconds=3)
    assert (before, screen.viewport.camera_controller.clear_ground.collidepoint(70, 1)) == (False, True)


@pytest.mark.parametrize(
    ("enemy_at", "drives", "asked"), [(60, True, "m"), (60, False, "a3"), (22, True, "a3")]
)
def test_a_passenger_is_asked_only_if_the_vehicle_stood_still_or_an_enemy_is_near(enemy_at, drives, asked):
    rows = ["a".ljust(62, "."), *["." * 62] * 4, ("." * enemy_at + "m").ljust(62, ".")]
    crew = [sheet("Pistol", "Stim Pack", AWR=awareness) for awareness in (30, 20, 10)]
    config = MatchConfig.of(
        setup(" ".join(rows), a="armoured-personnel-carrier", m=STURDY, crews={"a": crew}), seed=0
    )
    player = Mouse()
    player.window.show(
        screen := BattleScreen(player.window, Match(config.with_controller("red", Controller.PERSON)))
    )
    player.wait()
    for command in [*[Move((8, 0))] * drives, EndTurn(), EndTurn()]:
        assert screen.orders.submit(command)
        player.wait()
    assert actor(player) == asked
