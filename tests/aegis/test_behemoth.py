"""SRD §19."""

import pytest

from game.aegis.commands import Steer, Swipe, Tread
from game.aegis.events import Checked, Wounded
from game.aegis.plans.ram_and_tread_plans import next_path
from game.engine.commands import Attack, EndTurn
from game.engine.match_config import Difficulty
from game.engine.scenario import Goal, Objective
from game.grid.cells import Area, distance
from game.rulesets import make_bot
from rules.aegis.terms import Location
from tests.support.aegis_battle import BOTH, AegisBattle, of, parts
from tests.support.machines import GREEN, card, ground, with_pool
from tests.support.turns import take_turn
from tests.support.units import BOOK, refused

EAST = {"red": {"objectives": (Objective(Goal.REACH, area=Area(66, 13, 2, 1), target="m"),)}}
PASS, FAIL = (9, 9), (1, 2)
FAR = (60, 0)


def siege(a=FAR, things=(), vitality=220, marks=None, **details):
    """It stands at 2, 10, bound east."""
    drawing = ground(70, 30, m=(2, 10), a=a, things=things, **(marks or {}))
    field = AegisBattle(drawing, m="behemoth", sides=EAST, typing_dice=BOTH, **details)
    return field.become("m", lambda who: with_pool(who, vitality)).turn_of("m")


def shown(field):
    return next_path(BOOK, field.view("blue").units[field["m"].id])


def test_vitality_is_ten_times_for_and_has_no_locations():
    field = siege()
    assert field["m"].state.body[Location.HEAD].full == (220, 0)
    with refused("no head to aim at"):
        field.turn_of("a").preview(Attack(field["m"].id, aim=Location.HEAD))


@pytest.mark.parametrize(
    ("vitality", "conditions", "metres"),
    [
        (166, (), 10),
        (165, ("Vengeful",), 10),
        (110, ("Vengeful", "Slowed"), 5),
        (55, ("Vengeful", "Slowed", "Aggravated"), 5),
    ],
)
def test_it_walks_the_path_that_the_player_was_shown(vitality, conditions, metres):
    field = siege(vitality=vitality)
    path = shown(field)
    field.play(Tread())
    assert (field.conditions("m"), path[-1], field["m"].footprint.cell) == (
        conditions,
        *[(2 + metres, 10)] * 2,
    )
    assert shown(field)[0] == path[-1]


def test_it_flattens_buildings_and_goes_round_rock():
    field = siege(things=[("B", 10, 8, 4, 12), ("#", 16, 0, 1, 20)])
    field.play(Tread())
    terrain = field.view(None).terrain
    assert (
        terrain.level((11, 12)),
        terrain.level((11, 8)),
        terrain.standable[12, 16],
        terrain.standable[9, 16],
    ) == (0, 3, True, False)
    assert shown(siege(things=[("@", 10, 8, 2, 8)]))[-1][1] != 10


@pytest.mark.parametrize(("faces", "alive"), [(PASS, True), (FAIL, False)])
def test_a_person_dodges_its_tread_or_dies(faces, alive):
    field = siege(a=(14, 12), marks={"d": FAR})
    field.play(Tread(), *faces)
    assert (field["a"].dead, field["m"].footprint.cell) == (not alive, (12, 10))
    assert bool(distance(field["a"].footprint, field["m"].footprint)) == alive


def test_a_frame_cant_dodge_it_and_loses_ap_to_the_tremor():
    field = siege(marks={"d": (14, 12)}, d=card(dr=28), crews={"d": [GREEN]})
    events = field.play(Tread(), 3, 9, 1, 1)
    assert [(each.wounds[0].base, each.wounds[0].net) for each in of(Wounded, events)] == [(20, 1)]
    assert [each.purpose for each in of(Checked, events)] == ["Ground Pressure"]
    assert field.turn_of("d")["d"].state.turn.ap == 4


@pytest.mark.parametrize(("x", "prone"), [(38, True), (39, False)])
def test_ground_pressure_floors_people_within_twenty_metres(x, prone):
    field = siege(a=(x, 12))
    field.play(Tread(), *FAIL * prone)
    assert field["a"].prone == prone


