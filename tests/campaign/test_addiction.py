import pytest
from msgspec.structs import replace

from game.battle.commands import Attack, Dose, EndTurn
from game.bots.aegis.upkeep import tend
from game.campaign import orders
from game.campaign.state import Habit
from rules.aegis import injury
from rules.aegis.terms import Attribute, Location, Phase
from tests.cast import refused, sheet
from tests.company import FAIL, PASS, Fight, company, member, move_on, order, spend, tns, update
from tests.field import Field, parts

FUMBLE = (1, 1)


def user(level, drug="Seven", **habit):
    journey = company(sheet("Pistol"), sheet("Trauma Kit"), stores=(drug,) * 3)
    return update(journey, habits={drug: Habit(level, **habit)})


def habit(journey, drug="Seven"):
    return member(journey).habits[drug]


def test_a_dose_helps_in_a_fight_and_a_bot_takes_one():
    field = Field("a......m", a=sheet("Pistol", "Seven", "Redline", AGI=9), m=sheet(FOR=20)).turn_of("a")
    sober = field.preview(Attack(field["m"].id)).attack.check.bonus
    field.play(Attack(field["m"].id))
    assert tend(field.view("blue")) == Dose("Seven")
    for name in ("seven", "Redline"):
        field.play(Dose(name))
    with refused("Had it already"):
        field.preview(Dose("Seven"))
    field.play(EndTurn())
    check = field.turn_of("a").preview(Attack(field["m"].id)).attack.check
    assert (check.bonus - sober, parts(check)["On Seven"], field["a"].state.turn.ap) == (3, 2, 7)


@pytest.mark.parametrize(("faces", "level"), [(PASS, 0), (FAIL, 1)])
def test_a_dose_in_battle_is_checked_once_afterwards(faces, level):
    journey = company(sheet("Seven"))
    fight = Fight(journey).turn_of("A")
    fight.play(Dose("Seven"))
    assert (tns(fight.end(True, *faces)), habit(journey).level, member(journey).sheet.spent) == (
        [15],
        level,
        {"Seven": 1},
    )


def test_a_dose_beforehand_lasts_the_mission_and_is_not_checked_twice():
    journey = user(0)
    order(journey, orders.Use(0, "Seven"), *FAIL)
    fight = Fight(journey)
    assert "On Seven" in fight.conditions("A")
    assert (tns(fight.end()), habit(journey).level, member(journey).sheet.dosed) == ([], 1, ())


@pytest.mark.parametrize(("uses", "craving", "checks"), [(0, False, []), (4, False, [11]), (0, True, [11])])
def test_a_mild_drug_is_checked_every_few_uses_or_on_a_craving(uses, craving, checks):
    assert tns(order(user(1, "Wake", uses=uses, craving=craving), orders.Use(0, "Wake"))) == checks


@pytest.mark.parametrize(
    ("level", "faces", "checks", "phase", "shock"),
    [
        (1, FAIL, [], None, 0),
        (2, PASS, [10], None, 0),
        (2, FAIL, [10], Phase.MILD, 0),
        (3, PASS, [13], Phase.CRAVING, 0),
        (3, FAIL, [13], Phase.FULL, 0),
        (4, PASS, [16], Phase.FULL, 0),
        (4, FAIL, [16], Phase.FULL, 1),
    ],
)
def test_going_without(level, faces, checks, phase, shock):
    journey = user(level)
    assert tns(order(journey, orders.Embark("out", (0,)), *faces)) == checks
    after = member(journey).sheet
    assert (after.withdrawal.get("Seven"), after.wounds.get(Location.HEAD, 0)) == (phase, shock)


def test_withdrawal_tells_in_the_battle():
    fight = Fight(user(3, quitting=True)).turn_of("A")
    assert parts(fight.preview(Attack(fight["m"].id)).attack.check)["Full Seven withdrawal"] == -2


def test_the_last_level_does_harm_that_getting_clean_doesnt_undo():
    journey = user(3)
    order(journey, orders.Use(0, "Seven"), *FAIL)
    move_on(journey)
    order(journey, orders.Quit(0, "Seven"))
    assert [tns(spend(journey, "get-clean")) for _ in range(4)] == [[14, 15], [15], [15], [10]]
    after = member(journey).sheet
    assert (habit(journey).level, after.withdrawal, after.attributes[Attribute.INT]) == (0, {}, 2)


def test_getting_clean_is_declared_and_a_failure_brings_a_craving():
    journey = user(4)
    with refused("Nobody has declared"):
        spend(journey, "get-clean")
    order(journey, orders.Quit(0, "Seven"))
    spend(journey, "get-clean", *FUMBLE, *FUMBLE)
    assert (habit(journey), member(journey).sheet.wounds) == (Habit(4, 0, True, True), {Location.HEAD: 1})
    order(journey, orders.Use(0, "Seven"))
    assert (habit(journey).quitting, member(journey).sheet.withdrawal) == (False, {"Seven": Phase.FULL})


def test_seeing_a_comrade_fall_brings_a_craving():
    journey = user(1)
    Fight(journey).become("B", injury.fall).end()
    assert habit(journey).craving


def test_someone_whom_withdrawal_shock_fells_stays_behind():
    for squad, sortie, at in (((0, 1), (1,), "here"), ((0,), None, "there")):
        journey = user(4)
        update(journey, sheet=replace(member(journey).sheet, wounds={Location.HEAD: 4}))
        order(journey, orders.Embark("out", squad), *FUMBLE)
        assert (journey.state.sortie and journey.state.sortie.squad, journey.state.at) == (sortie, at)
