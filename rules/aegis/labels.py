"""These functions make each label of a modifier or a condition that is not itself a term of the glossary.

`glossary_terms.py` calls the same functions to learn which term explains each label, so a label can be
reworded here without losing its tooltip.
"""

from rules.aegis.terms import Attribute, Band, Location, RigSystem, SystemCondition

HARDPOINT_DEGRADED, REACTOR_DEGRADED = "Hardpoint Degraded", "Reactor Degraded"
NO_ARMS, NO_LEGS = "Helpless: no attacks", "Grounded: only crawls"


def range_band(band: Band) -> str:
    return f"{band.label} range"


def weapon_reach(weapon: str) -> str:
    return f"{weapon}'s reach"


def ran(ap: int) -> str:
    return f"Ran ({ap} AP)"


def frame_attribute(attribute: Attribute) -> str:
    return f"Frame {attribute}"


def damaged_sensors(condition: SystemCondition) -> str:
    return f"Sensors {condition.label}"


def damaged_system(system: RigSystem, condition: SystemCondition) -> str:
    return f"{condition.label} {system.label.lower()}"


def wound_at(condition: str, place: str) -> str:
    return f"{condition} {place.lower()}"


def loss(condition: str, costs: list[str]) -> str:
    return f"{condition}: {', '.join(costs)}" if costs else condition


def acid_on(location: Location) -> str:
    return f"Acid on {location.label.lower()}"
