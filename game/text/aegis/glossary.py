"""This module explains the terms of Ash & Aegis, and its talents, quirks, Link States, skills and gear."""

from collections.abc import Mapping

from game.text.glossary_entries import Glossary, read_glossary
from game.text.templates import fill
from rules.aegis.book import Book
from rules.aegis.glossary_terms import terms_by_label
from rules.aegis.terms import HARDPOINTS, MOBILITY, Quirk, RigSystem

TERMS_BY_SYSTEM: dict[str, str] = {
    RigSystem.SENSORS: "Sensors",
    RigSystem.COMMS: "Comms",
    RigSystem.LIFE_SUPPORT: "Life Support",
    RigSystem.REACTOR: "Reactor",
    RigSystem.LACE: "Lace",
    **dict.fromkeys(HARDPOINTS, "Hardpoint"),
    **dict.fromkeys(MOBILITY, "Mobility"),
}
TERMS_BY_CAPTION = {"Drop": "To drop"}
"""A caption of a preview can share the entry of another term."""


class AegisGlossary(Glossary):
    def describe_row(self, name: str, book: Book) -> str | None:
        if name in book.talents:
            return talent_text(book, name)
        for quirk in Quirk:
            if quirk.label == name:
                return quirk_text(book, quirk)
        for state in book.machinery.lace.states:
            if state.name == name:
                return fill(_template("kinds", "link-state"), book, state)
        if any(name in skill.split(": ") for skill in book.skills):
            return _template("kinds", "skill")
        return _template("kinds", "gear") if name in book.gear else None

    def terms_by_label(self, book: Book) -> Mapping[str, str]:
        return terms_by_label(book) | TERMS_BY_SYSTEM | TERMS_BY_CAPTION


GLOSSARY = AegisGlossary()


def talent_text(book: Book, name: str) -> str:
    talent = book.talents[name]
    template = _template("talents", talent.effect) if talent.effect else _template("kinds", "story")
    text = fill(template, book, talent)
    return f"{text} It cancels {talent.cancels}." if talent.cancels else text


def quirk_text(book: Book, quirk: Quirk) -> str:
    return fill(_template("quirks", quirk), book, book.machinery.frames.quirks.get(quirk))


def _template(table: str, key: str) -> str:
    return read_glossary(Book.ruleset)[table][key]
