"""These rules say what a spell does to each of those whom it reaches."""

from statistics import fmean

from rules.aetherfall import casting, d100
from rules.aetherfall.book import Book
from rules.aetherfall.d100 import Percentile
from rules.aetherfall.damage import Blow
from rules.aetherfall.dice_pools import Pool
from rules.aetherfall.figure import UNDISPELLABLE_TIER, Enchantment, Figure
from rules.aetherfall.skills import brawn_roll
from rules.aetherfall.tables import Charm, Spell, Working
from rules.aetherfall.terms import Tier
from rules.dice import Dice


def mishap(dice: Dice, spell: Spell) -> Working:
    return spell.mishaps[dice.roll(len(spell.mishaps), "Mishap") - 1 if len(spell.mishaps) > 1 else 0]


def mishap_label(spell: Spell) -> str:
    return f"{spell.name} mishap"


def blow_of(spell: Spell, effect: Working) -> Blow:
    """Return the damage that an effect deals. A mishap's damage meets neither armour nor ward."""
    if any(effect is each for each in spell.mishaps):
        return Blow(mishap_label(spell), Pool.of(effect.damage), inward=True)
    return Blow(spell.name, Pool.of(effect.damage), spell.soak)


def span(book: Book, dice: Dice, charm: Charm) -> int | None:
    """Return the counts that a charm lasts, or None if it lasts for the rest of the battle."""
    if charm.lasting:
        return None
    rounds = (
        Pool.of(charm.rounds).roll(dice, "Rounds").total if charm.rounds else book.core.casting.charm_rounds
    )
    return rounds * charm.times * book.core.counts.round


def enchant(who: Figure, enchantment: Enchantment) -> Figure:
    """Lay an enchantment. The same spell doesn't stack: the stronger stays, or of equals the later."""
    alike = [each for each in who.bearing.enchantments if each.name == enchantment.name]
    kept = max([enchantment, *alike], key=lambda each: (each.charm.absorbs, each.tier))
    return who.with_bearing(enchantments=(*who.rid_of(*alike).bearing.enchantments, kept))


def within_power(who: Figure, tier: int) -> list[Enchantment]:
    """Return the enchantments that an unbinding of this tier would end."""
    return [each for each in who.bearing.enchantments if UNDISPELLABLE_TIER < each.tier <= tier]


def lapsed(who: Figure, count: int) -> list[Enchantment]:
    return [each for each in who.bearing.enchantments if each.until is not None and each.until <= count]


def at_tier(spell: Spell, tier: Tier) -> Working:
    return spell.tiers[tier - 1]


def resistance(book: Book, effect: Working, victim: Figure, net: int) -> Percentile | None:
    """Return the roll with which a victim opposes a spell's effect, if it has one."""
    if victim.persona.device:
        return None
    if effect.countered and victim.persona.spells:
        return casting.casting_roll(book, victim, net)
    return brawn_roll(book, victim) if effect.resisted else None


def unresisted(
    book: Book, spell: Spell, target: int, wild: bool, victim: Figure, net: int = 0
) -> dict[Tier, float]:
    """Return the chance of each tier being rolled and taking hold."""
    kept, chances = casting.kept_faces(target, wild), dict.fromkeys(Tier, 0.0)
    for face, ways in kept.items():
        if tier := casting.tier_of(book, roll := d100.result_of(book, face, target)):
            opposed = resistance(book, at_tier(spell, tier), victim, net)
            through = (
                fmean(d100.beats(roll, d100.result_of(book, each, opposed.target)) for each in d100.FACES)
                if opposed
                else 1
            )
            chances[tier] += through * ways / kept.total()
    return chances
