"""The action bar's buttons and keys call the handlers that they stand for."""

from functools import partial

import pygame
import pytest

from game.engine.card_and_action_types import Action, ActionGroup
from game.engine.commands import Stand
from game.match.spent_turns import is_spent
from game.ui.aegis.hud import AegisHud
from game.ui.hud.action_bar import USUAL_BAR_WIDTH, BarState, action_bar, offered_buttons
from game.ui.hud.button_places import ButtonPlaces
from game.ui.hud.handlers import HudHandlers
from game.ui.toolkit.layout import render


def action(id, group=ActionGroup.MAIN, **details):
    return Action(id, id, "move", "", group, **details)


def painted(actions, handlers, open_group=None, width=USUAL_BAR_WIDTH):
    pygame.font.init()
    bar = BarState([*actions, action("end-turn")], "move", open_group, False, "Move", AegisHud.KEYS)
    return render(1, action_bar(ButtonPlaces().place(offered_buttons(bar, handlers), open_group), width))


def test_an_action_with_no_number_takes_the_first_that_is_free():
    assert AegisHud.KEYS.numbered([*map(action, ["reload", "bite", "move", "burst"])]) == [
        (1, "move"),
        (2, "bite"),
        (3, "burst"),
        (9, "reload"),
    ]


def test_a_punch_is_not_lent_the_key_of_a_throw():
    attacks = [action(id, ActionGroup.ATTACK) for id in ("fire", "burst", "full-auto", "aim", "melee")]
    assert "melee" not in AegisHud.KEYS.number_keys([action("move"), *attacks, action("suppress")])


def test_a_shared_letter_goes_to_the_first_action_that_can_be_taken():
    draw = partial(action, family="draw")
    keys = AegisHud.KEYS.letter_keys(
        [draw("draw-rifle", reason="No AP"), draw("draw-knife"), draw("draw-pistol")]
    )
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


@pytest.mark.parametrize(
    ("details", "spent"),
    [
        ({"cost": "any wording"}, False),
        ({"cost": "any wording", "costs_nothing": True}, True),
        ({"reason": "No AP"}, True),
        ({"cost": "any wording", "costs_nothing": True, "urgent": True, "commands": (Stand(),)}, False),
    ],
)
def test_a_turn_is_spent_once_nothing_that_has_a_cost_can_be_done(details, spent):
    assert is_spent([action("hide", **details)]) is spent
