"""KI Tablets are taken straight after an exposure to I-131, or not at all (SRD §28)."""

import pytest
from msgspec.structs import replace

from game.campaign import contamination, orders
from rules.aegis.health.contamination import after_exposure, exposure_check
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.terms import Track
from rules.dice import ScriptedDice
from tests.support.campaign import FAIL, Fight, company, member, order, spend, update
from tests.support.units import BOOK, refused, sheet

TABLETS, IODINE = "KI Tablets", BOOK.contaminants["I-131"]


def exposed(who):
    dice = ScriptedDice(FAIL)
    return after_exposure(BOOK, dice, who, IODINE, exposure_check(BOOK, who, IODINE).roll(dice))


def hard(campaign_run):
    return [each.sheet.contamination.get(Track.HARD, 0) for each in campaign_run.state.members]


@pytest.mark.parametrize(("stores", "stages"), [((), [1, 0]), ((TABLETS,), [0, 0])])
def test_after_a_battle_each_takes_their_own_tablets_or_the_companys(stores, stages):
    campaign_run = company(sheet("Pistol"), sheet("Pistol", TABLETS), stores=stores)
    lines = Fight(campaign_run).become("A", exposed).become("B", exposed).end().lines
    assert hard(campaign_run) == stages
    assert (campaign_run.state.stores, member(campaign_run, 1).sheet.gear) == ((), ("Pistol",))
    assert "B takes KI Tablets in time to undo the I-131." in [line.text for line in lines]


def test_tablets_bought_at_the_next_stop_are_too_late():
    campaign_run = company(sheet("Pistol"), scrip=50)
    Fight(campaign_run).become("A", exposed).end()
    order(campaign_run, orders.BuyItem(TABLETS))
    transaction = campaign_run.transaction()
    contamination.recover(transaction, 0)
    assert transaction.state == campaign_run.state
    assert (hard(campaign_run), member(campaign_run).sheet.iodine) == ([1], 0)


@pytest.mark.parametrize(("source", "stage"), [("I-131", 0), ("Hot Zone", 1)])
def test_tablets_follow_an_exposure_between_battles(source, stage):
    transaction = company(sheet(TABLETS)).transaction()
    transaction.dice = ScriptedDice(FAIL)
    contamination.expose(transaction, 0, source)
    after = transaction.member(0).sheet
    assert (after.contamination.get(Track.HARD, 0), after.gear) == (stage, (TABLETS,) * stage)


def test_a_sheet_has_no_more_iodine_than_hard_stages():
    with refused("0 to 1"):
        build_combatant(BOOK, replace(sheet(), contamination={Track.HARD: 1}, iodine=2))


def test_treatment_takes_the_iodine_with_the_stage():
    campaign_run = company(sheet())
    update(campaign_run, sheet=replace(sheet(), contamination={Track.HARD: 1}, iodine=1))
    spend(campaign_run, "hard-treatment")
    assert member(campaign_run).sheet == sheet()
