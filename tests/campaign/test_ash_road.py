"""Each mission of the shipped campaign says what it asks, and gives the company the means."""

import pytest

from game.campaign.campaign_run import default_company
from game.campaign.definition import load_campaign
from game.engine.scenario import Goal

ASH_ROAD = load_campaign("ash-road")
LONGEST_DILEMMA = 110
NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}

every_mission = pytest.mark.parametrize(
    "scenario", [pytest.param(setup.scenario, id=id) for id, setup in ASH_ROAD.setups.items()]
)


@every_mission
def test_a_mission_has_a_dilemma_and_one_or_two_bonuses(scenario):
    bonuses = scenario.sides[0].bonuses
    assert 0 < len(scenario.dilemma) <= LONGEST_DILEMMA
    assert len(bonuses) in (1, 2)
    assert all(each.label for each in bonuses if each.target)


@every_mission
def test_a_briefing_gives_the_length_of_each_hold(scenario):
    for hold in (each for each in scenario.sides[0].objectives if each.kind is Goal.HOLD):
        assert f"for {NUMBERS[hold.rounds]} " in scenario.briefing


def test_the_company_sets_out_with_someone_who_can_go_on_overwatch():
    assert any("Overwatch" in sheet.talents for sheet in default_company(ASH_ROAD))
