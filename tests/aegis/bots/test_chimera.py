import pytest

from game.aegis.events import Checked
from game.engine.commands import Move
from game.engine.events import Attacked, Moved
from game.grid.cells import distance
from game.rulesets import make_bot
from rules.aegis.terms import Location
from rules.terms import Pace
from tests.support.aegis_battle import AegisBattle
from tests.support.turns import take_turn, victims
from tests.support.units import sheet

TOUGH = sheet("Heavy Assault Armour", FOR=20)
HUNTERS = dict.fromkeys("mnp", "pack-hunter")


@pytest.mark.parametrize(("difficulty", "bites"), [("easy", 1), ("normal", 2), ("hard", 3)])
def test_difficulty_is_how_often_a_hunter_bites(difficulty, bites):
    field = AegisBattle("am", a=TOUGH, m="pack-hunter")
    assert victims(field, take_turn(field, "m", difficulty=difficulty)) == ["a"] * bites


def test_the_pack_mobs_one_victim_though_another_is_nearer():
    field = AegisBattle("ma......dn ..........", a=TOUGH, d=TOUGH, m="pack-hunter", n="pack-hunter")
    first, second = (field.view(None).units[id].name for id in field.view(None).order[:2])
    bitten = victims(field, take_turn(field, first) + take_turn(field, second))
    assert len(bitten) == 4
    assert len(set(bitten)) == 1


def test_the_pack_turns_on_the_wounded():
    frail = sheet(FOR=3)
    field = AegisBattle(
        "am........dn ............", a=TOUGH, d=frail, m="pack-hunter", n="rifleman", typing_dice=["red"]
    )
    shot = next(
        each
        for each in field.turn_of("n").legal_commands()
        if getattr(each, "aim", None) is Location.LEFT_ARM and each.target == field["d"].id
    )
    field.play(shot, 9, 9, 3)
    assert field["d"].state.body[Location.LEFT_ARM].first == 0
    assert victims(field, take_turn(field, "m"))[0] == "d"


def test_a_second_hunter_takes_the_far_side():
    field = AegisBattle("......... n..ma.... .........", a=TOUGH, m="pack-hunter", n="pack-hunter")
    take_turn(field, "n")
    assert field["n"].footprint.x == field["a"].footprint.x + 1


def test_from_afar_the_pack_gathers_on_three_sides_and_then_rushes():
    rows = ["." * 36] * 25
    rows[12] = "....a" + "." * 27 + "mnp."
    field = AegisBattle(" ".join(rows), a=TOUGH, **HUNTERS)
    order = [unit.name for id in field.view(None).order if (unit := field.view(None).units[id]).side == "red"]
    assert not victims(field, [event for mark in order for event in take_turn(field, mark)])
    offsets = sorted(field[mark].footprint.y - 12 for mark in "mnp")
    assert offsets[0] < -4 < offsets[1] < 4 < offsets[2]
    assert all(victims(field, take_turn(field, mark)) for mark in order)


def test_a_hunter_that_sees_nobody_follows_the_hunt_and_not_the_squad():
    far = "a.#m" + "." * 20 + "z"
    field = AegisBattle(far, m="pack-hunter", sides={"red": {"hunt": ((24, 0),)}}).turn_of("m")
    assert make_bot("chimera", "red", 0).decide(field.view("red")) == Move((24, 0), Pace.RUN)


YARD = """
    ......................
    .ad...................
    ..............##......
    .......m......##......
    ..............##......
    ......................
    ............e.........
"""


def test_the_stalker_picks_the_straggler_and_withdraws_out_of_sight():
    field = AegisBattle(YARD.replace("...e.", "e...."), a=TOUGH, d=TOUGH, e=TOUGH, m="stalker", hidden="m")
    events = take_turn(field, "m")
    assert victims(field, events) == ["e"]
    assert isinstance([event for event in events if isinstance(event, Moved | Attacked)][-1], Moved)
    assert field["m"].id not in field.view("blue").units


def test_the_stalker_seizes_someone_far_from_help():
    field = AegisBattle(YARD, a=TOUGH, d=TOUGH, e=TOUGH, m="stalker", hidden="m")
    events = take_turn(field, "m")
    assert "Rend" in [event.purpose for event in events if isinstance(event, Checked)]
    assert field["e"].held_by == field["m"].id


def test_the_stalker_hides_and_creeps_up_at_a_walk():
    field = AegisBattle("a" + "." * 44 + "=m " + "." * 47, a=TOUGH, m="stalker")
    events = take_turn(field, "m")
    assert field["m"].hidden
    assert {event.pace for event in events if isinstance(event, Moved)} == {Pace.WALK}
    assert 3 < distance(field["m"].footprint, field["a"].footprint) < 30


def test_after_an_ambush_the_stalker_lies_low_for_a_round():
    field = AegisBattle(YARD.replace("...e.", "e...."), a=TOUGH, d=TOUGH, e=TOUGH, m="stalker", hidden="m")
    bot = make_bot("chimera", "red", 0)
    take_turn(field, "m", bot)
    assert not any(isinstance(event, Moved | Attacked) for event in take_turn(field, "m", bot))
    assert field["m"].hidden
    assert any(isinstance(event, Moved) for event in take_turn(field, "m", bot))


@pytest.mark.parametrize("bot", ["chimera", "greedy", "random"])
@pytest.mark.parametrize("unit", ["stalker", "pack-hunter", "rifleman"])
def test_moving_a_hidden_enemy_changes_no_choice(bot, unit):
    choices = set()
    for drawing in ("m.....a..d.......", "m.....a........d."):
        field = AegisBattle(drawing, m=unit, hidden="d", d=sheet(AGI=30, AWR=1), seed=3).turn_of("m")
        assert field["d"].hidden
        choices.add(make_bot(bot, "red", 0).decide(field.view("red")))
    assert len(choices) == 1
