"""What each side knows, and what it finds out by moving."""

import pytest

from game.aegis.commands import Hide, Search
from game.aegis.events import Checked
from game.engine.commands import Attack, EndTurn, GoProne, Move, Undo, WorkDoor
from game.engine.events import Acted, Appeared, DoorWorked, Moved
from game.engine.recorded_steps import perceived
from game.engine.scenario import Force, Wave
from rules.terms import Pace
from tests.support.aegis_battle import AegisBattle
from tests.support.units import refused, sheet

GHOST = sheet("Pistol", AGI=30)
"""Found only by a double 10."""
HAWK = sheet("Pistol", AWR=30)
CORNER = """
    a.......z..
    ######.####
    ######.####
    ######m####
"""


def test_an_unseen_enemy_is_in_no_part_of_the_view():
    field = AegisBattle(
        "a.#.m", sides={"red": {"waves": (Wave((Force("stalker", (3, 0)),), round=9),)}}
    ).turn_of("m")
    view, red = field.view("blue"), field.view("blue").scenario.side("red")
    assert (list(view.units), view.order, view.active) == ([field["a"].id], (field["a"].id,), None)
    assert (red.units, red.waves, view.legal_commands()) == ((), (), [])
    assert all(getattr(event, "unit", None) != field["m"].id for event in field.history("blue"))
    assert field.turn_of("a").view("blue").objection(Attack(field["m"].id)) == "No such target in sight"


def test_a_hidden_watcher_leaves_no_trace_in_the_events_of_a_move():
    def told(drawing):
        field = AegisBattle(drawing, m=GHOST, hidden="m").turn_of("a")
        events = perceived(field.apply(Move((10, 0))), "blue")
        return events, field.history("blue")[-len(events) :], field.view("blue").can_undo

    lane = "a.......... " + "######.#### " * 4
    assert told(lane + "######m####") == told(lane + "m##########")


def test_a_move_halts_at_the_first_sight_of_an_enemy_and_cannot_be_undone():
    field = AegisBattle(CORNER).turn_of("a")
    events = field.apply(Move(field.marks["z"], Pace.RUN))
    assert 0 < field["a"].footprint.x <= 6
    assert [type(event) for event in perceived(events, "blue")] == [Moved, Appeared, Acted]
    with refused("Nothing to undo"):
        field.apply(Undo())
    field.apply(Move(field.marks["z"], Pace.RUN))
    assert (field["a"].footprint.cell, field["a"].state.turn.ap) == (field.marks["z"], 3)


def test_a_move_into_a_hidden_enemy_is_legal_and_stops_three_metres_short():
    field = AegisBattle("a.......m", m=GHOST, hidden="m").turn_of("a")
    assert Move((8, 0), Pace.WALK) in field.legal_commands()
    field.apply(Move((8, 0), Pace.WALK))
    assert (field["a"].footprint.x, field["a"].state.turn.ap, field["m"].hidden) == (5, 3, False)


def test_a_move_blocked_by_someone_still_unseen_says_so_and_cannot_be_undone():
    field = AegisBattle("a.==m", sight=2).turn_of("a")
    events = perceived(field.apply(Move((4, 0))), "blue")
    assert (field["a"].footprint.x, events[-1].deed, field.view("blue").enemies) == (1, "halts", [])
    assert not field.view("blue").can_undo


def test_a_move_that_someone_unseen_blocks_at_once_is_lost_so_that_no_bot_tries_it_for_ever():
    field = AegisBattle("a==m.", sight=2).turn_of("a")
    field.apply(Move((3, 0)))
    assert field["a"].footprint.x == 0 and not field.view("blue").enemies
    assert field["a"].state.turn.ap < field["a"].state.turn.full_ap


def test_undo_goes_back_step_by_step_and_only_for_its_own_side():
    field = AegisBattle("a....#m").turn_of("a")
    start = field.snapshot()
    field.apply(Move((2, 0)))
    field.apply(GoProne())
    assert (field.view("blue").can_undo, field.view("red").can_undo) == (True, False)
    field.apply(Undo())
    field.apply(Undo())
    assert (field.snapshot(), field.view("blue").can_undo) == (start, False)


