"""What a spell does to each of those whom it reaches."""

from rules.aetherfall import casting, rolls
from rules.aetherfall.book import Book
from rules.aetherfall.damage import Blow
from rules.aetherfall.figure import RESIDUE, Enchantment, Figure
from rules.aetherfall.pools import Pool
from rules.aetherfall.skills import brawn_roll
from rules.aetherfall.tables import Charm, Spell, Working
from rules.aetherfall.terms import Tier
from rules.dice import Dice


def mishap(dice: Dice, spell: Spell) -> Working:
    return spell.mishaps[dice.roll(len(spell.mishaps), "Mishap") - 1 if len(spell.mishaps) > 1 else 0]


def blow_of(spell: Spell, working: Working) -> Blow:
    """A mishap's damage meets neither armour nor ward."""
    if any(working is each for each in spell.mishaps):
        return Blow(f"{spell.name} mishap", Pool.of(working.damage), inward=True)
    return Blow(spell.name, Pool.of(working.damage), spell.soak)


def span(book: Book, dice: Dice, charm: Charm) -> int | None:
    """In counts. None for the rest of the battle."""
    if charm.lasting:
        return None
    rounds = (
        Pool.of(charm.rounds).roll(dice, "Rounds").total if charm.rounds else book.core.casting.charm_rounds
    )
    return rounds * charm.times * book.core.counts.round


def enchant(who: Figure, enchantment: Enchantment) -> Figure:
    """The same spell twice doesn't stack: the stronger stays, or of equals the later."""
    alike = [each for each in who.bearing.enchantments if each.name == enchantment.name]
    kept = max([enchantment, *alike], key=lambda each: (each.charm.absorbs, each.tier))
    return who.with_bearing(enchantments=(*who.rid_of(*alike).bearing.enchantments, kept))


def within_power(who: Figure, tier: int) -> list[Enchantment]:
    """What an unbinding of this tier would end."""
    return [each for each in who.bearing.enchantments if RESIDUE < each.tier <= tier]


def lapsed(who: Figure, count: int) -> list[Enchantment]:
    return [each for each in who.bearing.enchantments if each.until is not None and each.until <= count]


def at_tier(spell: Spell, tier: Tier) -> Working:
    return spell.tiers[tier - 1]


def unresisted(book: Book, spell: Spell, target: int, wild: bool, victim: Figure) -> dict[Tier, float]:
    """The chance of each tier being rolled and taking hold."""
    kept, chances = casting.kept_faces(target, wild), dict.fromkeys(Tier, 0.0)
    struggles = [rolls.judge(book, face, brawn_roll(book, victim).target) for face in rolls.FACES]
    for face, ways in kept.items():
        if tier := casting.tier_of(book, roll := rolls.judge(book, face, target)):
            opposed = at_tier(spell, tier).resisted and not victim.persona.device
            through = sum(rolls.beats(roll, each) for each in struggles) / len(struggles) if opposed else 1
            chances[tier] += through * ways / kept.total()
    return chances
