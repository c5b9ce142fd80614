"""The lazy bots, and what the API gives them."""

import ast
import inspect
import re
from itertools import pairwise

import pytest

from game.aegis.bots import lazy
from game.api import commands, events, hire, play_out
from game.engine.scenario import Goal, Hazard, Objective
from game.grid.cells import Area
from tests.support.aegis_battle import AegisBattle, of
from tests.support.aetherfall_battle import AetherfallBattle
from tests.support.units import sheet
from tests.surface import PAGE

MAZE = "a#...z .#.##. ...##m"


@pytest.mark.parametrize("kind", [AegisBattle, AetherfallBattle])
def test_a_route_goes_round_walls_and_up_to_an_enemy(kind):
    battle = kind(MAZE).turn_of("a")
    view = battle.view("blue")
    route = view.route([5, 0])
    assert route == ((0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (3, 0), (4, 0), (5, 0))
    assert view.route((0, 0)) == ((0, 0),)
    assert view.route((1, 0)) is view.route((9, 9)) is battle.view("red").route((5, 0)) is None
    assert battle.view(None).route((5, 2))[-2:] == ((5, 1), (5, 2))


def test_a_route_ignores_ap_and_is_barred_by_an_enemy_in_sight():
    view = AegisBattle("a" + "." * 200 + "m..").turn_of("a").view("blue")
    assert len(view.route((200, 0))) == 201 and view.route((203, 0)) is None


def test_a_view_tells_of_ap_weapons_kinds_hazards_items_and_enemies_last_seen():
    battle = AegisBattle("a...m ..### .....", m="pack-hunter", hazards=(Hazard("Hot Zone", (4, 2), 1),))
    battle.turn_of("a").play(commands.Drop("Pistol"))
    battle.play(commands.Move((4, 2)))
    view = battle.view("blue")
    assert (view.actor.ap, view.actor.kind, battle["m"].kind) == (3, "character", "chimera")
    assert view.actor.weapons[0] == ("Assault Rifle", False, ("single", "burst", "full-auto"), 30, True)
    assert [(each.name, each.cell) for each in view.items] == [("Pistol", (0, 0))]
    assert [(each.kind, (4, 2) in each.cells) for each in view.hazards] == [("contamination", True)]
    assert [(each.id, each.footprint.cell) for each in view.last_seen] == [(battle["m"].id, (4, 0))]


def test_they_use_only_what_the_api_page_lists():
    tree = ast.parse(inspect.getsource(lazy))
    own = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    used = {
        node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute) and not node.attr.isupper()
    }
    unlisted = {name for name in used - own if not re.search(rf"[`.]{name}[`.(]", PAGE)}
    assert unlisted == {"__getitem__", "dist", "startswith", "values"}


def played(bot, rounds=3):
    """Where the bot ends up on a long road to a hold objective, and the rounds in which it fired."""
    hold = {"objectives": (Objective(Goal.HOLD, area=Area(70, 0, 2, 2), rounds=15),)}
    road = "a" + "." * 79 + " " + "." * 79 + "m"
    battle = AegisBattle(road, m=sheet(FOR=30), sides={"blue": hold}, rounds=rounds)
    while not battle.outcome:
        list(play_out(battle, {"blue": hire(bot, "blue")}))
        if not battle.outcome:
            battle.apply(commands.EndTurn())
    history = battle.history("blue")
    paces = {each.pace for each in of(events.Moved, history)}
    return battle["a"].footprint.x, bool(of(events.Attacked, history)), paces


@pytest.mark.parametrize(
    ("bot", "expected"),
    [
        ("statue", (0, True, set())),
        ("camp", (0, True, set())),
        ("post", (70, True, {"run"})),
        ("rush", (70, True, {"run", "sprint"})),
        ("pacifist", (70, False, {"run", "sprint"})),
    ],
)
def test_each_keeps_to_its_tactic(bot, expected):
    assert played(bot) == expected


@pytest.mark.parametrize(("bot", "first_round"), [("march", 1), ("camp", 9)])
def test_with_nothing_to_shoot_they_march_round_walls(bot, first_round):
    reach = {"objectives": (Objective(Goal.REACH, area=Area(5, 0, 1, 1)),)}
    battle = AegisBattle("a#....#. .#.####. ...####m", sides={"blue": reach})
    list(play_out(battle, {"blue": hire(bot, "blue"), "red": hire("statue", "red")}))
    assert (battle.outcome.winner, battle.outcome.rounds) == ("blue", first_round)
    steps = [cell for each in of(events.Moved, battle.history("blue")) for cell in each.path]
    assert all(max(abs(a - c), abs(b - d)) <= 1 for (a, b), (c, d) in pairwise(steps))


@pytest.mark.parametrize(("bot", "watches"), [("march", False), ("watch", True)])
def test_only_the_watch_goes_on_overwatch_once_it_has_arrived(bot, watches):
    hold = {"objectives": (Objective(Goal.HOLD, area=Area(0, 0, 1, 1), rounds=3),)}
    battle = AegisBattle("a#m", a="sentry", sides={"blue": hold}).turn_of("a")
    battle.play(hire(bot, "blue").decide(battle.view("blue")))
    assert battle["a"].state.turn.overwatch == watches


def test_a_body_is_dragged_by_one_person_in_a_round():
    road = "ad" + "." * 40 + " e" + "." * 40 + "m"
    battle = AegisBattle(road, a=sheet(AWR=30), d=sheet(AWR=15), forces_of={"e": {"casualty": True}})
    body = battle["e"].id
    battle.turn_of("a").play(commands.Drag(body))
    battle.play(commands.Move((2, 0)))
    battle.play(commands.LetGo())
    assert battle.turn_of("d").view("blue").objection(commands.Drag(body)) == "Already dragged this round"
    assert not battle.until_round(2).turn_of("d").view("blue").objection(commands.Drag(body))
