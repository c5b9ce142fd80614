"""This module makes the plans for looking after people and their gear."""

from game.aegis.commands import Apply
from game.aegis.plans.attack_plans import ap_spent, within_reach
from game.aegis.plans.plan_types import CarePlan
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.components import Thing
from game.grid.cells import Footprint, adjacent
from game.grid.line_of_sight import sees
from rules.aegis.actions import item_use
from rules.aegis.actions.checks import Check
from rules.aegis.health import medicine, remedies
from rules.aegis.machines import lace
from rules.aegis.terms import Remedy, TalentEffect
from rules.aegis.units.combatant import Combatant
from rules.names import RuleError, name_key

REMEDY_DESCRIPTIONS = {
    Remedy.DRESSING: "has the {} dressed",
    Remedy.SPLINT: "has the {} splinted",
    Remedy.BRACE: "has the {} braced",
    Remedy.TRAUMA_SEAL: "has a Trauma Seal put in",
    Remedy.STIM_INJECTOR: "takes a Stim Injector for the {}",
    Remedy.STIM_PACK: "takes a Stim Pack for next turn",
    Remedy.CLEAR_BLEED: "takes a Stim Pack against Bleed",
    Remedy.CALIBRATE: "has the lace calibrated",
    Remedy.DECON_FOAM: "is covered in Decon Foam",
    Remedy.RAD_FLUSH: "takes a Rad-Flush",
    Remedy.HAZWALK: "takes Hazwalk",
    Remedy.KI_TABLETS: "takes KI Tablets",
    Remedy.TOXIN_VIAL: "takes a toxin vial",
    Remedy.ANTIDOTE: "takes the antidote",
    Remedy.HALT_HARD: "has the Hard track halted",
    Remedy.REPAIR: "has the {} armour repaired",
    Remedy.JURY_RIG: "has the {} armour patched by Jury Rig",
}


def require_adjacent_ally(view: AegisView, id: int) -> AegisUnit:
    """Return one of the actor's own side who is within its reach, or itself. Raises RuleError."""
    other = view.units.get(id)
    if other is None or other.side != view.side:
        raise RuleError("Not one of yours")
    if not within_reach(view.book, view.terrain, view.actor, other):
        raise RuleError("Not within reach")
    return other


def plan_treat(view: AegisView, id: int) -> CarePlan:
    medic, patient = view.actor, require_adjacent_ally(view, id)
    after, check = medicine.treat(view.book, medic.state, patient.state, view.light(patient.footprint))
    cared_for = medicine.treated(after if patient is medic else patient.state)
    return _care_plan(view, after, check, patient, cared_for, "is no longer Critical" if patient.able else "")


def plan_apply(view: AegisView, command: Apply) -> CarePlan:
    medic, patient = view.actor, require_adjacent_ally(view, command.target)
    if medic.state.frame and patient is medic:
        after = lace.use_bleed_remedy(view.book, medic.state, command.remedy)
        return _care_plan(view, after, None, medic, after, REMEDY_DESCRIPTIONS[command.remedy])
    after, check = remedies.prepare(view.book, medic.state, command.remedy, view.light(patient.footprint))
    state = after if patient is medic else patient.state
    cared_for = remedies.applied(view.book, command.remedy, state, command.location)
    return _care_plan(view, after, check, patient, cared_for, _deed(command, state))


def _deed(command: Apply, patient: Combatant) -> str:
    if carried := remedies.weapon_treated(command.remedy, patient, command.location):
        result = "patched for one more use" if carried.needs_workshop else "unjammed"
        return f"has the {carried.name} {result} by Jury Rig"
    if command.remedy is Remedy.KI_TABLETS and patient.body.iodine:
        return "takes KI Tablets in time to undo the I-131"
    return REMEDY_DESCRIPTIONS[command.remedy].format(command.location and command.location.label.lower())


def _care_plan(
    view: AegisView,
    after: Combatant,
    check: Check | None,
    patient: AegisUnit,
    cared_for: Combatant,
    deed: str,
) -> CarePlan:
    if check and (location := medicine.location_cleared_by_surgeon(after, cared_for, check)):
        cared_for = cared_for.with_part(location, fix=Remedy.DRESSING)
        surgeon = after.character.talents_for(TalentEffect.SURGEON)[0].name
        deed += f", and a {surgeon} sees to the {location.label.lower()}"
    return CarePlan(
        after=after,
        ap=ap_spent(view.actor, after),
        check=check,
        target=patient,
        cared_for=cared_for,
        deed=deed,
    )


def items_in_reach(view: AegisView) -> list[tuple[item_use.Item, Thing | AegisUnit]]:
    """Return all that the actor could pick up, each with where it is: what lies on the ground comes first."""
    unit = view.actor
    found: list[tuple[item_use.Item, Thing | AegisUnit]] = [
        (thing.item, thing)
        for thing in view.things
        if thing.item
        and adjacent(unit.footprint, Footprint(*thing.cell))
        and sees(view.terrain, unit.footprint, Footprint(*thing.cell))
    ]
    for other in view.units.values():
        if not other.able and within_reach(view.book, view.terrain, unit, other):
            found += [(item, other) for item in item_use.items(other.state)]
    return [each for each in found if item_use.can_hold(unit.state, each[0])]


def require_item_in_reach(view: AegisView, name: str) -> tuple[item_use.Item, Thing | AegisUnit]:
    """Return the item of this name that is within reach, and where it is. Raises RuleError."""
    for item, source in items_in_reach(view):
        if name_key(item.name) == name_key(name):
            return item, source
    raise RuleError("Not within reach")
