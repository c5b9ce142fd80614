"""This module makes an article for each Chimera form."""

from collections.abc import Callable, Iterator

from game.text.aegis.phrases import phrase_text
from game.text.aegis.weapon_articles import damage
from game.text.reference.article import Article, cited, facts
from rules.aegis.actions.initiative_and_ap import action_points
from rules.aegis.book import Book
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.schema.sheet import Sheet
from rules.aegis.schema.tables import Form
from rules.aegis.terms import BIPED, Attribute, Grade, Location
from rules.aegis.units import anatomy
from rules.aegis.units.combatant import Combatant


def chimera(book: Book) -> Iterator[Article]:
    return (_form(book, form) for form in book.forms.values())


def _without_side(name: str) -> str:
    return name.removeprefix("Left ").removeprefix("Right ").capitalize()


def _form(book: Book, form: Form) -> Article:
    specimens = [
        build_combatant(book, Sheet(form.name, form=form.name, grade=grade))
        for grade in (Grade.COMMON, Grade.ELITE)
    ]

    def by_grade(figure: Callable[[Combatant], object]) -> str:
        return " / ".join(dict.fromkeys(str(figure(specimen)) for specimen in specimens))

    def attribute(which: Attribute) -> tuple[str, str]:
        return which.value, by_grade(lambda specimen: specimen[which])

    def pools(location: Location) -> str:
        return by_grade(lambda specimen: "+".join(str(pool) for pool in specimen.body[location].full if pool))

    has_locations = len(specimens[0].body.parts) > 1
    names = {location: anatomy.location_name(book, specimens[0], location) for location in BIPED}
    rows = facts(
        *map(attribute, (Attribute.STR, Attribute.AGI, Attribute.FOR, Attribute.AWR)),
        ("AP", has_locations and by_grade(lambda specimen: action_points(book, specimen))),
        ("DR", by_grade(lambda specimen: specimen.body[Location.TORSO].dr)),
        (f"{names[Location.HEAD]} HP", has_locations and pools(Location.HEAD)),
        (f"{names[Location.TORSO]} HP" if has_locations else "Vitality", pools(Location.TORSO)),
        ("Tier", by_grade(lambda specimen: specimen.character.tier and specimen.character.tier.label)),
        ("Size", f"{form.size} m across"),
        *((name, damage(book.weapons[name])) for name in form.weapons),
        *dict.fromkeys(
            (_without_side(name), anatomy.loss_text(book, specimens[0], at)) for at, name in names.items()
        ),
    )
    text = (
        *(phrase_text(book, "instinct", [each], form) for each in form.instincts),
        phrase_text(
            book,
            "form",
            ["anatomy", "grades"] if has_locations else ["grades"],
            [each.lower() for each in names.values()],
        ),
    )
    return Article(form.name, "Chimera", text, rows, cited("§19", form.house))
