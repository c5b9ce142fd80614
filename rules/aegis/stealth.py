"""Hiding and detection. The SRD names the skills (§4) and leaves the procedure to the table."""

from rules.aegis.book import Book
from rules.aegis.checks import Check, check, labelled, mobbed, sprinting
from rules.aegis.combatant import Combatant
from rules.aegis.terms import Attribute
from rules.aegis.turns import simple_task
from rules.names import RuleError


def hide(book: Book, who: Combatant, in_plain_view: bool) -> Combatant:
    if who.stance.hidden:
        raise RuleError("Already hidden")
    if in_plain_view:
        raise RuleError("In plain view of an enemy")
    return simple_task(book, who).with_stance(hidden=True)


def always_found(book: Book, metres: float) -> bool:
    return metres <= book.core.rulings.always_found_within


def detection_check(book: Book, seeker: Combatant, hider: Combatant) -> Check:
    return check(
        book,
        seeker,
        "Spot",
        Attribute.AWR,
        book.core.rulings.hiding_tn,
        skill="Recon",
        modifiers=labelled(
            ("Hider's AGI", hider.character[Attribute.AGI]),
            ("Hider's Stealth", hider.character.rank("Stealth")),
            sprinting(book, seeker),
            mobbed(book, seeker),
        ),
    )
