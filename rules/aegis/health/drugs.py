"""These rules say what a drug does in a scene (SRD §26)."""

from rules.aegis.actions import item_use
from rules.aegis.actions.weapon_handling import require_arm
from rules.aegis.book import Book
from rules.aegis.schema.tables import Drug, DrugEffect, Equipment
from rules.aegis.terms import DrugPhase
from rules.aegis.units.body import DrugInfluence
from rules.aegis.units.combatant import Combatant
from rules.names import RuleError


def drug(book: Book, name: str) -> Drug:
    """Return a drug's row. Raises RuleError if the item is not a drug."""
    item = book.gear[name]
    if not (isinstance(item, Equipment) and item.drug):
        raise RuleError(f"{item.name} is not a drug")
    return item.drug


def describe(sway: DrugEffect) -> str:
    parts = [f"{attribute} {value:+}" for attribute, value in sway.rolls]
    if sway.ap:
        parts.append(f"AP {sway.ap:+}")
    return ", ".join(parts).replace("-", "−") or "Nothing"


def on_hand(who: Combatant) -> list[str]:
    return list(dict.fromkeys(kit.name for kit in who.loadout.kits if kit.item.drug and kit.supply))


def taken(who: Combatant) -> list[str]:
    return [each.drug for each in who.body.influences if each.phase is DrugPhase.DOSED]


def with_drug_phase(book: Book, who: Combatant, name: str, phase: DrugPhase) -> Combatant:
    """Put someone in a phase of a drug.

    A dose lifts a craving or mild withdrawal, but not a full one. Raises RuleError.
    """
    row, name = drug(book, name), book.gear[name].name
    sways = {DrugPhase.DOSED: row.high, DrugPhase.MILD: row.mild, DrugPhase.FULL: row.full}
    kept = (each for each in who.body.influences if each.drug != name or each.phase is DrugPhase.FULL)
    return who.with_body(
        influences=(*kept, DrugInfluence(name, phase, sways.get(phase, book.career.addiction.craving)))
    )


def dose(book: Book, who: Combatant, name: str) -> Combatant:
    """Pay to take a dose, and apply it. Raises RuleError."""
    drug(book, name)
    item = book.gear[name]
    if item.name in taken(who):
        raise RuleError("Had it already")
    require_arm(who)
    after, _ = item_use.use(who, lambda each: each.name == item.name, book.core.ap.simple_task, "None left")
    return with_drug_phase(book, after, name, DrugPhase.DOSED)
