"""This module explains the terms of Aetherfall, and its spells and wild effects."""

from collections.abc import Mapping

from game.text.glossary_entries import Glossary
from rules.aetherfall.book import Book
from rules.aetherfall.glossary_terms import terms_by_label
from rules.aetherfall.spell_text import describe_spell


class AetherfallGlossary(Glossary):
    def describe_row(self, name: str, book: Book) -> str | None:
        if name in book.spells:
            return describe_spell(book, name)
        if any(each.name == name for each in book.core.wild_effects):
            return self.meaning("Wild effect", book)
        return None

    def terms_by_label(self, book: Book) -> Mapping[str, str]:
        return terms_by_label(book)


GLOSSARY = AetherfallGlossary()
