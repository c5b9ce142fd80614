import pytest

from game.engine.bots.play_out import play_out
from game.engine.commands import Attack, Draw, Extract, Move, Reload, Treat
from game.engine.scenario import Goal, Objective
from game.grid.cells import Area
from game.rulesets import make_bot
from rules.aegis.terms import Location
from rules.terms import Pace
from tests.support.aegis_battle import AegisBattle
from tests.support.units import sheet


def choice(field):
    return make_bot("greedy", "blue", 0).decide(field.turn_of("a").view("blue"))


def test_it_takes_the_better_of_two_shots():
    field = AegisBattle("m=.....a.......n", m=sheet("Heavy Assault Armour"), n=sheet())
    assert choice(field).target == field["n"].id


def test_it_walks_toward_the_objective_a_stride_at_a_time():
    goal = Objective(Goal.REACH, area=Area(20, 0, 1, 1))
    assert choice(AegisBattle("m#a..................", sides={"blue": {"objectives": (goal,)}})) == Move(
        (7, 0), Pace.WALK
    )


def test_with_no_gun_it_runs_at_the_nearest_enemy():
    field = AegisBattle("m......a............n", a=sheet("Sword"))
    assert choice(field) == Move((1, 0), Pace.RUN)


def test_it_leaves_by_the_way_out():
    goal = Objective(Goal.EXTRACT, area=Area(0, 0, 1, 1))
    assert choice(AegisBattle("a...m", sides={"blue": {"objectives": (goal,)}})) == Extract()


def test_it_stabilises_a_neighbour():
    field = AegisBattle("a#.. .#.. .#.. d..m", a="medic", d=sheet(FOR=3), typing_dice=["red"])
    field.turn_of("m").play(Attack(field["d"].id, aim=Location.HEAD), 10, 10)
    field.play(Move((3, 0)))
    field.turn_of("a").play(Move((0, 2)))
    assert choice(field) == Treat(field["d"].id)


def test_it_reloads_and_at_last_draws_another_weapon():
    field = AegisBattle(
        "a......m",
        a=sheet("Shotgun", "Pistol", AGI=30),
        m=sheet("Heavy Assault Armour", FOR=30),
        typing_dice=["blue"],
        rounds=99,
    )
    seen = []
    while Draw(1) not in seen:
        seen.append(choice(field))
        field.play(seen[-1], *([1, 1] if isinstance(seen[-1], Attack) else []))
    assert seen.count(Reload()) == 3
    assert sum(isinstance(command, Attack) for command in seen) == 24


@pytest.mark.parametrize("bot", ["greedy", "random", "chimera"])
def test_a_bot_leaves_typed_dice_to_the_game(bot):
    typed, rolled = (AegisBattle("a..=...m", typing_dice=sides) for sides in (["blue", "red"], []))
    for field in (typed, rolled):
        list(play_out(field, {side: make_bot(bot, side, 0) for side in ("blue", "red")}))
    assert typed.outcome is not None
    assert typed.history() == rolled.history()


def test_it_seeks_out_someone_who_has_gone_out_of_sight_in_the_ground_that_it_holds():
    goal = Objective(Goal.HOLD, area=Area(0, 0, 9, 5), rounds=3)
    field = AegisBattle(
        "a.......m ......... ...###### ...#..... .........", sides={"blue": {"objectives": (goal,)}}
    )
    field.turn_of("m").apply(Move((2, 1), Pace.RUN))
    field.apply(Move((6, 3), Pace.RUN))
    assert not field.turn_of("a").view("blue").enemies
    assert isinstance(choice(field), Move)
