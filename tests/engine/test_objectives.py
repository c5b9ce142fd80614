"""How battles are won, lost and drawn."""

import pytest

from game.engine.commands import Attack, Concede, EndTurn, Extract, Move
from game.engine.scenario import Force, Goal, Objective, Victory, Wave
from game.grid.cells import Area
from tests.support.aegis_battle import AegisBattle
from tests.support.units import refused, sheet

GOAL = Area(2, 0, 2, 1)
REACH = Objective(Goal.REACH, "there", area=GOAL)


def aiming(drawing, *objectives, victory=Victory.ALL, red=None, **details):
    sides = {"blue": {"objectives": objectives, "victory": victory}, "red": red or {}}
    return AegisBattle(drawing, sides=sides, **details)


def result(field):
    return field.outcome and (field.outcome.winner, field.outcome.rounds)


def drop(field, shooter, target):
    field.turn_of(shooter).play(Attack(field[target].id), 10, 10)


def test_eliminate_needs_every_enemy_down_and_then_nothing_more_is_legal():
    field = AegisBattle("a..m.n", typing_dice=["blue"])
    drop(field, "a", "m")
    assert not field.outcome
    drop(field, "a", "n")
    assert (result(field), field.to_act, field.legal_commands()) == (("blue", 1), None, [])
    with refused("over"):
        field.apply(EndTurn())


def test_a_side_with_a_wave_to_come_is_not_beaten():
    red = {"waves": (Wave((Force("rifleman", (3, 0), "n"),), round=3),)}
    field = AegisBattle("a..m.", sides={"red": red}, typing_dice=["blue"])
    drop(field, "a", "m")
    assert not field.until_round(3).outcome
    drop(field, "a", "n")
    assert result(field) == ("blue", 3)


def test_reach_needs_enough_there_at_once():
    field = aiming("ad..#m", Objective(Goal.REACH, area=GOAL, count=2))
    field.turn_of("a").apply(Move((2, 0)))
    field.apply(Move((0, 0)))
    field.turn_of("d").apply(Move((3, 0)))
    assert not field.outcome
    field.turn_of("a").apply(Move((2, 0)))
    assert field.outcome.winner == "blue"


@pytest.mark.parametrize(("drawing", "expected"), [("..a.m", ("blue", 2)), ("..am.", None), (".a..m", None)])
def test_hold_counts_rounds_that_end_with_the_ground_uncontested(drawing, expected):
    assert result(aiming(drawing, Objective(Goal.HOLD, area=GOAL, rounds=2)).until_round(5)) == expected


@pytest.mark.parametrize(("target", "expected"), [("a", ("blue", 2)), ("d", None)])
def test_a_hold_that_names_a_target_counts_only_with_it_there(target, expected):
    hold = Objective(Goal.HOLD, area=GOAL, rounds=2, target=target)
    assert result(aiming("d.a.m", hold).until_round(5)) == expected


def test_surviving_the_last_round_wins_rather_than_draws():
    assert result(aiming("a#m", Objective(Goal.SURVIVE, rounds=3), rounds=3).until_round(9)) == ("blue", 3)


def test_running_out_of_rounds_is_a_draw():
    field = AegisBattle("a#m", rounds=3).until_round(9)
    assert (result(field), field.outcome.reason) == ((None, 3), "Out of time")


def test_two_sides_that_win_at_once_draw():
    survive = Objective(Goal.SURVIVE, rounds=2)
    assert result(aiming("a#m", survive, red={"objectives": (survive,)}).until_round(9)) == (None, 2)


def test_extract_takes_units_off_the_field_at_the_way_out():
    field = aiming("ad..#m", Objective(Goal.EXTRACT, area=GOAL, count=2)).turn_of("a")
    with refused("Not at the way out"):
        field.apply(Extract())
    field.apply(Move((2, 0)))
    field.apply(Extract())
    assert (field.outcome, [unit.name for unit in field.view("blue").allies]) == (None, ["d"])
    field.turn_of("d").apply(Move((2, 0)))
    field.apply(Extract())
    assert field.outcome.winner == "blue"


