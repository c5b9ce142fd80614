"""Downtime scenes. Each serves the whole company, and a stop has few."""

from collections.abc import Callable

from msgspec.structs import replace

from game.campaign import addiction, contamination
from game.campaign.orders import Chore
from game.campaign.state import Member
from game.campaign.transaction import CampaignTransaction, need
from rules.aegis.health.conditions import wound_conditions
from rules.aegis.progression import downtime
from rules.aegis.progression.inventory import Piece
from rules.aegis.terms import Remedy

DUST = "FAD Particulate"


def spend(transaction: CampaignTransaction, chore: Chore) -> None:
    need(transaction.state.scenes, "No scenes left here")
    transaction.change(scenes=transaction.state.scenes - 1)
    transaction.note(chore.label, heading=True)
    CHORES[chore](transaction)


def _infirmary(transaction: CampaignTransaction) -> None:
    need(transaction.state.stop.facility, "Needs a medical facility")
    nursed = {
        id: downtime.nursed(each.sheet, transaction.who(id)) for id, each in transaction.state.people.items()
    }
    patients = {id: sheet for id, sheet in nursed.items() if sheet != transaction.member(id).sheet}
    need(patients, "Nobody has a wound that rest would heal")
    for id, sheet in patients.items():
        if (
            downtime.is_slow_to_heal(transaction.book, transaction.who(id))
            and not transaction.member(id).resting
        ):
            transaction.update(id, resting=True)
            transaction.note(f"{sheet.name} is too contaminated to heal in one scene.")
            continue
        woken = not transaction.who(id).conscious
        transaction.update(id, sheet=sheet, resting=False)
        left = ", ".join(wound_conditions(transaction.book, transaction.who(id).body))
        rest = f", but is left with: {left}" * bool(left)
        transaction.note(
            f"{sheet.name} comes round, and needs another scene."
            if woken
            else f"{sheet.name} is healed{rest}."
        )


def _surgery(transaction: CampaignTransaction) -> None:
    need(transaction.state.stop.facility, "Needs a medical facility")
    limbs = [(id, limb) for id in transaction.state.people for limb in downtime.mangled(transaction.who(id))]
    need(limbs, "Nobody has a Mangled limb")
    for id, limb in limbs:
        others, member = [each for each in transaction.awake() if each != id], transaction.member(id)
        surgeon = transaction.best(
            "Surgery", downtime.SURGERY, transaction.book.career.rulings.surgery_tn, others, staff=True
        )
        if transaction.passes(surgeon, f"on {member.name}'s {limb.label.lower()}"):
            transaction.mark(
                id, wounds={each: lost for each, lost in member.sheet.wounds.items() if each is not limb}
            )


def needs_repair(member: Member) -> bool:
    sheet = member.sheet
    damage = member.wrecked or sheet.wounds or sheet.systems or sheet.rerouted
    return bool(sheet.wear or sheet.broken or (sheet.machine and damage))


def _workshop(transaction: CampaignTransaction) -> None:
    """In the field it mends only armour, at one use of a Repair Kit for each wearer."""
    depot, tn = transaction.state.stop.depot, transaction.book.career.rulings.workshop_tn
    jobs = [
        id
        for id, each in transaction.state.present.items()
        if (needs_repair(each) if depot else each.sheet.wear)
    ]
    shelved = depot and any(each.wear or each.broken for each in transaction.state.stores)
    need(
        jobs or shelved, "Nothing needs mending" if depot else "No armour is worn, and the rest needs a depot"
    )
    need(depot or transaction.awake(), "Nobody is fit to do it")
    for id in jobs:
        engineer, member = transaction.best("Repair", "Engineering", tn, staff=depot), transaction.member(id)
        if not (depot or transaction.supply(lambda item: Remedy.REPAIR in item.remedies)):
            need(id != jobs[0], "Needs a depot or a Repair Kit")
            transaction.note("The Repair Kits are used up.")
            return
        if transaction.passes(engineer, f"of {member.name}" + "'s gear" * member.person):
            transaction.mark(id, wear={}, broken=() if depot else member.sheet.broken)
            if not member.person:
                transaction.update(
                    id, wrecked=False, sheet=replace(member.sheet, wounds={}, systems={}, rerouted={})
                )
    if shelved and transaction.passes(
        transaction.best("Repair", "Engineering", tn, staff=True), "of the stores"
    ):
        transaction.change(stores=tuple(Piece(each.name, each.spent) for each in transaction.state.stores))


def _scavenge(transaction: CampaignTransaction) -> None:
    rules = transaction.book.career.rulings
    need(not transaction.state.stop.ward, "Not inside a Ward")
    scout = transaction.best("Scavenge", "Survival", rules.scavenge_tn)
    need(scout, "Nobody is fit to go")
    assert scout is not None and scout.member is not None
    if transaction.passes(scout):
        transaction.change(scrip=transaction.state.scrip + rules.scavenged)
        transaction.note(f"The haul is worth {rules.scavenged} scrip.")
    contamination.expose(transaction, scout.member, DUST)


CHORES: dict[Chore, Callable[[CampaignTransaction], None]] = {
    Chore.INFIRMARY: _infirmary,
    Chore.SURGERY: _surgery,
    Chore.WORKSHOP: _workshop,
    Chore.DECON: contamination.decon,
    Chore.HARD_TREATMENT: contamination.treat_hard,
    Chore.GET_CLEAN: addiction.get_clean,
    Chore.SCAVENGE: _scavenge,
}
