"""This module lists Aetherfall's written articles, and makes one for each row of its tables."""

from collections.abc import Iterator

from game.aetherfall.plans.plan_types import in_counts
from game.text.aetherfall.glossary import GLOSSARY
from game.text.reference.article import Article, facts
from game.text.reference.written_articles import glossary_articles, written_articles
from rules.aetherfall import casting
from rules.aetherfall.book import Book
from rules.aetherfall.spell_text import describe_effect
from rules.aetherfall.tables import Spell
from rules.aetherfall.terms import Tier
from rules.caches import bounded_cache


@bounded_cache(4)
def articles(book: Book) -> tuple[Article, ...]:
    spells = (
        Article(name, "Spells", spell_paragraphs(book, each), _spell_facts(each))
        for name, each in book.spells.items()
    )
    return (
        *written_articles(book),
        *spells,
        *_weapons(book),
        *_armour(book),
        *glossary_articles(GLOSSARY, book),
    )


def spell_paragraphs(book: Book, spell: Spell) -> tuple[str, ...]:
    tiers = (
        f"{tier.label}, {casting.release(book, spell, False, tier).ep} EP: {describe_effect(each)}"
        + (" (a house value)." if each.house else ".")
        for tier, each in zip(Tier, spell.tiers, strict=True)
    )
    return *tiers, f"Mishap: {'; or '.join(map(describe_effect, spell.mishaps))}."


def _spell_facts(spell: Spell) -> tuple[tuple[str, str], ...]:
    return facts(
        ("School", spell.school.label),
        ("Takes", in_counts(spell.counts)),
        ("Cast on", spell.subject.label),
        ("Reach", spell.reach.label),
        ("Stopped by", spell.soak and f"{spell.soak.label} soak"),
    )


def _weapons(book: Book) -> Iterator[Article]:
    for name, weapon in book.weapons.items():
        rows = facts(
            ("Skill", weapon.skill.label),
            ("Takes", in_counts(weapon.speed)),
            ("Damage", weapon.damage + (" + BR" if weapon.brawn else "")),
            ("Stopped by", f"{weapon.soak.label} soak"),
            ("Reach", weapon.reach.label),
            ("Shots", weapon.shots),
            ("Reload", weapon.reload and in_counts(weapon.reload)),
            ("Reliability", weapon.reliability),
            ("Galvanic rating", weapon.rating),
        )
        tags = tuple(f"{tag.label}: {GLOSSARY.meaning(tag.label, book)}" for tag in weapon.tags)
        yield Article(name, "Weapons", tags, rows)


def _armour(book: Book) -> Iterator[Article]:
    for name, piece in book.armour.items():
        rows = facts(
            ("Ballistic soak", str(piece.ballistic)),
            ("Martial soak", str(piece.martial)),
            ("Hinder", piece.hinder),
        )
        kind = "A shield, whose soak adds to armour's" if piece.shield else "Armour"
        yield Article(name, "Armour", (f"{kind}{', of metal' if piece.metal else ''}.",), rows)
