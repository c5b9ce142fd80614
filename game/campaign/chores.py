"""Downtime scenes. Each serves the whole company, and a stop has few."""

from collections.abc import Callable

from msgspec.structs import replace

from game.campaign import exposure, habits
from game.campaign.camp import Camp, need
from game.campaign.orders import Chore
from game.campaign.state import Member
from rules.aegis import downtime
from rules.aegis.belongings import Piece
from rules.aegis.conditions import wound_conditions
from rules.aegis.terms import Remedy

DUST = "FAD Particulate"


def spend(camp: Camp, chore: Chore) -> None:
    need(camp.state.scenes, "No scenes left here")
    camp.change(scenes=camp.state.scenes - 1)
    camp.note(chore.label, heading=True)
    CHORES[chore](camp)


def _infirmary(camp: Camp) -> None:
    need(camp.state.stop.facility, "Needs a medical facility")
    nursed = {id: downtime.nursed(each.sheet, camp.who(id)) for id, each in camp.state.people.items()}
    patients = {id: sheet for id, sheet in nursed.items() if sheet != camp.member(id).sheet}
    need(patients, "Nobody has a wound that rest would heal")
    for id, sheet in patients.items():
        if downtime.is_slow_to_heal(camp.book, camp.who(id)) and not camp.member(id).resting:
            camp.update(id, resting=True)
            camp.note(f"{sheet.name} is too contaminated to heal in one scene.")
            continue
        woken = not camp.who(id).conscious
        camp.update(id, sheet=sheet, resting=False)
        left = ", ".join(wound_conditions(camp.book, camp.who(id).body))
        rest = f", but is left with: {left}" * bool(left)
        camp.note(
            f"{sheet.name} comes round, and needs another scene."
            if woken
            else f"{sheet.name} is healed{rest}."
        )


def _surgery(camp: Camp) -> None:
    need(camp.state.stop.facility, "Needs a medical facility")
    limbs = [(id, limb) for id in camp.state.people for limb in downtime.mangled(camp.who(id))]
    need(limbs, "Nobody has a Mangled limb")
    for id, limb in limbs:
        others, member = [each for each in camp.awake() if each != id], camp.member(id)
        surgeon = camp.best(
            "Surgery", downtime.SURGERY, camp.book.career.rulings.surgery_tn, others, staff=True
        )
        if camp.passes(surgeon, f"on {member.name}'s {limb.label.lower()}"):
            camp.mark(
                id, wounds={each: lost for each, lost in member.sheet.wounds.items() if each is not limb}
            )


def needs_repair(member: Member) -> bool:
    sheet = member.sheet
    damage = member.wrecked or sheet.wounds or sheet.systems or sheet.rerouted
    return bool(sheet.wear or sheet.broken or (sheet.machine and damage))


def _workshop(camp: Camp) -> None:
    """In the field it mends only armour, at one use of a Repair Kit for each wearer."""
    depot, tn = camp.state.stop.depot, camp.book.career.rulings.workshop_tn
    jobs = [
        id for id, each in camp.state.present.items() if (needs_repair(each) if depot else each.sheet.wear)
    ]
    shelved = depot and any(each.wear or each.broken for each in camp.state.stores)
    need(
        jobs or shelved, "Nothing needs mending" if depot else "No armour is worn, and the rest needs a depot"
    )
    need(depot or camp.awake(), "Nobody is fit to do it")
    for id in jobs:
        engineer, member = camp.best("Repair", "Engineering", tn, staff=depot), camp.member(id)
        if not (depot or camp.supply(lambda item: Remedy.REPAIR in item.remedies)):
            need(id != jobs[0], "Needs a depot or a Repair Kit")
            camp.note("The Repair Kits are used up.")
            return
        if camp.passes(engineer, f"of {member.name}" + "'s gear" * member.person):
            camp.mark(id, wear={}, broken=() if depot else member.sheet.broken)
            if not member.person:
                camp.update(
                    id, wrecked=False, sheet=replace(member.sheet, wounds={}, systems={}, rerouted={})
                )
    if shelved and camp.passes(camp.best("Repair", "Engineering", tn, staff=True), "of the stores"):
        camp.change(stores=tuple(Piece(each.name, each.spent) for each in camp.state.stores))


def _scavenge(camp: Camp) -> None:
    rules = camp.book.career.rulings
    need(not camp.state.stop.ward, "Not inside a Ward")
    scout = camp.best("Scavenge", "Survival", rules.scavenge_tn)
    need(scout, "Nobody is fit to go")
    assert scout is not None and scout.member is not None
    if camp.passes(scout):
        camp.change(scrip=camp.state.scrip + rules.scavenged)
        camp.note(f"The haul is worth {rules.scavenged} scrip.")
    exposure.expose(camp, scout.member, DUST)


CHORES: dict[Chore, Callable[[Camp], None]] = {
    Chore.INFIRMARY: _infirmary,
    Chore.SURGERY: _surgery,
    Chore.WORKSHOP: _workshop,
    Chore.DECON: exposure.decon,
    Chore.HARD_TREATMENT: exposure.treat_hard,
    Chore.GET_CLEAN: habits.get_clean,
    Chore.SCAVENGE: _scavenge,
}
