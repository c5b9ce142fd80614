"""This module says which term of the glossary explains each label that the rules put together.

A label is stored as plain text, so the lookup is by its exact text, and serves old replays as well.
"""

from collections.abc import Iterator

from rules.aegis import labels
from rules.aegis.book import Book
from rules.aegis.schema.tables import DrugEffect, Equipment
from rules.aegis.terms import BIPED, Attribute, Band, DrugPhase, RigSystem, SystemCondition
from rules.aegis.units import anatomy
from rules.aegis.units.body import DrugInfluence
from rules.aegis.units.conditions import FIXES, LIMB_CONDITIONS, MANGLED
from rules.caches import bounded_cache

MAX_RUN_AP = 99
"""No turn has this many AP to run with."""
DAMAGED = (SystemCondition.DEGRADED, SystemCondition.OFFLINE, SystemCondition.DESTROYED)


@bounded_cache(16)
def terms_by_label(book: Book) -> dict[str, str]:
    """Return the glossary term of each label of a modifier or a condition that is not a term itself."""
    return dict((*_modifiers(book), *_conditions(book)))


def _modifiers(book: Book) -> Iterator[tuple[str, str]]:
    yield labels.HARDPOINT_DEGRADED, "Hardpoint"
    yield labels.REACTOR_DEGRADED, "Reactor"
    for band in Band:
        yield labels.range_band(band), "Range band"
    for weapon in book.weapons.values():
        if weapon.reach_tn:
            yield labels.weapon_reach(weapon.name), "Reach"
    for ap in range(1, MAX_RUN_AP + 1):
        yield labels.ran(ap), "Ran"
    for attribute in Attribute:
        yield labels.frame_attribute(attribute), "Frame attribute"
    for condition in DAMAGED:
        yield labels.damaged_sensors(condition), "Sensors"


def _conditions(book: Book) -> Iterator[tuple[str, str]]:
    for location in BIPED:
        yield labels.acid_on(location), "Acid"
        for wound in (*FIXES.values(), *LIMB_CONDITIONS):
            yield labels.wound_at(wound, location.label), wound
    for form in book.forms:
        for part in anatomy.anatomy_of_form(book, form).values():
            yield labels.wound_at(MANGLED, part.name), MANGLED
    for label in anatomy.loss_labels(book):
        yield label, "Lost location"
    for system in RigSystem:
        for condition in DAMAGED:
            yield labels.damaged_system(system, condition), condition.label
    for track, stages in book.stages.items():
        for stage in stages:
            yield stage.label, track.label
    for item in book.gear.values():
        if isinstance(item, Equipment) and item.drug:
            for phase in DrugPhase:
                term = "Drug" if phase is DrugPhase.DOSED else "Withdrawal"
                yield DrugInfluence(item.name, phase, DrugEffect()).label, term
