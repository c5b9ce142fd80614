"""These rules cover stabilising the Dying and pulling back the Critical (SRD §24, Stabilisation)."""

from rules.aegis.actions import item_use
from rules.aegis.actions.checks import Check
from rules.aegis.actions.initiative_and_ap import note_attempt
from rules.aegis.actions.skilled_work import (
    FIELD_CARE,
    HALT_HARD,
    TRAUMA,
    TREAT_CRITICAL,
    field_ap,
    field_check,
)
from rules.aegis.actions.weapon_handling import require_arm
from rules.aegis.book import Book
from rules.aegis.terms import ARMS, LEGS, Location, TalentEffect
from rules.aegis.units.body import Life, PoolState
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.conditions import is_critical
from rules.names import RuleError
from rules.terms import Light, Modifier

TRAUMA_CHECKS = (TREAT_CRITICAL, HALT_HARD)


def needs_treatment(book: Book, patient: Combatant) -> bool:
    return patient.body.life is Life.DYING or is_critical(book, patient.body)


def trauma_supply(who: Combatant) -> int:
    return item_use.supply(who, lambda item: item.trauma)


def treat(
    book: Book, medic: Combatant, patient: Combatant, light: Light = Light.DAY, facility: bool = False
) -> tuple[Combatant, Check]:
    """Return the medic once the AP and one use of a kit are spent, and the check to make.

    Raises RuleError.
    """
    if not needs_treatment(book, patient):
        raise RuleError("Neither Dying nor Critical")
    tns, dying = book.core.checks, patient.body.life is Life.DYING
    if dying and not facility and any(stage.critical for stage in patient.body.stages):
        raise RuleError("Too contaminated to stabilise")
    purpose, skill, tn = (
        ("Stabilise", FIELD_CARE, tns.stabilise) if dying else (TREAT_CRITICAL, TRAUMA, tns.recover_critical)
    )
    internal = dying and patient.body.torso_bypasses >= book.core.rulings.internal_bypasses
    medic, ap = field_ap(book, medic, skill)
    after, kit = item_use.use(medic, lambda item: item.trauma, ap, "No Trauma Kit")
    require_arm(medic, fine_work=True)
    damage = Modifier("Internal damage", (tns.stabilise_internal - tns.stabilise) * internal)
    return note_attempt(after, purpose), field_check(book, medic, purpose, skill, tn, light, kit, damage)


def treated(patient: Combatant) -> Combatant:
    """Return the patient after a successful check. No HP come back in the field."""
    if patient.body.life is Life.DYING:
        return patient.with_body(life=Life.STABILISED)
    return patient.with_body(pulled_back=True)


def location_cleared_by_surgeon(medic: Combatant, patient: Combatant, passed: Check) -> Location | None:
    """Return the Wound Condition that a Trauma Surgeon also clears, after this check (SRD §9)."""
    if not medic.character.effect(TalentEffect.SURGEON) or passed.purpose not in TRAUMA_CHECKS:
        return None
    parts = ((location, patient.body[location]) for location in (Location.HEAD, *LEGS, *ARMS))
    return next(
        (location for location, part in parts if part.state is PoolState.DEPLETED and not part.fix), None
    )
