"""These rules say what state a unit is in, and what empty pools mean (SRD §23, §24)."""

from rules.aegis import labels
from rules.aegis.book import Book
from rules.aegis.terms import (
    ARMS,
    BIPED,
    VITALS,
    BodyType,
    Location,
    Protection,
    Remedy,
    RigSystem,
    SystemCondition,
)
from rules.aegis.units import anatomy
from rules.aegis.units.body import Body, BodyPart, Life, PoolState
from rules.aegis.units.combatant import Combatant
from rules.caches import bounded_cache

FIXES = {
    Remedy.DRESSING: "Dressed",
    Remedy.SPLINT: "Splinted",
    Remedy.BRACE: "Braced",
    Remedy.STIM_INJECTOR: "Stimmed",
}
LIMB_CONDITIONS = DISABLED, BROKEN, MANGLED = "Disabled", "Broken", "Mangled"
THRESHOLDS = {BodyType.HULL: ("Damaged", "Crippled"), BodyType.VITALITY: ("Vengeful", "Slowed", "Aggravated")}


def thresholds(book: Book, body: Body) -> tuple[float, ...]:
    """Return the shares of Integrity or Vitality at which something changes (SRD §18, §19)."""
    tables = {
        BodyType.HULL: book.machinery.vehicles.thresholds,
        BodyType.VITALITY: book.machinery.behemoth.thresholds,
    }
    return tables.get(body.build, ())


def thresholds_crossed(book: Book, body: Body) -> int:
    return sum(body.parts[0].share <= share for share in thresholds(book, body))


def conditions(book: Book, who: Combatant) -> list[str]:
    """Return the names of the conditions of a unit's body, and of a Frame's systems."""
    if not (who.frame and who.conscious):
        return wound_conditions(book, who)
    systems = who.frame.systems
    damaged = (system for system in RigSystem if systems.actual(system))
    return wound_conditions(book, who) + [
        labels.damaged_system(each, systems.actual(each)) for each in damaged
    ]


def shelter(who: Combatant) -> set[Protection]:
    """Return the protections that a vehicle gives, or a Frame's capsule while Life Support holds."""
    if who.ride is None:
        return set()
    carrier = who.ride.carrier
    if carrier.character.vehicle:
        return set(carrier.character.vehicle.protections)
    return {Protection.SEALED} if carrier.system(RigSystem.LIFE_SUPPORT) < SystemCondition.OFFLINE else set()


def is_concussed(body: Body) -> bool:
    return bool(body.out((Location.HEAD,)))


@bounded_cache(256)
def is_critical(book: Book, body: Body) -> bool:
    threshold = PoolState.GONE if book.options.critical_takes_both_pools else PoolState.DEPLETED
    torso = body[Location.TORSO]
    if body.build is not BodyType.FLESH:
        return False
    return torso.state >= threshold and body.life is Life.CONSCIOUS and not (body.pulled_back or torso.fix)


def drops(book: Book, location: Location, part: BodyPart) -> bool:
    """Return whether a location in this state takes its owner out of the fight."""
    if part.build is not BodyType.FLESH:
        return location is Location.TORSO and part.state is PoolState.GONE
    if location is Location.TORSO and book.options.critical_takes_both_pools:
        return False
    return location in VITALS and part.state is PoolState.GONE


def wound_conditions(book: Book, who: Combatant) -> list[str]:
    """Return the name of each condition that a unit's body is under."""
    body = who.body
    if body.life is not Life.CONSCIOUS:
        return ["Wrecked" if body.build in (BodyType.CHASSIS, BodyType.HULL) else body.life.label]
    if body.build is BodyType.FLESH:
        names = _flesh_conditions(book, who)
    else:
        names = list(THRESHOLDS.get(body.build, ())[: thresholds_crossed(book, body)])
    if body.staggered:
        names.append("Staggered")
    return names


def _flesh_conditions(book: Book, who: Combatant) -> list[str]:
    body, names = who.body, []
    if is_critical(book, body):
        names.append("Critical")
    if is_concussed(body):
        names.append("Concussed")
    names += dict.fromkeys(anatomy.loss_conditions(book, who))
    for location in BIPED:
        part = body[location]
        if part.fix:
            names.append(labels.wound_at(FIXES[part.fix], location.label))
        elif location not in VITALS and part.state is PoolState.GONE:
            names.append(labels.wound_at(MANGLED, anatomy.location_name(book, who, location)))
        elif location not in VITALS and part.state is PoolState.DEPLETED and not who.character.form:
            names.append(labels.wound_at(DISABLED if location in ARMS else BROKEN, location.label))
        if part.burning:
            names.append(labels.acid_on(location))
    names += [stage.label for stage in body.stages] + [each.label for each in body.influences]
    if body.poisoned:
        names.append("Poisoned")
    return names
