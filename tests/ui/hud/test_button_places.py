"""No button of the action bar moves as a turn goes on, and a Frame's say what they give and cost."""

import pygame
import pytest

from tests.support.machines import card, ground, pilot
from tests.support.units import sheet

pytestmark = pytest.mark.usefixtures("unpainted")
SLOW = sheet(AGI=1, AWR=1)
FIELD = ground(40, 12, a=(2, 2), m=(24, 2))


def places(player):
    return {spot.id: box for spot, box in player.layer.hotspots() if spot.id.startswith("action:") and box}


def assert_none_moves(player, *steps):
    for step in steps:
        before, turn = places(player), player.top_screen.view.turn
        step()
        player.wait()
        assert player.top_screen.view.turn == turn
        after = places(player)
        ids = [spot.id for spot, box in player.layer.hotspots() if spot.id in after and box]
        assert len(ids) == len(after)
        offered = {f"action:{each.id}" for each in player.top_screen.player.actions}
        withdrawn = before.keys() - after.keys()
        assert not withdrawn & offered
        assert all(after[id] == box for id, box in before.items() if id not in withdrawn)
        assert not any(before[id].collideobjects(list(after.values())) for id in withdrawn)


def test_a_frames_buttons_hold_still_and_say_what_they_give_and_cost(seat):
    player = seat(FIELD, a=card(AWR=30), m=SLOW, crews={"a": [pilot()]}, size=(960, 540))
    assert "Link 3: Merge | 1 AP, then 1 Bleed a round | +1 AP a turn, +3 to spot" in player.reads()
    steps = [lambda id=id: player.press(f"action:{id}") for id in ("link-3", "undo", "link-3")]
    assert_none_moves(player, *steps)
    assert "Overclock | 1 Bleed | 1 more AP now. Rolls get worse at 3 Bleed" in player.reads()
    player.key(pygame.K_j)
    assert_none_moves(player, *(lambda id=id: player.press(f"action:{id}") for id in ("overclock", "link-1")))
    on_the_shelf = [each for each in player.top_screen.player.actions if each.menu_group.name == "MACHINE"]
    assert on_the_shelf
    assert all(
        f"{each.label} | {each.reason or each.cost} | {each.effect}" in player.reads()
        for each in on_the_shelf
    )


def test_a_soldiers_buttons_hold_still_as_actions_come_and_go(seat):
    bomber = sheet("Sword", "Assault Rifle", "Frag Grenade", AGI=9, AWR=30, STR=6)
    player = seat(FIELD, a=bomber, m=SLOW, size=(960, 540))
    player.key(pygame.K_m)

    def throw():
        player.key(pygame.K_7)
        player.click(player.find((16, 2)))

    keys = [lambda key=key: player.key(key) for key in (pygame.K_p, pygame.K_z, pygame.K_x)]
    assert_none_moves(player, *keys, throw)
    player.press("action:throw")
    assert player.top_screen.viewport.notice == "Not any more"


def test_a_small_button_that_is_withdrawn_leaves_a_gap(seat):
    player = seat(FIELD, a=sheet("Assault Rifle", AGI=9, AWR=30, STR=6), m=SLOW)
    player.key(pygame.K_p)
    player.wait()
    assert_none_moves(player, lambda: player.press("action:stand"))
    assert "action:stand" not in places(player) and "Not any more" not in player.reads()


def test_hold_and_keep_firing_come_before_a_units_own_actions(seat):
    boxes = []
    for weapon in ("Assault Rifle", "Marksman Rifle"):
        player = seat(FIELD, a=sheet(weapon, AGI=9, AWR=30, STR=6), m=SLOW)
        if boxes:
            player.key(pygame.K_p)
            player.wait()
            player.end_turn()
            player.end_turn()
            assert "action:stand" in places(player)
        boxes.append([places(player)[f"action:{id}"] for id in ("hold", "keep-firing")])
    assert boxes[0] == boxes[1]


def test_the_throws_take_the_place_of_the_timely_actions_and_are_named_once(seat):
    player = seat(FIELD, a=sheet("Assault Rifle", "Frag Grenade", "Knife", AGI=9, AWR=30, STR=6), m=SLOW)
    player.key(pygame.K_p)
    player.wait()
    assert "Throw" in player.reads() and "Frag ×" not in player.reads()
    player.key(pygame.K_7)
    assert player.reads().count("Frag ×") == 1 and "action:stand" not in places(player)
    assert len({box.y for box in places(player).values()}) <= 3
    player.key(pygame.K_1)
    assert "action:stand" in places(player)
