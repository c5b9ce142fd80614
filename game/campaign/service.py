"""This module keeps who each member is: their name and looks, service record, callsign and scars."""

from msgspec.structs import replace

from game.aegis.service.callsigns import earned_callsign
from game.aegis.service.deeds import Deeds, with_new_scars
from game.aegis.service.records import with_mission
from game.campaign import orders
from game.campaign.mission_report import Honours
from game.campaign.transaction import CampaignTransaction, require


def record_deeds(transaction: CampaignTransaction, id: int, deeds: Deeds, mission: str, won: bool) -> Honours:
    """Add a mission to someone's record, and give them any callsign and scars that it has earned."""
    state, member = transaction.state, transaction.state.members[id]
    deeds, sheet = replace(deeds, died=bool(member.lost)), member.sheet
    taken = [each.sheet.callsign for each in state.members]
    callsign = None if sheet.callsign else earned_callsign(member.record, deeds, taken, state.seed + id)
    scars = with_new_scars(sheet.scars, deeds)
    transaction.update_member(id, record=with_mission(member.record, deeds, mission, won))
    transaction.update_sheet(id, scars=scars, callsign=callsign.name if callsign else sheet.callsign)
    if callsign:
        transaction.log(f"{member.name} is now called “{callsign.name}”. {callsign.reason}")
    return Honours(callsign, scars[len(sheet.scars) :])


def restyle(transaction: CampaignTransaction, order: orders.Restyle) -> None:
    id, name = order.member, order.name.strip()
    sheet, others = transaction.member(id).sheet, transaction.state.present.items()
    require(name, "Needs a name")
    require(
        all(each.name != name for other, each in others if other != id), f"The company already has a {name}"
    )
    transaction.update_member(id, sheet=replace(sheet, name=name, callsign=order.callsign, looks=order.looks))
