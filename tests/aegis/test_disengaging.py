"""A Stalker's critical Lunge Strike lets it leave without drawing a reaction (SRD §19)."""

import pytest

from game.aegis.commands import Overwatch
from game.engine.commands import Attack, Move
from game.engine.events import Attacked
from tests.support.aegis_battle import BOTH, AegisBattle, of
from tests.support.units import sheet


@pytest.mark.parametrize(
    ("dice", "to", "shots", "stops_at"),
    [((10, 10), 6, 0, 6), ((10, 10), 9, 1, 7), ((5, 6), 6, 1, 2)],
    ids=["the free 5 m", "a step beyond them", "after an ordinary hit"],
)
def test_overwatch_spares_only_the_free_move_after_a_critical_lunge(dice, to, shots, stops_at):
    field = AegisBattle(
        "am.......... ............ ............ .....d......",
        a=sheet("Heavy Assault Armour", FOR=20),
        d=sheet("Pistol", talents=["Overwatch"]),
        m="stalker",
        typing_dice=BOTH,
    )
    field.turn_of("d").play(Overwatch())
    field.turn_of("m").play(Attack(field["a"].id), *dice)
    assert field["d"].state.turn.overwatch
    events = field.play(Move((to, 0)), *[1, 2] * shots)
    assert (len(of(Attacked, events)), field["m"].footprint.x) == (shots, stops_at)
