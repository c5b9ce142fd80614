"""What empty pools mean (SRD §23, Wound Conditions; §24, Critical and Dying)."""

from rules.aegis.book import Book
from rules.aegis.combatant import Body, Life, Part, State
from rules.aegis.terms import ARMS, VITALS, Location


def is_concussed(body: Body) -> bool:
    return not body[Location.HEAD].first


def is_critical(book: Book, body: Body) -> bool:
    threshold = State.GONE if book.options.critical_takes_both_pools else State.DEPLETED
    return body[Location.TORSO].state >= threshold and body.life is Life.CONSCIOUS and not body.pulled_back


def drops(book: Book, location: Location, part: Part) -> bool:
    """Whether a location in this state takes its owner out of the fight."""
    if location is Location.TORSO and book.options.critical_takes_both_pools:
        return False
    return location in VITALS and part.state is State.GONE


def wound_conditions(book: Book, body: Body) -> list[str]:
    """The name of each condition that a body is under."""
    if body.life is not Life.CONSCIOUS:
        return [body.life.label]
    names = ["Critical"] * is_critical(book, body) + ["Concussed"] * is_concussed(body)
    for location in Location:
        if location not in VITALS and (state := body[location].state):
            condition = "Mangled" if state is State.GONE else "Disabled" if location in ARMS else "Broken"
            names.append(f"{condition} {location.label.lower()}")
    return names + ["Staggered"] * body.staggered
