"""This module says which term of the glossary explains each label that the rules put together.

A label is stored as plain text, so the lookup is by its exact text, and serves old replays as well.
"""

from rules.aetherfall.attack import PRONE_TARGET, cover_label
from rules.aetherfall.book import Book
from rules.aetherfall.spell_effects import mishap_label
from rules.aetherfall.terms import Band, Cover, Skill
from rules.caches import bounded_cache


@bounded_cache(16)
def terms_by_label(book: Book) -> dict[str, str]:
    """Return the glossary term of each label of a modifier or an effect that is not a term itself."""
    return {
        PRONE_TARGET: "Prone",
        **{cover_label(cover): "Cover" for cover in Cover},
        **{band.label: "Range" for band in Band},
        **{skill.label: "Skill" for skill in Skill},
        **{mishap_label(spell): "Mishap" for spell in book.spells.values()},
    }
