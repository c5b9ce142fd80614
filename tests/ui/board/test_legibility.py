"""Nothing on the board hides what a player needs, and a key does what it did a moment ago."""

import pygame
import pytest
from pygame import Rect, Surface

from game.content.scenarios import load_scenario
from game.content.won_scenarios import read_victories
from game.engine.commands import Concede
from game.engine.match_config import MatchConfig
from game.engine.scenario import Controller
from game.ui.board.label_placement import Labels
from tests.support.machines import ground
from tests.support.player import Player
from tests.support.units import sheet

QUICK = sheet("Assault Rifle", "Frag Grenade", AGI=7, AWR=30, STR=5)
CROWD = ground(70, 40, a=(24, 20), d=(33, 22), m=(35, 19), n=(35, 17), p=(37, 20))
UNTHREATENED = ground(70, 40, a=(24, 20), m=(35, 19))


def test_a_label_with_no_free_place_moves_off_and_has_a_leader_line():
    screen, figure, wall = Surface((200, 200)), Rect(90, 20, 20, 20), Rect(0, 0, 200, 100)
    labels = Labels(screen)
    labels.avoid(wall)
    labels.offer(Surface((10, 10)), (20, 20), (199, 180))
    labels.place(Surface((10, 10)), figure, colour="#FF0000")
    labels.draw()
    [box] = labels.drawn
    assert box.top >= wall.bottom and screen.get_at((100, 70)).r > 200


@pytest.mark.parametrize(("keys", "cell"), [([pygame.K_TAB], None), ([], (34, 18)), ([pygame.K_7], (35, 20))])
def test_no_label_lies_on_a_figure_or_under_a_panel(seat, keys, cell):
    player = seat(CROWD, a=QUICK, size=(1920, 1080))
    for key in keys:
        player.key(key)
    if cell:
        player.point(player.pixel_of(cell))
    player.send(seconds=1)
    drawn = player.top_screen.viewport.labels.drawn
    chests = [
        each.chest(player.top_screen.viewport.camera)
        for each in player.top_screen.viewport.animator.visible_sprites.values()
    ]
    assert len(drawn) >= 5
    assert [box for box in drawn if any(map(box.collidepoint, chests))] == []
    assert [box for box in drawn if box.collidelist(player.layer.solids()) >= 0] == []


def test_close_in_figures_shrink_against_the_ground(seat, unpainted):
    player = seat(UNTHREATENED, a=QUICK, size=(1920, 1080), forces_of={"m": {"dormant": True}})
    camera, figure = (
        player.top_screen.viewport.camera,
        player.top_screen.viewport.animator.sprites[player.top_screen.view.active],
    )
    usual = figure.image(camera).surface.width / camera.zoom
    for _ in range(4):
        player.key(pygame.K_EQUALS)
    assert figure.image(camera).surface.width / camera.zoom < 0.7 * usual


@pytest.mark.parametrize(("size", "zoom"), [((24, 12), 50), ((70, 40), 26)])
def test_a_small_map_starts_as_large_as_fits(seat, unpainted, size, zoom):
    asleep = {"m": {"dormant": True}}
    player = seat(ground(*size, a=(1, 1), m=(9, 9)), a=QUICK, size=(1920, 1080), forces_of=asleep)
    assert player.top_screen.viewport.camera.zoom == zoom


def test_choosing_a_target_keeps_the_shooter_in_sight_too(seat, unpainted):
    player = seat(ground(120, 60, a=(40, 30), m=(70, 30)), a=QUICK, size=(1920, 1080))
    player.key(pygame.K_TAB)
    player.send(seconds=1)
    between_side_panels = range(480, 1550)
    assert all(int(player.pixel_of(cell)[0]) in between_side_panels for cell in ((40, 30), (70, 30)))


@pytest.mark.parametrize("gear", [("Assault Rifle", "Frag Grenade"), ("Shotgun",), ("Sword",)])
def test_an_action_is_on_the_same_key_for_everyone(seat, unpainted, gear):
    player = seat("a......m", a=sheet(*gear, AWR=30))
    keys = {spot.id: spot.keys for spot, _ in player.layer.hotspots()}
    assert (keys["action:move"], keys["action:cover"]) == ((pygame.K_1,), (pygame.K_8,))


def test_the_menu_stays_up_after_saving_so_that_its_keys_give_no_order(seat, unpainted):
    player = seat("a......m", a=QUICK)
    steps = len(player.top_screen.match.battle.steps)
    for key in (pygame.K_ESCAPE, pygame.K_F5, pygame.K_q):
        player.key(key)
    assert (player.top_screen.dialogs.showing.title, len(player.top_screen.match.battle.steps)) == (
        "Leave?",
        steps,
    )


@pytest.mark.parametrize(("red", "heading"), [(Controller.PERSON, "BLUE"), (Controller.GREEDY, "OBJECTIVE")])
def test_between_people_the_side_to_move_is_named(seat, unpainted, red, heading):
    assert seat("a......m", a=QUICK, sides={"red": {"controller": red}}).reads().startswith(f"{heading} | ")


def test_the_title_leads_straight_to_the_hot_seat_scenarios(unpainted):
    player = Player()
    player.window.go_home()
    player.send()
    player.press([spot.id for spot, _ in player.layer.hotspots() if spot.id.startswith("category:")][1])
    player.key(pygame.K_RETURN)
    assert player.top_screen.config.setup.scenario.solo is False
    player.leave()


def test_a_win_is_marked_on_the_title_which_moves_on_to_the_next(unpainted):
    player = Player.seated(MatchConfig.of(load_scenario("first-contact"), seed=1))
    match = player.top_screen.match
    match.battle.apply(Concede(match.config.sides[1]))
    player.top_screen._show_debrief()
    player.send()
    assert "NEXT BATTLE" in player.reads()
    player.key(pygame.K_ESCAPE)
    player.send()
    [win] = read_victories().best
    mark = f"| {(win.grade or 'won').upper()} |"
    assert (win.scenario, player.reads().count(mark)) == ("shipped:first-contact", 1)
    player.key(pygame.K_RETURN)
    assert player.top_screen.config.setup.scenario.name == "Stalker in the Stacks"
    player.leave()
