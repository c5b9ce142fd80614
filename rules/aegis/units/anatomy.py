"""These rules name each Chimera form's locations, and say what losing one costs.

The costs are a house ruling. They are for locations whose Wound Condition (SRD §23) would leave a beast as
dangerous as it was.
"""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from rules.aegis import labels
from rules.aegis.book import Book
from rules.aegis.schema.tables import FormLocation
from rules.aegis.terms import ARMS, BIPED, LEGS, BodyType, Location
from rules.aegis.units.body import Body
from rules.aegis.units.combatant import Combatant
from rules.caches import bounded_cache

Anatomy = Mapping[Location, FormLocation]


@bounded_cache(64)
def anatomy_of_form(book: Book, form: str) -> Anatomy:
    """Return a form's six locations. Those that its row leaves out are the default ones."""
    own = book.forms[form].anatomy if form in book.forms else {}
    return {location: own.get(location, book.core.anatomy[location]) for location in BIPED}


def anatomy_of(book: Book, who: Combatant) -> Anatomy:
    """Return a Chimera's locations. It is empty for anything else, and for a Behemoth."""
    form = who.character.form
    return anatomy_of_form(book, form) if form and who.body.build is BodyType.FLESH else {}


def own_name(book: Book, who: Combatant, location: Location) -> str:
    """Return a Chimera's name for a location, or "" where the usual one serves."""
    part = anatomy_of(book, who).get(location)
    return part.name if part else ""


def location_name(book: Book, who: Combatant, location: Location) -> str:
    return own_name(book, who, location) or location.label


def _lost_parts(book: Book, who: Combatant) -> list[FormLocation]:
    return _lost_from(book, who.character.form, who.body) if who.character.form else []


@bounded_cache(256)
def _lost_from(book: Book, form: str, body: Body) -> list[FormLocation]:
    return [part for location, part in anatomy_of_form(book, form).items() if body.out((location,))]


def pace_share(book: Book, who: Combatant) -> float:
    """Return the share of its pace that a Chimera's lost locations leave it. Only the worst counts."""
    return min([part.pace for part in _lost_parts(book, who)], default=1)


def to_hit_penalties(book: Book, who: Combatant) -> list[tuple[str, int]]:
    return [(part.condition, -part.to_hit) for part in _lost_parts(book, who)]


def weakened(book: Book, who: Combatant, damage: int) -> int:
    """Return an attack's base damage, less what its maker's lost locations take off."""
    return max(0, damage - sum([part.damage for part in _lost_parts(book, who)]))


def spray_metres(book: Book, who: Combatant) -> float:
    limits = [part.spray for part in _lost_parts(book, who) if part.spray]
    return min([book.core.bands[book.core.cards.spray_range], *limits])


def loss_text(book: Book, who: Combatant, location: Location) -> str:
    """Return what losing a location costs a Chimera, or would as it now is. It is "" for anything else."""
    if location not in (anatomy := anatomy_of(book, who)):
        return ""
    for pair, text in ((ARMS, labels.NO_ARMS), (LEGS, labels.NO_LEGS)):
        if location in pair and who.body.out(tuple(each for each in pair if each is not location)):
            return text
    return _first_loss_text(book, location, anatomy[location])


def _first_loss_text(book: Book, location: Location, part: FormLocation) -> str:
    """Return the printed and the house cost of losing a location, while the other of its pair is sound."""
    wounds, condition = book.core.wounds, part.condition if costs_in_words(part) else ""
    if location is Location.HEAD:
        return labels.loss(condition or "Concussed", [f"−{wounds.concussed_ap} AP", *costs_in_words(part)])
    if location is Location.TORSO and book.options.critical_takes_both_pools:
        return labels.loss(condition, costs_in_words(part)) or "Critical once both pools are empty"
    if location is Location.TORSO:
        critical = replace(part, to_hit=part.to_hit + wounds.critical_rolls)
        return labels.loss(condition or "Critical", costs_in_words(critical))
    if location in LEGS:
        broken = replace(part, pace=min(part.pace, wounds.broken_leg_distance))
        return labels.loss(condition or "Broken", [*costs_in_words(broken), f"−{wounds.broken_leg_ap} AP"])
    return labels.loss(part.condition, costs_in_words(part))


def loss_conditions(book: Book, who: Combatant) -> Iterator[str]:
    """Yield a condition for each location that a Chimera has lost, besides Concussed and Critical."""
    for location, part in anatomy_of(book, who).items():
        if who.body.out((location,)):
            if location in ARMS + LEGS:
                yield loss_text(book, who, location)
            elif costs := costs_in_words(part):
                yield labels.loss(part.condition, costs)


def loss_labels(book: Book) -> Iterator[str]:
    """Yield the label of each condition and modifier that a lost location can bring."""
    yield from (labels.NO_ARMS, labels.NO_LEGS)
    for form in book.forms:
        for location, part in anatomy_of_form(book, form).items():
            yield _first_loss_text(book, location, part)
            if costs := costs_in_words(part):
                yield from (part.condition, labels.loss(part.condition, costs))


def costs_in_words(part: FormLocation) -> list[str]:
    costs = {
        _pace_text(part.pace): part.pace < 1,
        f"−{part.to_hit} to hit": part.to_hit,
        f"−{part.damage} damage": part.damage,
        f"sprays only {part.spray:g} m": part.spray,
    }
    return [text for text, applies in costs.items() if applies]


def _pace_text(share: float) -> str:
    return "half pace" if share == 0.5 else f"{share:.0%} pace"
