"""Contracts are whole missions. Print the bots' figures with `-m soak -n 0 -s`."""

import re
from functools import cache, partial

import pytest
from msgspec.structs import replace

from game.aegis.bots.lazy import LAZY_BOTS
from game.api import make_contract
from game.content.scenarios import load_scenario
from game.contracts.compose import compose, contract_setup, outline_of
from game.contracts.export import write_contract
from game.contracts.tables import tables
from game.contracts.terms import THREATS, Complication, Contract, Kind
from game.grid.pathfinding import Mobility, distance_field
from game.grid.terrain import Terrain
from game.lab.workers import cores, map_in_workers
from rules.terms import Light
from tests.aegis.bots.test_tactics_matter import WINS_AT_THREAT
from tests.support.scenario_trials import play, play_contract
from tests.support.soaks import overlaps, rate, sized
from tests.support.units import BOOK

STORIES = sum(map(len, tables().stories.values()))
GAMES, FIRST_SEED = sized(100, 3), 20000


def assert_sound(contract, folder):
    """Its file passes the strictest check, and is the mission that the window plays."""
    setup = contract_setup(contract)
    write_contract(setup, path := folder / "contract.toml")
    read = load_scenario(str(path), strict=True)
    assert replace(read, source="", scenario=replace(read.scenario, map=setup.scenario.map)) == replace(
        setup, source=""
    )
    scenario, terrain = setup.scenario, Terrain.of(setup.map)
    ours = scenario.sides[0]
    assert not re.search(
        r"[{}]",
        " ".join(
            [scenario.name, scenario.briefing, scenario.dilemma, *(each.title for each in ours.objectives)]
        ),
    )
    metres = distance_field(terrain, [ours.units[-2].at], Mobility())
    entrances = [cell for side in scenario.sides[1:] for cell in side.director.entrances]
    assert all(metres[y, x] < 150 for x, y in [*entrances, *(each.area.middle for each in ours.objectives)])
    assert scenario.threat == contract.threat and len(ours.bonuses) == 2


@pytest.mark.parametrize("seed", range(STORIES))
def test_every_story_makes_a_sound_scenario(seed, tmp_path):
    assert_sound(Contract.of(seed, THREATS[seed % len(THREATS)]), tmp_path)


def test_seeds_in_a_row_tell_different_stories():
    assert len({outline_of(Contract.of(seed)).story for seed in range(500, 500 + STORIES)}) == STORIES


def test_the_same_terms_give_the_same_mission_and_a_greater_threat_only_more_enemies():
    low, again, high = (make_contract(77, threat, "Hold") for threat in (1, 1, 4))
    assert low == again and low != make_contract(78, 1, "hold")
    assert (low.map, low.scenario.briefing) == (high.map, high.scenario.briefing)
    assert high.scenario.sides[1].director.budget > 1.8 * low.scenario.sides[1].director.budget


def test_each_complication_changes_the_mission_and_is_told_in_the_briefing():
    outline = outline_of(Contract.of(3, kind=Kind.HOLD))._replace(foe_id="pack")
    made = {each: compose(BOOK, outline._replace(complication=each)).setup.scenario for each in Complication}
    night, foul, rivals, clock = made.values()
    assert [each for each in made.values() if each.light is Light.DARK and each.lamps] == [night]
    assert [each for each in made.values() if each.hazards] == [foul]
    assert [each for each in made.values() if len(each.sides) == 3] == [rivals]
    assert clock.rounds < night.rounds and f"round {clock.rounds}" in clock.briefing
    assert len({each.briefing for each in made.values()}) == len(made)


@pytest.mark.parametrize("kind", Kind)
def test_a_veteran_can_finish_each_kind(kind):
    setup = compose(BOOK, outline_of(Contract.of(11, 1, kind)), strength=0.2).setup
    assert play(setup, "veteran", 1).won


@cache
def games(threat, bot):
    seeds = range(FIRST_SEED + 1000 * threat, FIRST_SEED + 1000 * threat + GAMES)
    return list(map_in_workers(partial(play_contract, threat, bot), seeds, cores()))


@pytest.mark.soak
@pytest.mark.parametrize("threat", THREATS)
def test_contracts_are_sound_and_the_bots_win_as_often_as_the_threat_says(threat, tmp_path):
    for seed in range(FIRST_SEED + 1000 * threat, FIRST_SEED + 1000 * threat + GAMES):
        assert_sound(Contract.of(seed, threat), tmp_path)
    veteran = rate(each.won for each in games(threat, "veteran"))
    lazy = {bot: rate(each.won for each in games(threat, bot)) for bot in sized(LAZY_BOTS, ("march",))}
    print(f"\n| {threat} | {' | '.join(f'{each.value:.0%}' for each in (veteran, *lazy.values()))} |")
    assert overlaps(veteran, *WINS_AT_THREAT[threat])
    if threat == 1:
        assert lazy["march"].high >= 0.5
    else:
        assert max(each.low for each in lazy.values()) <= veteran.high / 2


@pytest.mark.soak
def test_few_contracts_run_out_of_rounds():
    played = (each for threat in sized(THREATS, (1, 4)) for each in games(threat, "veteran"))
    late = rate(each.outcome.reason == "Out of time" for each in played)
    print(f"\nOut of rounds: {late.value:.1%}")
    assert late.low < 0.05
