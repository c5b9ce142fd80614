"""The action bar's buttons and keys call the handlers that they stand for."""

import pygame
import pytest

from game.engine.display import Action, ActionGroup
from game.ui.hud.action_bar import WIDEST_BAR, BarState, action_bar
from game.ui.hud.action_keys import letter_keys, numbered
from game.ui.hud.handlers import HudHandlers
from game.ui.toolkit.layout import render


def action(id, group=ActionGroup.MAIN, **details):
    return Action(id, id, "move", "", group, **details)


def painted(actions, handlers, open_group=None, width=WIDEST_BAR):
    pygame.font.init()
    bar = BarState([*actions, action("end-turn")], "move", open_group, False, "Move")
    return render(1, action_bar(bar, handlers, width))


def test_an_action_with_no_number_takes_the_first_that_is_free():
    assert numbered(["reload", "bite", "move", "burst"]) == [
        (1, "move"),
        (2, "bite"),
        (3, "burst"),
        (9, "reload"),
    ]


def test_a_shared_letter_goes_to_the_first_action_that_can_be_taken():
    keys = letter_keys([action("draw-rifle", reason="No AP"), action("draw-knife"), action("draw-pistol")])
    assert keys == {"undo": pygame.K_z, "draw-knife": pygame.K_x}


@pytest.mark.parametrize("open_group", [None, ActionGroup.MORE])
def test_a_lesser_actions_key_works_whether_or_not_its_group_is_open(open_group):
    chosen = []
    canvas = painted([action("hide", ActionGroup.MORE)], HudHandlers(choose_action=chosen.append), open_group)
    (hotspot,) = (each for each in canvas.hotspots if pygame.K_h in each.keys)
    hotspot.on_press()
    assert chosen == ["hide"]
    assert bool(hotspot.box) == (open_group is not None)


@pytest.mark.parametrize("count", [1, 7, 8, 9, 16])
def test_end_turn_keeps_the_last_corner_however_the_buttons_wrap(count):
    canvas = painted([action(f"bite-{number}") for number in range(count)], HudHandlers(), width=728)
    end_turn = next(each.box for each in canvas.hotspots if each.id == "action:end-turn")
    assert end_turn.bottomright == pytest.approx((canvas.width, canvas.height))