def test_nobody_leaves_once_enough_are_out():
    field = aiming("..ad#m", Objective(Goal.EXTRACT, area=GOAL), Objective(Goal.SURVIVE, rounds=5))
    field.turn_of("a").apply(Extract())
    with refused("Enough are out"):
        field.turn_of("d").apply(Extract())


def test_a_side_with_too_few_left_to_get_out_has_lost():
    field = aiming("ad....m", Objective(Goal.EXTRACT, area=GOAL, count=2), typing_dice=["red"])
    drop(field, "m", "d")
    assert (field.outcome.winner, field.outcome.reason) == ("red", "Blue: too few left to get out")


@pytest.mark.parametrize(("victory", "round"), [(Victory.ANY, 1), (Victory.ALL, 3)])
def test_victory_takes_any_objective_or_all(victory, round):
    field = aiming("a...#m", REACH, Objective(Goal.SURVIVE, rounds=3), victory=victory).turn_of("a")
    field.apply(Move((2, 0)))
    assert result(field.until_round(9)) == ("blue", round)


def test_an_objective_waits_for_the_one_before_it():
    field = aiming("a...#m", REACH, Objective(Goal.EXTRACT, area=Area(0, 0, 1, 1), after="there")).turn_of(
        "a"
    )
    with refused("Another objective comes first"):
        field.apply(Extract())
    for command in (Move((2, 0)), Move((0, 0)), Extract()):
        field.apply(command)
    assert field.outcome.winner == "blue"


@pytest.mark.parametrize(("kind", "expected"), [(Goal.REACH, ("blue", 2)), (Goal.HOLD, (None, 2))])
def test_an_objective_is_scored_as_it_unlocks_but_not_for_a_round_already_gone(kind, expected):
    objectives = Objective(Goal.SURVIVE, "wait", rounds=2), Objective(kind, area=GOAL, after="wait")
    assert result(aiming("..a.#m", *objectives, rounds=2).until_round(9)) == expected


def test_a_wave_can_wait_for_an_objective():
    red = {"waves": (Wave((Force("stalker", (5, 0)),), after="there"),)}
    field = aiming("a...#m.", REACH, Objective(Goal.ELIMINATE), red=red).until_round(3).turn_of("a")
    field.apply(Move((2, 0)))
    assert [len(field.until_round(number).view(None).units) for number in (3, 4, 5)] == [2, 3, 3]


@pytest.mark.parametrize("turn", "am")
def test_a_side_may_concede_in_anyones_turn(turn):
    field = AegisBattle("a#m").turn_of(turn)
    field.apply(Concede("blue"))
    assert (field.outcome.winner, field.outcome.reason) == ("red", "Blue conceded")


def test_with_three_sides_the_other_two_fight_on():
    field = AegisBattle("a.m.u", u=sheet("Pistol"), typing_dice=["red"]).turn_of("a")
    field.play(Concede("blue"))
    assert (field.outcome, [unit.name for unit in field.view(None).units.values()]) == (None, ["m", "u"])
    assert field.to_act in ("red", "green")
    with refused("Already conceded"):
        field.apply(Concede("blue"))
    drop(field, "m", "u")
    assert field.outcome.winner == "red"


def test_a_side_counts_its_own_new_wave_among_a_third_sides_targets():
    blue = {"waves": (Wave((Force("rifleman", (0, 0), "n"),), round=2),)}
    field = AegisBattle("..a#m#u", u=sheet("Pistol"), sides={"blue": blue})

    def targets_of_red():
        return [row.need for row in field.view("blue").objectives if row.side == "red"]

    assert targets_of_red() == [1]
    field.until_round(2)
    assert targets_of_red() == [2]
