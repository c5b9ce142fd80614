"""A scenario's bonuses and dilemma are checked as it is read."""

import pytest

from game.api import BadInput, load_scenario
from tests.support.examples import lay_out


def raid(folder, bonuses, top=""):
    lay_out(folder)
    path = folder / "raid.toml"
    path.write_text(top + path.read_text().replace('id = "squad"', f'id = "squad"\nbonuses = [{bonuses}]'))
    return load_scenario(path)


def test_a_bonus_takes_the_proper_spelling_of_what_it_names(tmp_path):
    bonuses = '{ kind = "eliminate", target = "pack-hunter" }, { kind = "retrieve", item = "veil pearls" }'
    scenario = raid(tmp_path, bonuses, 'dilemma = "Stay or go?"\n').scenario
    hunt, carry = scenario.sides[0].bonuses
    assert (hunt.target, carry.item, scenario.dilemma) == ("Pack Hunter", "Veil Pearls", "Stay or go?")


@pytest.mark.parametrize(
    ("bonuses", "message"),
    [
        ('{ kind = "quick" }', "needs 'rounds'"),
        ('{ kind = "quick", rounds = 9 }', "more than the battle's 8"),
        ('{ kind = "quick", rounds = 2, count = 1 }', "takes no 'count'"),
        ('{ kind = "retrieve" }', "needs 'item'"),
        ('{ kind = "retrieve", item = "Veil Perls" }', "Veil Pearls"),
        ('{ kind = "eliminate", target = "Ilse" }', "unknown unit"),
        ('{ kind = "eliminate", count = 3 }', "more than the 2"),
        ('{ kind = "eliminate", count = 0 }', "1 or more"),
        ('{ kind = "extract", target = "Ilse", count = 2 }', "more than the 1"),
        ('{ kind = "destroy-lures" }', "0 lures"),
        ('{ kind = "unharmed", label = "a\\nb" }', "one line"),
        ('{ kind = "unharmed" }, ' * 3, "2"),
    ],
)
def test_a_faulty_bonus_is_refused(tmp_path, bonuses, message):
    with pytest.raises(BadInput, match=rf"bonuses.*{message}"):
        raid(tmp_path, bonuses)
