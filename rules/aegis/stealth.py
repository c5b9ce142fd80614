"""Hiding and detection. The SRD names the skills (§4) and leaves the procedure to the table."""

from rules.aegis.book import Book
from rules.aegis.checks import Check, check, excused, labelled, mobbed, poor_light, sprinting, talents
from rules.aegis.combatant import Combatant
from rules.aegis.tables import Equipment
from rules.aegis.terms import Attribute, Effect, Light
from rules.aegis.turns import simple_task
from rules.names import RuleError


def hide(book: Book, who: Combatant, in_plain_view: bool) -> Combatant:
    if who.stance.hidden:
        raise RuleError("Already hidden")
    if in_plain_view:
        raise RuleError("In plain view of an enemy")
    return simple_task(book, who).with_stance(hidden=True)


def sensor(who: Combatant) -> Equipment | None:
    """A working Sensor Suite."""
    if who.loadout.offline or not who.conscious:
        return None
    return next((kit.item for kit in who.loadout.kits if kit.item.sensor and not kit.packed), None)


def always_found(book: Book, seeker: Combatant, metres: float) -> bool:
    rulings = book.core.rulings
    return metres <= rulings.always_found_within or (metres <= rulings.sensor_finds and bool(sensor(seeker)))


def senses(book: Book, seeker: Combatant, other: Combatant, metres: float) -> bool:
    """Through the ground: a sensor tracks what burrows, and what burrows feels all that walks."""
    if other.stance.burrowed:
        return metres <= book.core.rulings.sensor_tracks and bool(sensor(seeker))
    return seeker.stance.burrowed and metres <= book.core.rulings.tremor_sense


def detection_check(book: Book, seeker: Combatant, hider: Combatant, light: Light = Light.DAY) -> Check:
    device = sensor(seeker)
    return check(
        book,
        seeker,
        "Spot",
        Attribute.AWR,
        book.core.rulings.hiding_tn,
        skill="Recon",
        bonuses=labelled((device.name, device.equip_mod)) if device else (),
        modifiers=labelled(
            ("Hider's AGI", hider[Attribute.AGI]),
            ("Hider's Stealth", hider.character.rank("Stealth")),
            sprinting(book, seeker),
            *talents(hider, Effect.SPRINTS_HIDDEN, hider.turn.sprinted),
            poor_light(book, Light.DAY if device else light),
            *excused(seeker, Effect.CALM, mobbed(book, seeker)),
        ),
    )
