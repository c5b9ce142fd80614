"""What a campaign keeps of who each member is."""

import pytest

from game.aegis.service.deeds import Deeds
from game.campaign import orders, service
from game.campaign.finished_runs import the_dead
from rules.aegis.terms import Location
from rules.aegis.units.body import Life
from rules.looks import Looks, OwnColour
from rules.names import RuleError
from tests.support.campaign import Fight, company, member
from tests.support.units import sheet


def pair():
    return company(sheet("Pistol"), sheet("Pistol"))


def test_a_mission_goes_on_the_record_of_those_who_went_and_its_xp_is_told_once():
    campaign_run = pair()
    report = Fight(campaign_run).end()
    assert [(each.record.missions, each.record.wins) for each in campaign_run.state.members] == [(1, 1)] * 2
    assert [each.text for each in report.lines if "XP" in each.text] == [
        "A and B earn 15 XP each: fought and won."
    ]


def test_a_deed_earns_one_callsign_and_a_grave_wound_a_scar():
    transaction = pair().transaction()
    deeds = Deeds(kills={"Pack Hunter": 12}, grave_wounds=(Location.HEAD,))
    first, second = (service.record_deeds(transaction, 0, deeds, "The Ford", True) for _ in range(2))
    sheet = transaction.member(0).sheet
    assert (sheet.callsign, sheet.scars) == (first.callsign.name, first.scars) and first.scars == (
        Location.HEAD,
    )
    assert second == (None, ()) and transaction.member(0).record.kills == 24


def test_the_dead_are_remembered_with_their_last_mission():
    campaign_run = pair()
    report = Fight(campaign_run).become("B", lambda state: state.with_body(life=Life.DEAD)).end()
    (fallen,) = the_dead(campaign_run.state)
    assert report.lost == [1] and (fallen.name, fallen.date, fallen.record.missions) == ("B", "Day 1", 1)


def test_a_member_can_be_renamed_but_not_after_another():
    campaign_run, looks = pair(), Looks(colour=next(iter(OwnColour)))
    campaign_run.apply(orders.Restyle(0, " Ada ", "Ace", looks))
    assert (
        member(campaign_run).name,
        member(campaign_run).sheet.callsign,
        member(campaign_run).sheet.looks,
    ) == ("Ada", "Ace", looks)
    for name in ("B", " "):
        with pytest.raises(RuleError):
            campaign_run.apply(orders.Restyle(0, name, "", looks))
