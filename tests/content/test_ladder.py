from msgspec.structs import replace

from game.content.ladder import first_unwon, has_machines, in_ladder_order, next_rung
from game.content.scenarios import load_scenario, shipped_setups
from game.content.won_scenarios import Victories

CAMP, POOL = load_scenario("boot-camp"), load_scenario("motor-pool")


def like(id, name, threat):
    setup = load_scenario(id)
    return replace(setup, source=name, scenario=replace(setup.scenario, name=name, threat=threat))


def names(setups):
    return [each.scenario.name for each in setups]


DUEL, SPELLS = like("ward-duel", "Duel", 1), like("alley-ambush", "Spells", 1)
EASY, HARD, WORST = (like("first-contact", name, threat) for name, threat in (("A", 1), ("B", 3), ("D", 4)))
RIGS = like("the-wall", "C", 3)
LADDER = in_ladder_order([WORST, SPELLS, RIGS, POOL, DUEL, HARD, CAMP, EASY])


def test_threat_rises_and_each_tutorial_stands_before_what_it_teaches():
    assert names(LADDER) == ["Boot Camp", "A", "B", "Motor Pool", "C", "D", "Duel", "Spells"]


def test_the_shipped_list_is_such_a_ladder():
    solo = [each for each in shipped_setups() if each.scenario.solo and each.scenario.ruleset == "aegis"]
    assert names(solo[:2]) == ["Boot Camp", "First Contact"]
    threats = [each.scenario.threat for each in solo if not each.scenario.lessons]
    assert threats == sorted(threats)
    first, second = [index for index, each in enumerate(solo) if has_machines(each)][:2]
    assert (solo[first].scenario.name, second) == ("Motor Pool", first + 1)


def test_the_next_rung_stays_within_one_games_solo_scenarios():
    above = [next_rung(LADDER, each) for each in LADDER]
    assert above == [EASY, HARD, POOL, RIGS, WORST, None, None, None]
    assert next_rung(LADDER, like("first-contact", "Mine", 1)) is None


def test_a_returning_player_is_offered_a_tutorial_only_until_they_have_won_beyond_it():
    def offered(*won):
        return LADDER[first_unwon(LADDER, Victories(won=won).has_won)].scenario.name

    assert offered() == "A"
    assert offered("A", "B", "Spells") == "Motor Pool"
    assert offered("A", "B", "C") == "D"
    assert offered(*names(LADDER)) == "Boot Camp"
