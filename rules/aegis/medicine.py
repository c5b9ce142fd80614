"""Stabilising the Dying and pulling back the Critical (SRD §24, Stabilisation)."""

from msgspec.structs import replace

from rules.aegis.book import Book
from rules.aegis.checks import Check, check, labelled, mobbed, sprinting, untrained
from rules.aegis.combatant import Combatant, Life
from rules.aegis.conditions import is_critical
from rules.aegis.handling import need_an_arm, retrieval_ap
from rules.aegis.terms import Attribute, Effect
from rules.aegis.turns import spend
from rules.names import RuleError


def needs_treatment(book: Book, patient: Combatant) -> bool:
    return patient.body.life is Life.DYING or is_critical(book, patient.body)


def trauma_supply(who: Combatant) -> int:
    return sum(kit.supply for kit in who.loadout.kits if kit.item.trauma)


def treat(book: Book, medic: Combatant, patient: Combatant) -> tuple[Combatant, Check]:
    """The medic once the AP and one use of a kit are spent, and the check to make. Raises RuleError."""
    if not needs_treatment(book, patient):
        raise RuleError("Neither Dying nor Critical")
    if not trauma_supply(medic):
        raise RuleError("No Trauma Kit")
    need_an_arm(medic)
    kits = list(medic.loadout.kits)
    index, kit = next((index, kit) for index, kit in enumerate(kits) if kit.item.trauma and kit.supply)
    kits[index] = replace(kit, supply=kit.supply - 1, packed=False)
    tns, ap = book.core.checks, book.core.ap.equipment
    if patient.body.life is Life.DYING:
        purpose, skill, tn = "Stabilise", "Medicine: Field Care", tns.stabilise
        internal = patient.body.torso_bypasses >= book.core.rulings.internal_bypasses
        ap += medic.character.effect(Effect.FIELD_CARE_AP)
    else:
        purpose, skill, tn, internal = "Treat Critical", "Medicine: Trauma", tns.recover_critical, False
    attempt = check(
        book,
        medic,
        purpose,
        Attribute.INT,
        tn,
        skill=skill,
        bonuses=labelled((kit.item.name, kit.item.equip_mod)),
        modifiers=labelled(
            ("Internal damage", (tns.stabilise_internal - tns.stabilise) * internal),
            untrained(book, medic, skill),
            sprinting(book, medic),
            mobbed(book, medic),
        ),
    )
    return spend(medic, ap + retrieval_ap(medic.loadout, kit.packed)).with_loadout(kits=tuple(kits)), attempt


def treated(patient: Combatant) -> Combatant:
    """After a successful check. No HP come back in the field."""
    if patient.body.life is Life.DYING:
        return patient.with_body(life=Life.STABILISED)
    return patient.with_body(pulled_back=True)
