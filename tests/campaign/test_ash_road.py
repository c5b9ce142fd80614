"""Each mission of the shipped campaign says what it asks, and gives the company the means."""

from collections import defaultdict
from itertools import cycle

import pytest
from msgspec.structs import replace

from game.campaign import between_battles_bot, orders
from game.campaign.autoplay import play_mission
from game.campaign.campaign_run import CampaignRun, default_company
from game.campaign.definition import Ending
from game.campaign.loading import load_campaign
from game.engine.scenario import Goal
from tests.support import soaks
from tests.support.scenario_trials import play

ASH_ROAD = load_campaign("ash-road")
LONGEST_DILEMMA = 110
NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}
FINALES = ("the-gate", "the-thin-line")
FIRST_SEED = 1001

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


def battles_on_offer(state):
    """Yield a stop's missions with the squads that the bot would send. Either wall offers both finales."""
    for mission in FINALES if state.stop.missions[0] in FINALES else state.stop.missions:
        stop = next(id for id, each in ASH_ROAD.campaign.stops.items() if mission in each.missions)
        run = CampaignRun(replace(state, at=stop, opened_missions=(mission,)))
        run.apply(orders.Embark(mission, between_battles_bot.pick_squad(run, mission)))
        if run.state.active_mission:
            yield mission, run.config().setup


def play_campaigns(count):
    """Return how each campaign ended, and each mission's battles with the companies that came to it."""
    ends, setups = [], defaultdict(list)
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        run = CampaignRun.begin(ASH_ROAD, seed)
        while not run.state.ending:
            if isinstance(order := between_battles_bot.decide(run), orders.Embark):
                for mission, setup in battles_on_offer(run.state):
                    setups[mission].append(setup)
            run.apply(order)
            if run.state.active_mission:
                run.conclude(play_mission(run))
        ends.append(run.state)
    return ends, setups


@pytest.mark.soak
def test_with_the_squads_that_campaigns_bring_veteran_wins_most_missions_and_lazy_bots_few():
    ends, setups = play_campaigns(soaks.sized(20, 1))
    results = [result.won for each in ends for result in each.results]
    deaths = sum(bool(member.lost) and member.person for each in ends for member in each.members)
    completed = sum(each.ending is Ending.WON for each in ends)
    print(f"\n{completed} of {len(ends)} completed; {sum(results)} of {len(results)} won; {deaths} deaths")
    games = dict.fromkeys(("veteran", "march"), soaks.sized(20, 1))
    games |= dict.fromkeys(("post", "rush", "camp", "statue", "pacifist"), soaks.sized(8, 0))
    outcomes = defaultdict(list)
    for mission, battles in setups.items():
        row = []
        for bot, count in games.items():
            seeds = range(FIRST_SEED, FIRST_SEED + count)
            wins = [play(setup, bot, seed).won for setup, seed in zip(cycle(battles), seeds)]
            outcomes[bot] += wins
            row.append(f"{bot} {sum(wins)}/{count}")
        print(f"{mission}, {len(battles)} companies: {', '.join(row)}", flush=True)
    veteran = soaks.rate(outcomes.pop("veteran"))
    assert soaks.overlaps(veteran, 0.7, 0.9)
    for bot, wins in outcomes.items():
        assert not wins or soaks.rate(wins).low <= veteran.high / 2, bot
