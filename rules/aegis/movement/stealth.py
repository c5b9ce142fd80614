"""These rules cover hiding and detection. The SRD names the skills (§4), but gives no procedure."""

from rules.aegis.actions.checks import (
    Check,
    cancelled_by_talent,
    check,
    mobbed,
    nonzero_modifiers,
    poor_light,
    portable_sensors,
    sprinting,
    talent_modifiers,
)
from rules.aegis.actions.initiative_and_ap import simple_task
from rules.aegis.book import Book
from rules.aegis.combat.to_hit_modifiers import long_range
from rules.aegis.machines.vehicles import class_of
from rules.aegis.terms import Attribute, BodyType, Quirk, RigSystem, Seat, SystemCondition, TalentEffect
from rules.aegis.units import link_states
from rules.aegis.units.combatant import Combatant
from rules.names import RuleError
from rules.terms import Light, Modifier


def hide(book: Book, who: Combatant, in_plain_view: bool) -> Combatant:
    if who.stance.hidden:
        raise RuleError("Already hidden")
    if who.body.build is BodyType.VITALITY:
        raise RuleError("Too big to hide")
    if in_plain_view:
        raise RuleError("In plain view of an enemy")
    return simple_task(book, who).with_stance(hidden=True)


def sensor(who: Combatant) -> Modifier | None:
    """Return a working sensor and what it adds: a Frame's own, a co-pilot's, or a portable Sensor Suite."""
    if who.loadout.offline or not who.conscious:
        return None
    if who.frame:
        return Modifier("Sensors", 0) if who.system(RigSystem.SENSORS) < SystemCondition.OFFLINE else None
    found = portable_sensors(who)
    if who.ride and who.ride.seat is Seat.CO_PILOT and not who.ride.carrier.loadout.offline:
        found.append(Modifier("Vehicle sensors", class_of(who.ride.carrier).sensor_mod))
    return max(found, key=lambda each: each.value, default=None)


def finds_within(book: Book, seeker: Combatant) -> float:
    """Return the metres inside which nothing stays hidden from it."""
    rulings = book.core.rulings
    return max(rulings.always_found_within, rulings.sensor_finds if sensor(seeker) else 0)


def always_found(book: Book, seeker: Combatant, metres: float) -> bool:
    rulings = book.core.rulings
    # The first test is the cheap one, and settles most cases.
    within_any_reach = metres <= max(rulings.always_found_within, rulings.sensor_finds)
    return within_any_reach and metres <= finds_within(book, seeker)


def senses(book: Book, seeker: Combatant, other: Combatant, metres: float) -> bool:
    """Return whether one senses another through the ground.

    A sensor tracks what burrows, and what burrows feels all that walks.
    """
    if other.stance.burrowed:
        return metres <= book.core.rulings.sensor_tracks and bool(sensor(seeker))
    return seeker.stance.burrowed and metres <= book.core.rulings.tremor_sense


def detection_check(
    book: Book, seeker: Combatant, hider: Combatant, light: Light = Light.DAY, metres: float = 0
) -> Check:
    device = sensor(seeker)
    return check(
        book,
        seeker,
        "Spot",
        Attribute.AWR,
        book.core.rulings.hiding_tn,
        skill="Frame Systems: Sensor Suite" if seeker.frame else "Recon",
        equipment=[device] if device else (),
        bonuses=nonzero_modifiers(long_range(book, seeker, metres)),
        modifiers=nonzero_modifiers(
            ("Hider's AGI", hider[Attribute.AGI]),
            ("Hider's Stealth", hider.mind.character.rank("Stealth")),
            link_states.quirk_modifier(book, hider, Quirk.THERMAL_MASKING, device),
            sprinting(book, seeker),
            *talent_modifiers(hider, TalentEffect.SPRINTS_HIDDEN, hider.turn.sprinted),
            poor_light(book, Light.DAY if device else light),
            *cancelled_by_talent(seeker, TalentEffect.CALM, mobbed(book, seeker)),
        ),
    )
