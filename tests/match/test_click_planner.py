from game.match.click_planner import Planner, Shelter
from rules.aegis.terms import Location
from tests.support.aegis_battle import AegisBattle


def test_an_aimed_attack_starts_at_the_head_and_steps_through_the_body():
    view, planner = AegisBattle("a......m").turn_of("a").view("blue"), Planner()
    aimed = next(action for action in view.actions if action.id == "aim")
    planner.select(view, aimed)
    assert planner.aim is Location.HEAD
    planner.select(view, aimed)
    assert planner.aim is Location.TORSO


def test_a_move_in_the_open_is_exposed():
    preview = Planner().preview(AegisBattle("a......m").turn_of("a").view("blue"), (1, 0), None)
    assert (preview.cover, preview.shelter) == ("Exposed", Shelter.EXPOSED)
