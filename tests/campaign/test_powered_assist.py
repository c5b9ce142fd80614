"""Powered Assist runs on charges (SRD §10, §12)."""

import pytest
from msgspec.structs import replace

from game.campaign import orders
from rules.aegis.actions.weapon_handling import is_powered
from rules.aegis.book import open_book
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.progression.inventory import uses_left
from rules.aegis.units.encumbrance import counted_kg
from tests.support.aegis_battle import AegisBattle
from tests.support.campaign import Fight, company, member, order
from tests.support.units import BOOK, refused, sheet

ARMOUR = "Heavy Assault Armour"


def suited(power, *gear):
    return replace(sheet(ARMOUR, *gear), power=power)


@pytest.mark.parametrize(
    ("power", "gear", "kg", "shown"),
    [(None, (), 13, "6/6"), (1, (), 13, "1/6"), (0, (), 26, "0/6"), (0, ("Power Cell",), 14, "1/6")],
)
def test_the_whole_weight_counts_with_no_charge_and_no_cell(power, gear, kg, shown):
    field = AegisBattle("a..#m", a=suited(power, *gear))
    who, card = field["a"].state, field.view(None).card(field["a"].id)
    assert (counted_kg(who.loadout), who.body["torso"].dr, is_powered(who)) == (kg, 6, kg < 26)
    assert [(each.label, each.value) for each in card.readouts] == [("Power", shown)]
    assert ("Assist dead" in card.conditions) == (kg == 26)


def test_a_battle_uses_a_charge_which_stays_with_the_armour_until_it_is_resupplied():
    campaign_run = company(sheet(ARMOUR), scrip=10)
    Fight(campaign_run).end()
    assert uses_left(BOOK, member(campaign_run).sheet, ARMOUR) == 5
    order(campaign_run, orders.Stow(0, ARMOUR))
    assert (member(campaign_run).sheet.power, campaign_run.state.stores[0].spent) == (None, 1)
    order(campaign_run, orders.Issue(0, 0))
    assert member(campaign_run).sheet.power == 5
    order(campaign_run, orders.Restock(0))
    assert (member(campaign_run).sheet.power, campaign_run.state.scrip) == (None, 8)


def test_it_holds_no_more_than_its_charges():
    with refused("0 to 6 charges"):
        build_combatant(BOOK, suited(7))


def test_house_armour_with_no_charges_never_runs_down():
    book = open_book(house_rules=(("armour", '["Full Combat Armour"]\npowered-assist = true'),))
    loadout = build_combatant(book, sheet("Full Combat Armour")).loadout
    assert (counted_kg(loadout), loadout.full_power) == (7, 0)
