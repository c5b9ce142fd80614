import pytest
from msgspec.structs import replace

from game.engine.forces_protocol import OWN
from game.grid.generation.recipe import MapRecipe
from game.skirmish.draft import SkirmishDraft
from game.skirmish.random_forces import default_skirmish
from rules.aegis.book import open_book

BOOK = open_book()
USUAL = default_skirmish(BOOK)


@pytest.fixture
def draft():
    return SkirmishDraft(BOOK, USUAL)


def test_a_unit_that_the_book_lacks_is_dropped():
    draft = SkirmishDraft(BOOK, USUAL.with_roster(0, units=("own/gone", "medic")))
    assert draft.roster.units == ("medic",)


def test_a_refusal_changes_nothing_and_leaves_a_notice(draft):
    draft.recruit("exo-trooper")
    assert "Exo Trooper costs" in draft.notice.text
    draft.browse(OWN)
    draft.auto_fill()
    assert "no other character" in draft.notice.text
    assert draft.skirmish == USUAL


def test_the_selection_follows_its_side_when_an_earlier_one_is_removed(draft):
    draft.add_side()
    added = draft.roster
    draft.remove_side(0)
    assert (draft.side, draft.roster) == (1, added)


def test_a_press_for_a_side_that_has_gone_does_nothing(draft):
    draft.set_person(2, True)
    assert draft.skirmish == USUAL


@pytest.mark.parametrize(
    ("size", "way", "stepped"),
    [
        ((70, 50), 1, (80, 60)),
        ((70, 50), -1, (60, 40)),
        ((48, 32), -1, (48, 32)),
        ((240, 160), 1, (240, 160)),
    ],
)
def test_a_map_steps_to_the_next_usual_size_and_stops_at_the_ends(size, way, stepped):
    draft = SkirmishDraft(BOOK, replace(USUAL, map=MapRecipe(width=size[0], height=size[1])))
    draft.step_map_size(way)
    assert (draft.skirmish.map.width, draft.skirmish.map.height) == stepped


def test_a_change_makes_the_survey_stale_until_it_is_updated(draft):
    draft.update_survey()
    assert draft.survey.deployment
    assert not draft.survey.problem
    draft.set_units(())
    assert not draft.survey_is_current
    draft.update_survey()
    assert "has no units" in draft.survey.problem


def test_a_rule_option_is_changed_and_reset(draft):
    draft.set_option("spill", "off")
    assert (draft.options["spill"], draft.has_usual_options) == ("off", False)
    draft.reset_options()
    assert draft.has_usual_options
