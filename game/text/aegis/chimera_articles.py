"""An article for each Chimera form."""

from collections.abc import Callable, Iterator

from game.text.aegis.weapon_articles import damage
from game.text.reference.article import Article, cited, facts
from game.text.reference.phrases import say
from rules.aegis.actions.turns import action_points
from rules.aegis.book import Book
from rules.aegis.schema.tables import Form
from rules.aegis.terms import Attribute, Grade, Location
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.muster import muster
from rules.aegis.units.sheet import Sheet


def chimera(book: Book) -> Iterator[Article]:
    return (_form(book, form) for form in book.forms.values())


def _form(book: Book, form: Form) -> Article:
    animals = [
        muster(book, Sheet(form.name, form=form.name, grade=grade)) for grade in (Grade.COMMON, Grade.ELITE)
    ]

    def graded(figure: Callable[[Combatant], object]) -> str:
        return " / ".join(dict.fromkeys(str(figure(animal)) for animal in animals))

    def attribute(which: Attribute) -> tuple[str, str]:
        return which.value, graded(lambda animal: animal[which])

    def pools(location: Location) -> str:
        return graded(lambda animal: "+".join(str(pool) for pool in animal.body[location].full if pool))

    located = len(animals[0].body.parts) > 1
    rows = facts(
        *map(attribute, (Attribute.STR, Attribute.AGI, Attribute.FOR, Attribute.AWR)),
        ("AP", located and graded(lambda animal: action_points(book, animal))),
        ("DR", graded(lambda animal: animal.body[Location.TORSO].dr)),
        ("Head HP", located and pools(Location.HEAD)),
        ("Torso HP" if located else "Vitality", pools(Location.TORSO)),
        ("Tier", graded(lambda animal: animal.character.tier and animal.character.tier.label)),
        ("Size", f"{form.size} m across"),
        *((name, damage(book.weapons[name])) for name in form.weapons),
    )
    text = (*(say(book, "instinct", [each], form) for each in form.instincts), say(book, "form", ["grades"]))
    return Article(form.name, "Chimera", text, rows, cited("§19", form.house))
