import pytest

from game.engine.card_and_action_types import percent
from game.engine.commands import Attack, Treat
from game.match.aegis.unit_statistics import count_event
from game.match.unit_statistics import unit_statistics
from game.ui.aegis.log_lines import AegisLog
from game.ui.toolkit.canvas import Canvas
from rules.aegis.terms import Location
from rules.terms import FireMode
from tests.support.aegis_battle import AegisBattle
from tests.support.units import sheet


@pytest.mark.parametrize(
    ("chance", "shown"), [(0, "0%"), (0.001, "<1%"), (0.72, "72%"), (0.999, ">99%"), (1, "100%")]
)
def test_a_chance_is_never_rounded_to_nothing_or_to_certainty(chance, shown):
    assert percent(chance) == shown


@pytest.fixture
def burst():
    field = AegisBattle("a...........m", m=sheet("Tactical Vest", FOR=9), typing_dice=["blue"]).turn_of("a")
    field.play(Attack(field["m"].id, mode=FireMode.BURST), 9, 3, 2, 1, 2)
    return field.history()


def test_the_log_shows_every_die_of_an_attack(burst):
    entry = AegisLog(burst).entries[-1]
    assert (entry.dice, entry.lit, entry.score, entry.detail) == (
        (9, 3),
        3,
        "22 vs 16",
        "Torso: 5 from 2 bullets",
    )
    assert entry.working[-2:] == ("4 + 1 − DR 3 = 2", "4 + 2 − DR 3 = 3")


def test_the_debrief_counts_what_each_unit_did(burst):
    (_, shooter), (_, target) = unit_statistics(burst, count_event)
    assert (shooter.attacks, shooter.hits, shooter.damage, shooter.fate) == (1, 1, 5, "Unhurt")
    assert shooter.expected == pytest.approx(0.9)
    assert target.fate == "Wounded"


def test_a_name_that_is_cut_short_keeps_its_number():
    canvas = Canvas(1, 200, 40)
    canvas.text("Elite Pack Hunter of the Deep Wells 12", 0, 30, room=120)
    ((text, box),) = canvas.words
    assert text.startswith("Elite") and text.endswith("… 12")
    assert box.width <= 120


def test_the_log_names_a_double_that_fails_a_check_whatever_its_total():
    medic = sheet("Trauma Kit", skills={"Medicine: Field Care": 4, "Medicine: Trauma": 4}, INT=30)
    field = AegisBattle("ad#m", a=medic, typing_dice=("blue",))
    field.become("d", lambda state: state.with_part(Location.TORSO, first=0)).turn_of("a")
    field.play(Treat(field["d"].id), 1, 1)
    entry = AegisLog(field.history("blue")).entries[-1]
    assert (entry.verdict, entry.score) == ("Fail", "Double 1")
