"""These rules say what a spell does to each of those whom it reaches."""

from statistics import fmean

from rules.aetherfall import casting, d100
from rules.aetherfall.book import Book
from rules.aetherfall.d100 import PercentileCheck
from rules.aetherfall.damage import Damage
from rules.aetherfall.dice_pools import Pool
from rules.aetherfall.figure import UNDISPELLABLE_TIER, Enchantment, Figure
from rules.aetherfall.skills import brawn_roll
from rules.aetherfall.tables import Charm, Spell, SpellEffect
from rules.aetherfall.terms import Tier
from rules.dice import Dice


def roll_mishap(dice: Dice, spell: Spell) -> SpellEffect:
    return spell.mishaps[dice.roll(len(spell.mishaps), "Mishap") - 1 if len(spell.mishaps) > 1 else 0]


def mishap_label(spell: Spell) -> str:
    return f"{spell.name} mishap"


def blow_of(spell: Spell, effect: SpellEffect) -> Damage:
    """Return the damage that an effect deals. A mishap's damage meets neither armour nor ward."""
    if any(effect is each for each in spell.mishaps):
        return Damage(mishap_label(spell), Pool.of(effect.damage), inward=True)
    return Damage(spell.name, Pool.of(effect.damage), spell.soak)


def charm_duration(book: Book, dice: Dice, charm: Charm) -> int | None:
    """Return the counts that a charm lasts, or None if it lasts for the rest of the battle."""
    if charm.lasting:
        return None
    rounds = (
        Pool.of(charm.rounds).roll(dice, "Rounds").total if charm.rounds else book.core.casting.charm_rounds
    )
    return rounds * charm.times * book.core.counts.round


def enchant(who: Figure, enchantment: Enchantment) -> Figure:
    """Lay an enchantment. The same spell doesn't stack: the stronger stays, or of equals the later."""
    alike = [each for each in who.stance.enchantments if each.name == enchantment.name]
    kept = max([enchantment, *alike], key=lambda each: (each.charm.absorbs, each.tier))
    return who.with_stance(enchantments=(*who.without_enchantments(*alike).stance.enchantments, kept))


def dispellable(who: Figure, tier: int) -> list[Enchantment]:
    """Return the enchantments that an unbinding of this tier would end."""
    return [each for each in who.stance.enchantments if UNDISPELLABLE_TIER < each.tier <= tier]


def expired(who: Figure, count: int) -> list[Enchantment]:
    return [each for each in who.stance.enchantments if each.until is not None and each.until <= count]


def effect_at_tier(spell: Spell, tier: Tier) -> SpellEffect:
    return spell.tiers[tier - 1]


def resistance(book: Book, effect: SpellEffect, victim: Figure, net: int) -> PercentileCheck | None:
    """Return the roll with which a victim opposes a spell's effect, if it has one."""
    if victim.character.device:
        return None
    if effect.countered and victim.character.spells:
        return casting.casting_roll(book, victim, net)
    return brawn_roll(book, victim) if effect.resisted else None


def unresisted_chances(
    book: Book, spell: Spell, target: int, wild: bool, victim: Figure, net: int = 0
) -> dict[Tier, float]:
    """Return the chance of each tier being rolled and taking hold."""
    kept, chances = casting.kept_faces(target, wild), dict.fromkeys(Tier, 0.0)
    for face, ways in kept.items():
        if tier := casting.tier_of(book, roll := d100.result_of(book, face, target)):
            opposed = resistance(book, effect_at_tier(spell, tier), victim, net)
            through = (
                fmean(d100.beats(roll, d100.result_of(book, each, opposed.target)) for each in d100.FACES)
                if opposed
                else 1
            )
            chances[tier] += through * ways / kept.total()
    return chances
