"""Each downtime scene serves the whole company, and a stop has few."""

from collections.abc import Callable

from msgspec.structs import replace

from game.campaign import addiction, contamination
from game.campaign.orders import DowntimeActivity
from game.campaign.state import Member
from game.campaign.transaction import CampaignTransaction, require
from rules.aegis.progression import downtime
from rules.aegis.progression.inventory import StoredItem
from rules.aegis.terms import Remedy
from rules.aegis.units.conditions import wound_conditions

DUST = "FAD Particulate"


def spend(transaction: CampaignTransaction, activity: DowntimeActivity) -> None:
    require(transaction.state.scenes, "No scenes left here")
    transaction.update_state(scenes=transaction.state.scenes - 1)
    transaction.log(activity.label, heading=True)
    HANDLERS[activity](transaction)


def _infirmary(transaction: CampaignTransaction) -> None:
    require(transaction.state.stop.facility, "Needs a medical facility")
    nursed = {
        id: downtime.after_care(each.sheet, transaction.combatant(id))
        for id, each in transaction.state.people.items()
    }
    patients = {id: sheet for id, sheet in nursed.items() if sheet != transaction.member(id).sheet}
    require(patients, "Nobody has a wound that rest would heal")
    for id, sheet in patients.items():
        if (
            downtime.is_slow_to_heal(transaction.book, transaction.combatant(id))
            and not transaction.member(id).resting
        ):
            transaction.update_member(id, resting=True)
            transaction.log(f"{sheet.name} is too contaminated to heal in one scene.")
            continue
        woken = not transaction.combatant(id).conscious
        transaction.update_member(id, sheet=sheet, resting=False)
        left = ", ".join(wound_conditions(transaction.book, transaction.combatant(id)))
        rest = f", but is left with: {left}" if left else ""
        transaction.log(
            f"{sheet.name} comes round, and needs another scene."
            if woken
            else f"{sheet.name} is healed{rest}."
        )


def _surgery(transaction: CampaignTransaction) -> None:
    require(transaction.state.stop.facility, "Needs a medical facility")
    limbs = [
        (id, limb) for id in transaction.state.people for limb in downtime.mangled(transaction.combatant(id))
    ]
    require(limbs, "Nobody has a Mangled limb")
    for id, limb in limbs:
        others, member = [each for each in transaction.able_people() if each != id], transaction.member(id)
        surgeon = transaction.best_attempt(
            "Surgery", downtime.SURGERY, transaction.book.career.rulings.surgery_tn, others, staff=True
        )
        if transaction.passes(surgeon, f"on {member.name}'s {limb.label.lower()}"):
            transaction.update_sheet(
                id, wounds={each: lost for each, lost in member.sheet.wounds.items() if each is not limb}
            )


def needs_repair(member: Member) -> bool:
    sheet = member.sheet
    damage = member.wrecked or sheet.wounds or sheet.systems or sheet.rerouted
    return bool(sheet.wear or sheet.broken or (sheet.machine and damage))


def _workshop(transaction: CampaignTransaction) -> None:
    """Repair what is damaged. Away from a depot, mend only armour, at a Repair Kit's use for each wearer."""
    depot, tn = transaction.state.stop.depot, transaction.book.career.rulings.workshop_tn
    jobs = [
        id
        for id, each in transaction.state.present.items()
        if (needs_repair(each) if depot else each.sheet.wear)
    ]
    stores_need_repair = depot and any(each.wear or each.broken for each in transaction.state.stores)
    require(
        jobs or stores_need_repair,
        "Nothing needs mending" if depot else "No armour is worn, and the rest needs a depot",
    )
    require(depot or transaction.able_people(), "Nobody is fit to do it")
    for id in jobs:
        engineer, member = (
            transaction.best_attempt("Repair", "Engineering", tn, staff=depot),
            transaction.member(id),
        )
        if not (depot or transaction.use_any_kit(lambda item: Remedy.REPAIR in item.remedies)):
            require(id != jobs[0], "Needs a depot or a Repair Kit")
            transaction.log("The Repair Kits are used up.")
            return
        if transaction.passes(engineer, f"of {member.name}'s gear" if member.person else f"of {member.name}"):
            transaction.update_sheet(id, wear={}, broken=() if depot else member.sheet.broken)
            if not member.person:
                transaction.update_member(
                    id, wrecked=False, sheet=replace(member.sheet, wounds={}, systems={}, rerouted={})
                )
    if stores_need_repair and transaction.passes(
        transaction.best_attempt("Repair", "Engineering", tn, staff=True), "of the stores"
    ):
        transaction.update_state(
            stores=tuple(StoredItem(each.name, each.spent) for each in transaction.state.stores)
        )


def _scavenge(transaction: CampaignTransaction) -> None:
    rules = transaction.book.career.rulings
    require(not transaction.state.stop.ward, "Not inside a Ward")
    scout = transaction.best_attempt("Scavenge", "Survival", rules.scavenge_tn)
    require(scout, "Nobody is fit to go")
    assert scout is not None and scout.member is not None
    if transaction.passes(scout):
        transaction.update_state(scrip=transaction.state.scrip + rules.scavenged)
        transaction.log(f"The haul is worth {rules.scavenged} scrip.")
    contamination.expose(transaction, scout.member, DUST)


HANDLERS: dict[DowntimeActivity, Callable[[CampaignTransaction], None]] = {
    DowntimeActivity.INFIRMARY: _infirmary,
    DowntimeActivity.SURGERY: _surgery,
    DowntimeActivity.WORKSHOP: _workshop,
    DowntimeActivity.DECON: contamination.decon,
    DowntimeActivity.HARD_TREATMENT: contamination.treat_hard,
    DowntimeActivity.GET_CLEAN: addiction.get_clean,
    DowntimeActivity.SCAVENGE: _scavenge,
}
