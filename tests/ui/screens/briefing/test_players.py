from game.content.scenarios import load_scenario
from game.engine.bots.personality import DEFAULT_PERSONALITY, personalities
from game.engine.match_config import MAX_PEOPLE, MatchConfig
from game.engine.scenario import Controller
from game.ui.screens.briefing.player_config_edits import (
    with_controller,
    with_name,
    with_teammate,
    without_teammate,
)

DUEL = MatchConfig.of(load_scenario("ward-duel"), hot_seat=True)


def test_a_veteran_that_is_chosen_again_goes_round_the_personalities():
    config, seen = with_controller(DUEL, 1, Controller.VETERAN), []
    for _ in personalities():
        config = with_controller(config, 1, Controller.VETERAN)
        seen.append(config.players[1].personality)
    assert sorted(seen) == sorted(personalities())
    assert seen[-1] == DEFAULT_PERSONALITY


def test_a_teammate_joins_after_the_team_and_the_last_of_a_team_cannot_leave():
    config = with_teammate(with_name(DUEL, 0, "Ada"), 0)
    assert [config.name_of(index) for index in range(3)] == ["Ada", "Kestrel Squad 2", "Jackal Squad"]
    assert without_teammate(config, 2) == config
    assert without_teammate(config, 1) == with_name(DUEL, 0, "Ada")


def test_no_more_people_play_than_a_match_holds():
    config = with_controller(DUEL, 1, Controller.GREEDY)
    for _ in range(MAX_PEOPLE):
        config = with_teammate(config, 0)
    assert sum(each.person for each in config.players) == MAX_PEOPLE
    assert with_controller(config, len(config.players) - 1, Controller.PERSON) == config
