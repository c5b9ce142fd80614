from game.match.unit_statistics import Fate, UnitStatistics


def test_only_a_unit_left_with_a_condition_is_out_of_action():
    assert not any(UnitStatistics(fate=fate).out_of_action for fate in Fate)
    assert UnitStatistics(fate="Dying").out_of_action