@pytest.mark.parametrize("command", [Search(), WorkDoor((2, 0)), EndTurn()])
def test_what_cannot_be_undone(command):
    field = AegisBattle("a.+.#m").turn_of("a")
    field.apply(Move((1, 0)))
    field.apply(command)
    assert not field.view("blue").can_undo


def test_a_last_known_position_stays_where_the_enemy_was_seen_and_fades():
    field = AegisBattle("a.......... ######m#### ######.#### ######.#### ######z####").turn_of("m")
    field.apply(Move((6, 0)))
    field.apply(Move(field.marks["z"]))
    last_step = [event for event in field.history("blue") if isinstance(event, Moved)][-1].path[-1]
    assert [each.footprint.cell for each in field.view("blue").last_known] == [last_step]
    assert last_step != field["m"].footprint.cell
    assert field.until_round(4).view("blue").last_known
    assert not field.until_round(5).view("blue").last_known


def test_each_side_knows_a_door_as_it_last_saw_it():
    field = AegisBattle("a+....+m").turn_of("a")
    events = field.apply(WorkDoor((1, 0)))
    assert [event.seen_by for event in events if isinstance(event, DoorWorked)] == [("blue",)]
    assert [field.view(side).terrain.open_doors for side in ("blue", "red")] == [{(1, 0)}, set()]
    assert field["a"].state.turn.ap == 3
    field.turn_of("m").apply(WorkDoor((6, 0)))
    assert field.view("red").terrain.open_doors == {(1, 0), (6, 0)}
    assert [unit.name for unit in field.view("red").enemies] == ["a"]


def test_walking_through_a_door_opens_it_for_an_ap():
    field = AegisBattle("a+.#m").turn_of("a")
    field.apply(Move((2, 0)))
    assert (field["a"].state.turn.ap, field.view(None).terrain.open_doors) == (2, {(1, 0)})


def test_a_door_cannot_be_shut_on_someone_or_worked_through_a_wall():
    field = AegisBattle("a/d#m").turn_of("d")
    field.apply(Move((1, 0)))
    with refused("Doorway taken"):
        field.turn_of("a").apply(WorkDoor((1, 0)))
    with refused("No door within reach"):
        AegisBattle("a#.# #+.# ###m").turn_of("a").apply(WorkDoor((1, 1)))


def test_hiding_needs_cover_from_every_enemy_in_sight():
    with refused("plain view"):
        AegisBattle("a......m").turn_of("a").apply(Hide())
    with refused("plain view"):
        AegisBattle("a=.m").turn_of("a").apply(Hide())
    field = AegisBattle("a=.....m").turn_of("a")
    field.apply(Hide())
    assert field.view("red").enemies == []


def test_a_hider_is_looked_for_as_a_turn_starts_and_only_along_a_line():
    assert not AegisBattle("a......m", a=HAWK, hidden="m").turn_of("a")["m"].hidden
    assert AegisBattle("a..#...m", a=HAWK, hidden="m").turn_of("a")["m"].hidden


def test_moving_rolls_nothing_but_a_search_does():
    field = AegisBattle("a.......... " + "######.#### " * 4 + "######m####", a=HAWK, hidden="m").turn_of("a")
    field.apply(Move((6, 0)))
    assert field["m"].hidden
    field.apply(Search())
    assert [unit.name for unit in field.view("blue").enemies] == ["m"]


def test_nobody_learns_of_a_failed_search():
    field = AegisBattle("a......m", m=GHOST, hidden="m").turn_of("a")
    assert [event.seen_by for event in field.apply(Search()) if isinstance(event, Checked)] == [()]


def test_a_view_previews_from_a_place_not_yet_moved_to():
    field = AegisBattle("a...........m").turn_of("a")
    before, shot, run = field.snapshot(), Attack(field["m"].id), Move((6, 0), Pace.RUN)
    foreseen = field.view("blue").after(run).preview(shot).attack
    assert (foreseen.check.tn, field.snapshot()) == (15, before)
    field.apply(run)
    assert field.preview(shot).attack == foreseen
