import pytest
from msgspec.structs import replace

from game.aegis.bots.healing_and_rearming import give_aid
from game.aegis.commands import Dose
from game.campaign import orders
from game.campaign.state import DrugHistory
from game.engine.commands import Attack, EndTurn
from rules.aegis.health import injury
from rules.aegis.terms import Attribute, DrugPhase, Location
from tests.support.aegis_battle import AegisBattle, parts
from tests.support.campaign import FAIL, PASS, Fight, company, member, move_on, order, spend, tns, update
from tests.support.units import refused, sheet

FUMBLE = (1, 1)


def user(level, drug="Seven", **habit):
    campaign_run = company(sheet("Pistol"), sheet("Trauma Kit"), stores=(drug,) * 3)
    return update(campaign_run, drug_histories={drug: DrugHistory(level, **habit)})


def habit(campaign_run, drug="Seven"):
    return member(campaign_run).drug_histories[drug]


def test_a_dose_helps_in_a_fight_and_a_bot_takes_one():
    field = AegisBattle("a......m", a=sheet("Pistol", "Seven", "Redline", AGI=9), m=sheet(FOR=20)).turn_of(
        "a"
    )
    sober = field.preview(Attack(field["m"].id)).attack.check.bonus
    field.play(Attack(field["m"].id))
    assert give_aid(field.view("blue")) == Dose("Seven")
    for name in ("seven", "Redline"):
        field.play(Dose(name))
    with refused("Had it already"):
        field.preview(Dose("Seven"))
    field.play(EndTurn())
    check = field.turn_of("a").preview(Attack(field["m"].id)).attack.check
    assert (check.bonus - sober, parts(check)["On Seven"], field["a"].state.turn.ap) == (3, 2, 7)


@pytest.mark.parametrize(("faces", "level"), [(PASS, 0), (FAIL, 1)])
def test_a_dose_in_battle_is_checked_once_afterwards(faces, level):
    campaign_run = company(sheet("Seven"))
    fight = Fight(campaign_run).turn_of("A")
    fight.play(Dose("Seven"))
    assert (
        tns(fight.end(True, *faces).lines),
        habit(campaign_run).level,
        member(campaign_run).sheet.spent,
    ) == (
        [15],
        level,
        {"Seven": 1},
    )


def test_a_dose_beforehand_lasts_the_mission_and_is_not_checked_twice():
    campaign_run = user(0)
    order(campaign_run, orders.TakeDose(0, "Seven"), *FAIL)
    fight = Fight(campaign_run)
    assert "On Seven" in fight.conditions("A")
    assert (tns(fight.end().lines), habit(campaign_run).level, member(campaign_run).sheet.dosed) == (
        [],
        1,
        (),
    )


@pytest.mark.parametrize(("uses", "craving", "checks"), [(0, False, []), (4, False, [11]), (0, True, [11])])
def test_a_mild_drug_is_checked_every_few_uses_or_on_a_craving(uses, craving, checks):
    assert tns(order(user(1, "Wake", uses=uses, craving=craving), orders.TakeDose(0, "Wake"))) == checks


@pytest.mark.parametrize(
    ("level", "faces", "checks", "phase", "shock"),
    [
        (1, FAIL, [], None, 0),
        (2, PASS, [10], None, 0),
        (2, FAIL, [10], DrugPhase.MILD, 0),
        (3, PASS, [13], DrugPhase.CRAVING, 0),
        (3, FAIL, [13], DrugPhase.FULL, 0),
        (4, PASS, [16], DrugPhase.FULL, 0),
        (4, FAIL, [16], DrugPhase.FULL, 1),
    ],
)
def test_going_without(level, faces, checks, phase, shock):
    campaign_run = user(level)
    assert tns(order(campaign_run, orders.Embark("out", (0,)), *faces)) == checks
    after = member(campaign_run).sheet
    assert (after.withdrawal.get("Seven"), after.wounds.get(Location.HEAD, 0)) == (phase, shock)


def test_withdrawal_tells_in_the_battle():
    fight = Fight(user(3, quitting=True)).turn_of("A")
    assert parts(fight.preview(Attack(fight["m"].id)).attack.check)["Full Seven withdrawal"] == -2


def test_the_last_level_does_harm_that_getting_clean_doesnt_undo():
    campaign_run = user(3)
    order(campaign_run, orders.TakeDose(0, "Seven"), *FAIL)
    move_on(campaign_run)
    order(campaign_run, orders.QuitDrug(0, "Seven"))
    assert [tns(spend(campaign_run, "get-clean")) for _ in range(4)] == [[14, 15], [15], [15], [10]]
    after = member(campaign_run).sheet
    assert (habit(campaign_run).level, after.withdrawal, after.attributes[Attribute.INT]) == (0, {}, 2)


def test_getting_clean_is_declared_and_a_failure_brings_a_craving():
    campaign_run = user(4)
    with refused("Nobody has declared"):
        spend(campaign_run, "get-clean")
    order(campaign_run, orders.QuitDrug(0, "Seven"))
    spend(campaign_run, "get-clean", *FUMBLE, *FUMBLE)
    assert (habit(campaign_run), member(campaign_run).sheet.wounds) == (
        DrugHistory(4, 0, True, True),
        {Location.HEAD: 1},
    )
    order(campaign_run, orders.TakeDose(0, "Seven"))
    assert (habit(campaign_run).quitting, member(campaign_run).sheet.withdrawal) == (
        False,
        {"Seven": DrugPhase.FULL},
    )


def test_seeing_a_comrade_fall_brings_a_craving():
    campaign_run = user(1)
    Fight(campaign_run).become("B", injury.fall).end()
    assert habit(campaign_run).craving


def test_someone_whom_withdrawal_shock_fells_stays_behind():
    for squad, active_mission, at in (((0, 1), (1,), "here"), ((0,), None, "there")):
        campaign_run = user(4)
        update(campaign_run, sheet=replace(member(campaign_run).sheet, wounds={Location.HEAD: 4}))
        order(campaign_run, orders.Embark("out", squad), *FUMBLE)
        assert (
            campaign_run.state.active_mission and campaign_run.state.active_mission.squad,
            campaign_run.state.at,
        ) == (active_mission, at)
