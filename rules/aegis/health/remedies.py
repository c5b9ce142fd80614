"""These rules cover field fixes, drugs, decontamination and repair (SRD §9, §12, §23, §28)."""

from msgspec.structs import replace

from rules.aegis.actions import item_use
from rules.aegis.actions.checks import Check
from rules.aegis.actions.initiative_and_ap import (
    adjust_next_turn_ap,
    note_attempt,
    require_talent,
    simple_task,
)
from rules.aegis.actions.skilled_work import FIELD_CARE, HALT_HARD, TRAUMA, field_ap, field_check
from rules.aegis.actions.weapon_handling import jury_rigged, require_arm, riggable
from rules.aegis.book import Book
from rules.aegis.health import contamination
from rules.aegis.machines import lace
from rules.aegis.terms import ARMS, BIPED, LEGS, Attribute, Location, Remedy, TalentEffect, Track
from rules.aegis.units import link_states
from rules.aegis.units.body import Life, PoolState
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.conditions import is_critical
from rules.aegis.units.loadout import CarriedWeapon
from rules.names import RuleError
from rules.terms import Light

LOCATIONS = {
    Remedy.DRESSING: BIPED,
    Remedy.SPLINT: LEGS,
    Remedy.BRACE: ARMS,
    Remedy.STIM_INJECTOR: BIPED,
    Remedy.REPAIR: BIPED,
    Remedy.JURY_RIG: (*BIPED, None),
}
"""A remedy that treats one location can go on any of these. Jury Rig with no location is for a weapon."""


def on_hand(who: Combatant) -> list[Remedy]:
    carried = {remedy for kit in who.loadout.kits if kit.supply for remedy in kit.item.remedies}
    handy = who.character.effect(TalentEffect.JURY_RIG)
    return [remedy for remedy in Remedy if remedy in carried or (remedy is Remedy.JURY_RIG and handy)]


def prepare(book: Book, who: Combatant, remedy: Remedy, light: Light) -> tuple[Combatant, Check | None]:
    """Return the user once the AP and the supply are spent, and any check to make. Raises RuleError."""
    require_arm(who, fine_work=True)
    tns, usual, engineering = book.core.checks, book.core.rulings.field_tn, who.character.best("Engineering")
    purpose, skill, tn = {
        Remedy.DRESSING: ("Dress wound", FIELD_CARE, usual),
        Remedy.TRAUMA_SEAL: ("Trauma Seal", FIELD_CARE, usual),
        Remedy.HALT_HARD: (HALT_HARD, TRAUMA, tns.halt_hard),
        Remedy.REPAIR: ("Repair", engineering, usual),
        Remedy.JURY_RIG: ("Jury Rig", engineering, tns.jury_rig),
    }.get(remedy, ("", None, 0))
    if remedy is Remedy.JURY_RIG:
        require_talent(book, who, TalentEffect.JURY_RIG)
        after, kit = simple_task(book, who), None
    else:
        who, ap = field_ap(book, who, skill)
        after, kit = item_use.use(who, lambda item: remedy in item.remedies, ap, "None left")
    if skill is None:
        return after, None
    return note_attempt(after, purpose), field_check(book, who, purpose, skill, tn, light, kit)


def applied(book: Book, remedy: Remedy, patient: Combatant, location: Location | None = None) -> Combatant:
    """Return the patient once a remedy has worked. Raises RuleError if it would do no good."""
    body = patient.body
    if body.life is Life.DEAD or not patient.character.person:
        raise RuleError("Beyond help")
    if location not in LOCATIONS.get(remedy, (None,)):
        raise RuleError("Not for that location" if location else "Needs a location")
    if location:
        return _at_location(book, remedy, patient, location)
    match remedy:
        case Remedy.JURY_RIG:
            return jury_rigged(patient)
        case Remedy.TRAUMA_SEAL:
            _require(is_critical(book, body) and not body.sealed, "Not Critical, or sealed already")
            return patient.with_body(sealed=patient[Attribute.FOR])
        case Remedy.STIM_PACK:
            _require(patient.conscious, "Unconscious")
            return adjust_next_turn_ap(patient, "Stim Pack", book.core.ap.stim_pack)
        case Remedy.CLEAR_BLEED | Remedy.CALIBRATE:
            return lace.shed_bleed(book, patient)
        case Remedy.RAD_FLUSH:
            _require(body.stage(Track.SOFT), "No Soft stage")
            return contamination.at_stage(book, patient, Track.SOFT, body.stage(Track.SOFT) - 1)
        case Remedy.DECON_FOAM:
            foamed = contamination.after_decon_foam(book, patient)
            _require(foamed != patient, "No acid on them")
            return foamed
        case Remedy.ANTIDOTE:
            _require(body.poisoned, "Not Poisoned")
            _require(contamination.antidote_in_time(book, patient), "Too late for it")
            patient = patient.with_body(poisoned=0)
        case Remedy.KI_TABLETS:
            patient = contamination.after_ki_tablets(book, patient)
        case Remedy.TOXIN_VIAL:
            _require(body.poisoned, "Not Poisoned")
        case Remedy.HALT_HARD:
            _require(body.stage(Track.HARD), "No Hard stage")
    _require(remedy not in body.guards, "Had it already")
    return patient.with_body(guards=(*body.guards, remedy))


def weapon_treated(remedy: Remedy, patient: Combatant, location: Location | None) -> CarriedWeapon | None:
    """Return the weapon that this use of a remedy is for, if it is for one."""
    index = riggable(patient) if remedy is Remedy.JURY_RIG and location is None else None
    return None if index is None else patient.loadout.weapons[index]


def _at_location(book: Book, remedy: Remedy, patient: Combatant, location: Location) -> Combatant:
    part = patient.body[location]
    if remedy in (Remedy.REPAIR, Remedy.JURY_RIG):
        worn = [layer for layer in part.layers if layer.integrity < layer.full_integrity]
        _require(worn, "The armour there is whole")
        points = (
            book.core.rulings.repair_integrity if remedy is Remedy.REPAIR else book.talents[remedy].amount
        )
        layers, layer = list(part.layers), max(worn, key=lambda layer: layer.dr)
        layers[layers.index(layer)] = replace(
            layer, integrity=min(layer.full_integrity, layer.integrity + points)
        )
        return patient.with_part(location, layers=tuple(layers))
    if remedy is Remedy.DRESSING and part.burning:
        return patient.with_part(location, burning=False)
    _require(patient.conscious, "Unconscious")
    _require(part.state is not PoolState.GONE, "Beyond field care")
    _require(part.state is PoolState.DEPLETED and not part.fix, "Not Depleted, or seen to already")
    _require(remedy is not Remedy.DRESSING or location in ARMS + LEGS, "A medkit masks only a limb")
    bleed = book.core.wounds.stim_bleed if remedy is Remedy.STIM_INJECTOR else 0
    return link_states.add_bleed(patient.with_part(location, fix=remedy), bleed)


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise RuleError(otherwise)