def test_it_swipes_a_half_circle_in_place_of_a_tread():
    field = siege(a=(23, 12), marks={"d": (24, 13), "e": (0, 12), "f": (9, 27)})
    assert [unit.name for unit in field.preview(Swipe((30, 13))).victims] == ["a", "f"]
    field.play(Swipe((30, 13)), *FAIL, 5, *PASS)
    assert [field[each].able for each in "adef"] == [False, True, True, True]
    for command in (Tread(), Swipe((30, 13))):
        with refused("swipe|had its turn"):
            field.preview(command)


def test_aggravated_it_attacks_once_more_wildly_and_wakes_what_sleeps():
    field = siege(
        a=(30, 12), vitality=55, marks={"n": (30, 28)}, n="pack-hunter", forces_of={"n": {"dormant": True}}
    )
    field.play(Tread(), *PASS)
    events = field.play(Swipe((30, 12)), *PASS)
    assert (parts(of(Checked, events)[0].check)["Aggravated"], field["n"].dormant) == (-2, False)
    with refused("had its turn"):
        field.preview(Swipe((30, 12)))


@pytest.mark.parametrize(("shooters", "metres"), [("de", 7), ("dd", 10)])
def test_clean_hits_from_two_frames_stagger_it(shooters, metres):
    field = siege(
        marks={"d": (50, 10), "e": (50, 20)},
        d=card(AWR=30),
        e=card(AWR=20),
        crews={"d": [GREEN], "e": [GREEN]},
    ).until_round(2)
    for mark in shooters:
        field.turn_of(mark).play(Attack(field["m"].id), *PASS, 1)
    assert shown(field)[-1] == (2 + metres, 10)
    field.turn_of("m").play(Tread())
    assert field["m"].footprint.x == 2 + metres


def test_steering_gives_a_rounds_warning():
    field = siege()
    field.play(Steer((5, 29)))
    assert shown(field)[-1] == (2, 20)
    with refused("has moved"):
        field.preview(Tread())


@pytest.mark.parametrize(("x", "checks"), [(18, ["Corroder Acid"]), (19, [])])
def test_its_corpse_is_caustic_for_ten_metres(x, checks):
    drawing = ground(70, 30, m=(2, 10), a=(x, 12), d=(50, 10), n=(69, 29))
    field = AegisBattle(drawing, m="behemoth", d=card(), crews={"d": [GREEN]}, typing_dice=BOTH)
    field.become("m", lambda who: with_pool(who, 1)).turn_of("d").play(Attack(field["m"].id), *PASS)
    assert [each.purpose for each in of(Checked, field.turn_of("a").play(EndTurn()))] == checks


@pytest.mark.parametrize(
    ("vitality", "x", "difficulty", "orders"),
    [
        (220, 22, "normal", [Tread, EndTurn]),
        (165, 22, "normal", [Swipe, EndTurn]),
        (165, 40, "easy", [Tread, Steer, EndTurn]),
        (165, 45, "hard", [Tread, EndTurn]),
    ],
)
def test_once_hurt_its_script_turns_on_whoever_hurt_it(vitality, x, difficulty, orders):
    field = siege(vitality=vitality, marks={"d": (x, 18)}, d=card(dr=40), crews={"d": [GREEN]})
    field.become("m", lambda who: who.with_stance(grudge=field["d"].id))
    bot, given = make_bot("chimera", "red", 1, Difficulty(difficulty)), []
    while EndTurn not in given:
        field.play(command := bot.decide(field.view("red")))
        given.append(type(command))
    assert given == orders


def test_a_foe_beside_it_cannot_stall_it_two_turns_running():
    field = siege(vitality=165, marks={"d": (22, 18)}, d=card(dr=50), crews={"d": [GREEN]})
    field.become("m", lambda who: who.with_stance(grudge=field["d"].id))
    bot, start = make_bot("chimera", "red", 1), field["m"].footprint
    take_turn(field, "m", bot)
    assert field["m"].footprint == start
    take_turn(field, "m", bot)
    assert field["m"].footprint.x > start.x


def test_its_script_turns_on_another_that_bars_its_way():
    field = AegisBattle(ground(70, 30, m=(2, 10), a=(9, 10)), m="behemoth", a="behemoth", sides=EAST).turn_of(
        "m"
    )
    assert isinstance(make_bot("chimera", "red", 0).decide(field.view("red")), Swipe)
