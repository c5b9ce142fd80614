from random import Random

from game.content.soldier_names import draw_names


def test_a_squad_has_names_that_begin_differently_and_avoid_those_taken():
    names = draw_names(Random(1), 12, taken=["Vega", "Abara"])
    assert len({name[0] for name in names} - {"V", "A"}) == 12
    assert names == draw_names(Random(1), 12, taken=["Vega", "Abara"]) != draw_names(Random(2), 12)


def test_an_army_has_no_name_twice():
    assert len(set(draw_names(Random(3), 200))) == 200
