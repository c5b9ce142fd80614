"""This module says which skills can change what happens in a battle."""

from collections.abc import Iterable

from rules.aegis.actions.skilled_work import FIELD_CARE, TRAUMA
from rules.aegis.book import Book
from rules.aegis.machines.frames import DAMAGE_CONTROL
from rules.aegis.machines.vehicles import PILOTING
from rules.aegis.movement.movement import ADVANCED_MOBILITY
from rules.aegis.units.character import is_skill_or_specialty
from rules.aegis.units.link_states import LACE
from rules.caches import bounded_cache

NAMED_BY_RULES = (
    *(FIELD_CARE, TRAUMA, DAMAGE_CONTROL, PILOTING, ADVANCED_MOBILITY),
    *("Athletics", "Recon", "Stealth", "Melee", "Engineering", "Frame Systems: Sensor Suite"),
)
"""The rules' code names these, where the rest come from its tables. A test holds this in step with it."""


@bounded_cache(4)
def battle_skills(book: Book) -> frozenset[str]:
    from_tables = [
        *(each.skill for each in book.weapons.values()),
        *(each.skill for each in book.platforms.values()),
        *(f"{LACE}: {each.specialty}" for each in book.machinery.lace.states),
    ]
    return ranked_entries(book, [*from_tables, *NAMED_BY_RULES])


def ranked_entries(book: Book, skills: Iterable[str | None]) -> frozenset[str]:
    """Return what can be ranked under some skills. A bare skill is rolled with any of its specialties."""
    names = [each for each in skills if each]
    return frozenset(
        entry for entry in book.skills.values() if any(is_skill_or_specialty(each, entry) for each in names)
    )
