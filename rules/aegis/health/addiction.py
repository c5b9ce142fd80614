"""These rules cover gaining Dependency, going without, and getting clean (SRD §26)."""

from rules.aegis.actions.checks import Check, check
from rules.aegis.book import Book
from rules.aegis.health.drugs import drug
from rules.aegis.terms import Attribute, DrugPhase
from rules.aegis.units.combatant import Combatant

HABIT, DEPENDENT, HOOKED, GONE = 1, 2, 3, 4


def _resistance_check(book: Book, who: Combatant, purpose: str, tn: int) -> Check:
    """Return a FOR check against a drug, which neither the drug nor its lack changes."""
    return check(book, who.with_body(influences=()), purpose, Attribute.FOR, tn)


def addiction_check(book: Book, who: Combatant, name: str, uses: int, craving: bool = False) -> Check | None:
    """Return any check that is due after the `uses`th dose. Failing it raises Dependency by 1."""
    row = drug(book, name)
    return (
        _resistance_check(book, who, f"Addiction to {name}", row.tn)
        if craving or not uses % row.uses
        else None
    )


def abstinence_check(book: Book, who: Combatant, name: str, level: int) -> Check | None:
    """Return any check that is due for a scene without a dose."""
    tn = book.career.addiction.levels[level].tn
    return _resistance_check(book, who, f"Going without {name}", tn) if tn else None


def withdrawal(level: int, passed: bool = False) -> DrugPhase | None:
    """Return what a scene without a dose brings. Someone who is getting clean makes no check."""
    if level == DEPENDENT:
        return None if passed else DrugPhase.MILD
    if level == HOOKED and passed:
        return DrugPhase.CRAVING
    return DrugPhase.FULL if level >= HOOKED else None


def clean_check(book: Book, who: Combatant, name: str, level: int) -> Check:
    """Return the check at the end of a downtime scene. Passing it lowers Dependency by 1."""
    tn = book.career.addiction.clear_tn if level == HABIT else drug(book, name).tn
    return _resistance_check(book, who, f"Getting clean of {name}", tn)


def after_lasting_harm(attribute: int) -> int:
    """Return an attribute after Dependency has reached its last level."""
    return max(1, attribute - 1)
