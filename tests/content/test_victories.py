"""The list of victories keeps the best grade of each scenario, at each difficulty."""

from msgspec.structs import replace

from game.content.scenarios import load_scenario
from game.content.won_scenarios import read_victories, record_victory
from game.engine.bonus_progress import Grade
from game.engine.match_config import Difficulty
from tests.support.examples import lay_out


def renamed(setup, name):
    return replace(setup, scenario=replace(setup.scenario, name=name))


def test_a_worse_win_leaves_the_best_grade():
    duel, grades = load_scenario("ward-duel"), [Grade.BRONZE, Grade.GOLD, Grade.SILVER, None]
    earlier = [record_victory(duel, Difficulty.HARD, grade) for grade in grades]
    assert earlier == [None, "bronze", "gold", "gold"]
    assert (read_victories().grades(duel), len(read_victories().best)) == ({"hard": "gold"}, 1)


def test_scenarios_that_share_a_name_or_a_file_name_do_not_share_a_record(tmp_path):
    lay_out(tmp_path)
    text, duel = (tmp_path / "raid.toml").read_text(), load_scenario("ward-duel")
    for file in ("ward-duel.toml", "other.toml"):
        (tmp_path / file).write_text(text.replace('"Raid"', f'"{duel.scenario.name}"'))
    own, other = (load_scenario(str(tmp_path / file)) for file in ("ward-duel.toml", "other.toml"))
    record_victory(own, Difficulty.NORMAL, Grade.GOLD)
    candidates = own, duel, other, renamed(own, "Another")
    assert [read_victories().has_won(each) for each in candidates] == [True, False, False, False]
    record_victory(duel, Difficulty.NORMAL, None)
    assert read_victories().has_won(renamed(duel, "A new name"))


def test_a_win_that_was_kept_by_name_has_no_grade_until_it_earns_one(home):
    duel = load_scenario("ward-duel")
    (home / "victories.toml").write_text(old := f'format = 1\nwon = ["{duel.scenario.name}"] # mine\n')
    assert (read_victories().has_won(duel), read_victories().grades(duel)) == (True, {})
    record_victory(duel, Difficulty.EASY, Grade.BRONZE)
    assert read_victories().grades(duel) == {"easy": "bronze"}
    assert (home / "victories.toml").read_text().startswith(old)
