"""These rules say what a drug does in a scene (SRD §26)."""

from rules.aegis.actions import item_use
from rules.aegis.actions.weapon_handling import require_arm
from rules.aegis.book import Book
from rules.aegis.health.body import Influence
from rules.aegis.schema.tables import Drug, Equipment, Sway
from rules.aegis.terms import Phase
from rules.aegis.units.combatant import Combatant
from rules.names import RuleError


def drug(book: Book, name: str) -> Drug:
    """Return a drug's row. Raises RuleError if the item is not a drug."""
    item = book.gear[name]
    if not (isinstance(item, Equipment) and item.drug):
        raise RuleError(f"{item.name} is not a drug")
    return item.drug


def describe(sway: Sway) -> str:
    parts = [f"{attribute} {value:+}" for attribute, value in sway.rolls]
    if sway.ap:
        parts.append(f"AP {sway.ap:+}")
    return ", ".join(parts).replace("-", "−") or "Nothing"


def on_hand(who: Combatant) -> list[str]:
    return list(dict.fromkeys(kit.name for kit in who.loadout.kits if kit.item.drug and kit.supply))


def taken(who: Combatant) -> list[str]:
    return [each.drug for each in who.body.influences if each.phase is Phase.DOSED]


def with_drug_phase(book: Book, who: Combatant, name: str, phase: Phase) -> Combatant:
    """Put someone in a phase of a drug.

    A dose lifts a craving or mild withdrawal, but not a full one. Raises RuleError.
    """
    row, name = drug(book, name), book.gear[name].name
    sways = {Phase.DOSED: row.high, Phase.MILD: row.mild, Phase.FULL: row.full}
    kept = (each for each in who.body.influences if each.drug != name or each.phase is Phase.FULL)
    return who.with_body(
        influences=(*kept, Influence(name, phase, sways.get(phase, book.career.addiction.craving)))
    )


def dose(book: Book, who: Combatant, name: str) -> Combatant:
    """Pay to take a dose, and apply it. Raises RuleError."""
    drug(book, name)
    item = book.gear[name]
    if item.name in taken(who):
        raise RuleError("Had it already")
    require_arm(who)
    after, _ = item_use.use(who, lambda each: each.name == item.name, book.core.ap.simple_task, "None left")
    return with_drug_phase(book, after, name, Phase.DOSED)
