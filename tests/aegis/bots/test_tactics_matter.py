"""The solo scenarios reward thought, and only thought. Print the figures with `-m soak -n 0 -s`."""

from collections import Counter
from functools import cache

import pytest

from game.aegis.bots.lazy import LAZY_BOTS
from game.api import load_scenario
from game.content.shipped import shipped_scenarios
from game.lab.intervals import share
from tests.support.hobbled_veterans import WITHOUT
from tests.support.scenario_trials import total, trials
from tests.support.soaks import judged, overlaps, rate, sized

GAMES, FIRST_SEED = sized(100, 3), 12001
LATER_SEEDS = {
    "market-day": 34001,
    "long-road": 82001,
    **dict.fromkeys(("claim-jumpers", "pearl-harvest", "kestrel-relay", "the-wall"), 52001),
    "wardens-ground": 32001,
}
"""These were tuned on the usual seeds."""
WINS_AT_THREAT = {1: (0.85, 0.97), 2: (0.70, 0.90), 3: (0.55, 0.80), 4: (0.40, 0.65)}
SOLO = {
    name: scenario
    for name in shipped_scenarios()
    if (scenario := load_scenario(name).scenario).ruleset == "aegis"
    and scenario.solo
    and not scenario.lessons
}
GUNFIGHTS = ("market-day", "last-water", "claim-jumpers")
NEEDED_IN = {
    "suppress": "undercut",
    "smoke": "market-day",
    "overwatch": "stalker-in-the-stacks",
    "grenades": "undercut",
    "aimed": "last-water",
}
CLEARLY_LESS = 0.1


@cache
def games(name, bot="veteran"):
    first = LATER_SEEDS.get(name, FIRST_SEED)
    return trials(name, bot, range(first, first + GAMES))


def wins(name, bot="veteran"):
    return rate(each.won for each in games(name, bot))


def counted(part, whole, names):
    counts = total(each for name in names for each in games(name))
    return judged(share(counts[part], counts[whole]))


@pytest.mark.parametrize("name", SOLO)
def test_each_has_a_dilemma_a_bonus_and_a_director(name):
    scenario = SOLO[name]
    assert scenario.dilemma and scenario.sides[0].bonuses
    assert any(side.director for side in scenario.sides[1:])


@pytest.mark.soak
@pytest.mark.parametrize("name", SOLO)
def test_the_veteran_wins_as_often_as_the_threat_says_and_lazy_bots_seldom_do(name):
    threat, veteran = SOLO[name].threat, wins(name)
    lazy = {bot: wins(name, bot) for bot in sized(LAZY_BOTS, ("march", "rush"))}
    print(
        f"\n| `{name}` | {threat} | {' | '.join(f'{each.value:.0%}' for each in (veteran, *lazy.values()))} |"
    )
    assert overlaps(veteran, *WINS_AT_THREAT[threat])
    if threat == 1:
        assert lazy["march"].high >= 0.5
    else:
        assert max(each.low for each in lazy.values()) <= veteran.high / 2


@pytest.mark.soak
@pytest.mark.parametrize(("tool", "name"), NEEDED_IN.items())
def test_the_veteran_wins_clearly_less_without_each_tool(tool, name):
    bot = WITHOUT[tool]
    print(f"\n| {tool} | `{name}` | {wins(name).value:.0%} | {wins(name, bot).value:.0%} |")
    assert total(games(name))[tool] and not total(games(name, bot))[tool]
    assert wins(name, bot).low <= wins(name).high - CLEARLY_LESS


@pytest.mark.soak
@pytest.mark.parametrize("name", [*GUNFIGHTS, "ward-duel"])
def test_cover_changes_a_fifth_of_shots_where_enemies_have_guns(name):
    covered = counted("covered", "shots-at-people", [name])
    print(f"\n{name}: cover changed {covered.value:.0%} of shots")
    assert covered.high >= 0.2


@pytest.mark.soak
def test_few_turns_are_idle_and_few_drops_come_with_no_warning():
    idle, blind = counted("idle", "turns", SOLO), counted("drops-unannounced", "drops", SOLO)
    print(f"\nIdle turns {idle.value:.0%}; drops with no sight or sign {blind.value:.1%}")
    assert idle.low <= 0.25 and blind.low < 0.05


@pytest.mark.soak
@pytest.mark.parametrize("name", SOLO)
def test_most_seeds_differ_in_their_arrivals(name):
    assert max(Counter(each.arrivals for each in games(name)).values()) <= GAMES / 2
