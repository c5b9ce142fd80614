"""What empty pools mean (SRD §23, Wound Conditions; §24, Critical and Dying)."""

from rules.aegis.book import Book
from rules.aegis.combatant import Body, Life, Part, State
from rules.aegis.terms import ARMS, VITALS, Location, Remedy

FIXES = {
    Remedy.DRESSING: "Dressed",
    Remedy.SPLINT: "Splinted",
    Remedy.BRACE: "Braced",
    Remedy.STIM_INJECTOR: "Stimmed",
}


def is_concussed(body: Body) -> bool:
    return bool(body.out((Location.HEAD,)))


def is_critical(book: Book, body: Body) -> bool:
    threshold = State.GONE if book.options.critical_takes_both_pools else State.DEPLETED
    torso = body[Location.TORSO]
    return torso.state >= threshold and body.life is Life.CONSCIOUS and not (body.pulled_back or torso.fix)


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
        part, where = body[location], location.label.lower()
        if part.fix:
            names.append(f"{FIXES[part.fix]} {where}")
        elif location not in VITALS and part.state:
            condition = (
                "Mangled" if part.state is State.GONE else "Disabled" if location in ARMS else "Broken"
            )
            names.append(f"{condition} {where}")
        if part.burning:
            names.append(f"Acid on {where}")
    names += [stage.label for stage in body.stages]
    return names + ["Poisoned"] * bool(body.poisoned) + ["Staggered"] * body.staggered
