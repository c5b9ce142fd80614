import pytest

from game.engine.commands import IllegalCommand, Move
from game.engine.scenario import Hazard
from game.match.ways import hazards_for, way_for_click
from rules.terms import Pace
from tests.support.aegis_battle import AegisBattle
from tests.support.units import sheet

QUICK = sheet("Assault Rifle", AGI=3, FOR=3, AWR=20)
ROAD = " ".join(["a" + "." * 97 + "#m"] + ["." * 98 + "##"] * 8)


def view_of(drawing=ROAD, **details):
    return AegisBattle(drawing, a=QUICK, **details).turn_of("a").view("blue")


def legs(way):
    return [[(leg.plan.pace, round(leg.plan.metres)) for leg in turn] for turn in way.turns]


@pytest.mark.parametrize(
    ("x", "paces", "ap"),
    [
        (14, [("walk", 5), ("run", 9)], 2),
        (34, [("walk", 5), ("sprint", 29)], 3),
        (40, [("run", 10), ("sprint", 30)], 3),
    ],
)
def test_a_click_mixes_paces_where_that_is_steadier_or_goes_farther(x, paces, ap):
    way = way_for_click(view_of(), [(x, 0)], None)
    assert (legs(way), way.whole.ap, way.there.actor.ap) == ([paces], ap, 3 - ap)


@pytest.mark.parametrize(("x", "pace"), [(4, None), (20, None), (28, None), (14, Pace.RUN)])
def test_one_move_is_left_alone_if_it_does_as_well_or_its_pace_is_fixed(x, pace):
    assert way_for_click(view_of(), [(x, 0)], pace) is None


def test_a_long_way_keeps_its_sprint_charges_unless_told_to_sprint():
    way = way_for_click(view := view_of(), [(74, 0)], None)
    assert legs(way) == [[("run", 30)], [("run", 30)], [("walk", 5), ("run", 9)]]
    assert (way.whole.price, way.this_turn.price) == ("8 AP", "3 AP")
    assert len(way_for_click(view, [(74, 0)], Pace.SPRINT).turns) == 2
    assert len(way_for_click(view, [(74, 0)], Pace.WALK).turns) == 5


def test_a_click_on_a_low_wall_vaults_it():
    way = way_for_click(view_of("a..=..#m"), [(3, 0)], None)
    assert (way.to, way.whole.efforts) == ((4, 0), 1)


def test_a_way_with_no_ap_left_begins_next_turn():
    way = way_for_click(view_of().after(Move((30, 0), Pace.RUN)), [(33, 0)], None)
    assert (legs(way), way.this_turn) == ([[], [("walk", 3)]], None)


@pytest.mark.parametrize("source", ["Hot Zone", "FAD Particulate"])
def test_a_long_way_goes_round_a_known_hazard_and_warns_of_one_that_it_ends_in(source):
    view = view_of(hazards=(Hazard(source, (30, 0), 5),))
    way = way_for_click(view, [(70, 0)], None)
    assert hazards_for(view)[0, 30]
    assert not any(hazards_for(view)[y, x] for x, y in way.whole.path)
    assert way.warnings == ()
    assert way_for_click(view, [(30, 0)], Pace.WALK).warnings[0].startswith(source)


def test_a_wall_has_no_room_and_a_sealed_room_has_no_way():
    view = view_of("a..#..#m")
    assert way_for_click(view, [(3, 0)], None) is None
    with pytest.raises(IllegalCommand, match="No way there"):
        way_for_click(view, [(5, 0)], None)
