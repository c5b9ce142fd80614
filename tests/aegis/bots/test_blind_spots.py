"""No Chimera stands in the open to be shot by prey that it can't get to."""

import pytest

from game.api import commands, events
from game.rulesets import make_bot
from tests.support.aegis_battle import AegisBattle, of
from tests.support.turns import take_turn
from tests.support.units import sheet

TOUGH = sheet("Assault Rifle", "Heavy Assault Armour", FOR=30, STR=9, AGI=5)
WIDTH, HEIGHT = 40, 12


def yard(**marks):
    """A roof 4 m up in the north-west corner, and a tall wall to hide behind in the east."""
    rows = [["."] * WIDTH for _ in range(HEIGHT)]
    for y in range(3, HEIGHT):
        rows[y][22] = "#"
    for mark, (x, y) in marks.items():
        rows[y][x] = mark
    roof = [("8" * 4 if y < 4 else "").ljust(WIDTH, "0") for y in range(HEIGHT)]
    return {"drawing": " ".join(map("".join, rows)), "elevation": "\n".join(roof)}


def after_turns(field, count):
    bot = make_bot("chimera", "red", 0)
    return [event for _ in range(count) for event in take_turn(field, "m", bot)]


@pytest.mark.parametrize("form", ["pack-hunter", "stalker", "warden"])
def test_one_that_cannot_reach_a_roof_gets_out_of_its_sight_and_stays_there(form):
    field = AegisBattle(**yard(a=(3, 3), m=(14, 6)), a=TOUGH, m=form)
    assert field["m"].id in field.view("blue").units
    for _ in range(3):
        after_turns(field, 1)
        assert field["m"].id not in field.view("blue").units


@pytest.mark.parametrize("form", ["pack-hunter", "stalker"])
def test_it_leaves_the_nearer_prey_on_the_roof_for_one_on_the_ground(form):
    field = AegisBattle(
        **yard(a=(3, 3), d=(39, 0), m=(9, 1)), a=TOUGH, d=TOUGH, m=form, hidden="m" * (form == "stalker")
    )
    assert {each.unit for each in of(events.Wounded, after_turns(field, 5))} == {field["d"].id}


@pytest.mark.parametrize(("gap", "bites"), [(7, 0), (0, 1)])
def test_a_hunter_under_suppressing_fire_bites_once_at_most_and_falls_back(gap, bites):
    def attacks(*orders):
        drawing = " ".join(["." * 20] * 8 + [("a" + "." * gap + "m").ljust(20, ".")] + ["." * 20] * 8)
        field = AegisBattle(drawing, a=TOUGH, m="pack-hunter").turn_of("a")
        for order in orders:
            field.play(order)
        return len(of(events.Attacked, after_turns(field, 1))), field["m"].footprint.x

    (under_fire, x), (otherwise, _) = attacks(commands.Suppress((10, 8))), attacks()
    assert under_fire == bites < otherwise
    assert x > gap + 5


def test_a_corroder_comes_into_range_of_a_roof_and_sprays_it():
    field = AegisBattle(**yard(a=(3, 1), m=(36, 0)), a=sheet("Assault Rifle", FOR=30), m="corroder")
    assert of(events.Sprayed, after_turns(field, 3))


def test_a_harvester_that_is_hurt_shelters_within_its_site():
    field = AegisBattle(**yard(a=(10, 1), m=(23, 0)), a=TOUGH, m="harvester")
    start = field["m"].footprint
    after_turns(field, 1)
    assert field["m"].footprint == start
    while not field["m"].wounded:
        field.until_round(field.view(None).round + 1).turn_of("a").play(commands.Attack(field["m"].id))
    after_turns(field, 1)
    assert field["m"].id not in field.view("blue").units and field["m"].home.circle.holds(
        field["m"].footprint
    )
