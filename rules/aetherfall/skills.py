"""These rules say what someone must roll under (QR, Skill Targets)."""

from rules.aetherfall.book import Book
from rules.aetherfall.d100 import PercentileCheck
from rules.aetherfall.figure import Figure
from rules.aetherfall.terms import Skill, Stat
from rules.aetherfall.wounds_and_exhaustion import penalties
from rules.terms import Modifier


def target(book: Book, stat: int, level: int) -> int:
    rules = book.core.rolls
    if not level:
        return (rules.unskilled + stat) * rules.unskilled_times
    return (rules.per_level + stat) * level + rules.skilled


def skill_target(book: Book, who: Figure, skill: Skill) -> int:
    return target(book, who.stat(book.core.rolls.stats[skill]), who.character.levels.get(skill, 0))


def skill_roll(book: Book, who: Figure, skill: Skill, purpose: str, *modifiers: Modifier) -> PercentileCheck:
    base = Modifier(skill.label, skill_target(book, who, skill))
    hinder = Modifier("Hinder", book.core.rolls.hinder * who.loadout.hinder * (skill is Skill.ATHLETICS))
    return PercentileCheck.of(
        purpose, base, *modifiers, hinder, *_condition_modifiers(book, who, book.core.rolls.stats[skill])
    )


def brawn_roll(book: Book, who: Figure) -> PercentileCheck:
    """Return the BR roll that resists a spell."""
    base = Modifier("BR", target(book, who.stat(Stat.BR), 0))
    return PercentileCheck.of("Resist", base, *_condition_modifiers(book, who, Stat.BR))


def _condition_modifiers(book: Book, who: Figure, stat: Stat) -> list[Modifier]:
    return [*penalties(book, who), *(Modifier(name, charm.rolls.get(stat, 0)) for name, charm in who.charms)]
