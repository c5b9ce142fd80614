"""These rules cover casting a spell, and paying for it (QR, Spellcasting)."""

from collections import Counter
from itertools import product
from typing import NamedTuple

from msgspec import Struct

from rules.aetherfall import balance, d100
from rules.aetherfall.book import Book
from rules.aetherfall.d100 import FACES, PercentileCheck, Roll
from rules.aetherfall.dice_pools import Pool, PoolRoll
from rules.aetherfall.figure import UNDISPELLABLE_TIER, Enchantment, Figure
from rules.aetherfall.skills import skill_roll
from rules.aetherfall.tables import Spell
from rules.aetherfall.terms import Skill, Stat, Tier
from rules.aetherfall.wounds_and_exhaustion import penalties
from rules.caches import bounded_cache
from rules.dice import PERCENTILE, Dice
from rules.names import RuleError
from rules.terms import Modifier


class Release(NamedTuple):
    """This is a tier at which a spell can be released, and its price."""

    tier: Tier
    ep: int
    backlash: int
    pushed: bool = False


class Backlash(Struct, frozen=True):
    check: Roll
    """A success is a backlash."""
    burn: PoolRoll | None = None
    wildness: Roll | None = None
    effect: int | None = None
    """This is the die that picks the wild effect."""


class Odds(NamedTuple):
    misfire: float
    tiers: dict[Tier, float]
    backlash: float
    """This chance assumes that the spell is left at the tier that it rolls."""


def casting_time(who: Figure, spell: Spell) -> int:
    return spell.counts + who.loadout.hinder


def require_castable(who: Figure, spell: Spell) -> None:
    if spell.name not in who.character.spells:
        raise RuleError("Not a spell that they know")
    if any(charm.silences for _, charm in who.charms):
        raise RuleError("Cut off from the Aether")


def casting_roll(book: Book, who: Figure, net: int) -> PercentileCheck:
    wild = who.character.wild
    return skill_roll(
        book,
        who,
        Skill.WILD if wild else Skill.SCHOLARLY,
        "Casting",
        Modifier("Wild", book.core.casting.wild_bonus * wild),
        balance.on_casting(book, net),
        *(Modifier(name, charm.casting) for name, charm in who.charms),
    )


def kept_die(first: int, second: int, target: int) -> int:
    """Return the die that a wild caster keeps: the further from the target, or in a tie the success."""
    low, high = min(first, second), max(first, second)
    return low if abs(target - low) >= abs(target - high) else high


def cast(book: Book, dice: Dice, check: PercentileCheck, wild: bool) -> tuple[tuple[int, ...], Roll]:
    faces = tuple(dice.roll(PERCENTILE, check.purpose) for _ in range(1 + wild))
    return faces, d100.result_of(book, kept_die(faces[0], faces[-1], check.target), check.target)


def tier_at(book: Book, margin: int) -> Tier:
    return Tier(max(1, sum(margin >= least for least in book.core.casting.margins)))


def tier_of(book: Book, roll: Roll) -> Tier | None:
    """Return the tier that a casting roll reaches, or None for a misfire."""
    return tier_at(book, roll.margin) if roll.success else None


def highest_tier(book: Book, target: int) -> Tier:
    return max(Tier.STANDARD, tier_at(book, target))


def release(book: Book, spell: Spell, wild: bool, tier: Tier) -> Release:
    """Return the price of a spell at a tier."""
    rules = book.core.casting
    chances = rules.wild_backlash if wild else rules.scholarly_backlash
    return Release(tier, rules.costs[spell.cost][tier - 1], chances[tier - 1])


def release_options(book: Book, spell: Spell, wild: bool, target: int, rolled: Tier) -> list[Release]:
    """Return each lower tier that is allowed, the one rolled, and a push if the ceiling leaves room."""
    rules = book.core.casting
    lowest = rolled - sum(target >= least for least in rules.wild_lowering) if wild else Tier.WEAK
    ways = [release(book, spell, wild, tier) for tier in Tier if lowest <= tier <= rolled]
    if rolled < highest_tier(book, target):
        above = release(book, spell, wild, Tier(rolled + 1))
        ways.append(
            Release(above.tier, _half(ways[-1].ep) + above.ep, above.backlash * rules.push_backlash, True)
        )
    return ways


def misfire(book: Book, spell: Spell, wild: bool) -> Release:
    """Return the price of a failed casting roll, which is that of the Weak tier."""
    return release(book, spell, wild, Tier.WEAK)


def fizzle(book: Book, spell: Spell) -> Release:
    """Return the price of a spell that is cancelled, or whose caster's concentration breaks."""
    rules = book.core.casting
    return Release(Tier.WEAK, _half(rules.costs[spell.cost][0]), rules.fizzle_backlash)


def _half(points: int) -> int:
    return -(-points // 2)


def concentration(book: Book, who: Figure, *modifiers: Modifier) -> PercentileCheck:
    rules = book.core.casting
    base = Modifier("Concentration", (who.stat(Stat.PW) + rules.concentration) * rules.concentration_times)
    return PercentileCheck.of("Concentration", base, *modifiers, *penalties(book, who))


def backlash(book: Book, dice: Dice, percent: int, wild_effects: bool = True) -> Backlash:
    rules, check = book.core.casting, d100.roll_flat(dice, "Backlash", percent)
    if not check.success:
        return Backlash(check)
    burn = Pool.of(rules.burn).roll(dice, "Backlash damage")
    wildness = d100.roll_flat(dice, "Wild effect", rules.wild_effect) if wild_effects else None
    if wildness is None or not wildness.success:
        return Backlash(check, burn, wildness)
    return Backlash(check, burn, wildness, dice.roll(len(book.core.wild_effects), "Which wild effect"))


def with_wild_effect(book: Book, who: Figure, die: int) -> Figure:
    """Add a wild effect. The same effect again is worse, and the third time is for good."""
    effect = book.core.wild_effects[die - 1]
    rolled = (*who.stance.wild_effects, effect.name)
    charm = (None, effect.second, effect.third)[min(rolled.count(effect.name), 3) - 1]
    kept = [each for each in who.stance.enchantments if each.name != effect.name]
    kept += [Enchantment(effect.name, UNDISPELLABLE_TIER, charm, None)] if charm else []
    return who.with_stance(wild_effects=rolled, enchantments=tuple(kept))


def odds(book: Book, spell: Spell, target: int, wild: bool) -> Odds:
    chances = _tier_chances(book, target, wild)
    risk = sum(
        chance
        * d100.flat_chance(
            (release(book, spell, wild, tier) if tier else misfire(book, spell, wild)).backlash
        )
        for tier, chance in chances.items()
    )
    return Odds(chances.get(None, 0), {tier: chances.get(tier, 0) for tier in Tier}, risk)


@bounded_cache(1024)
def _tier_chances(book: Book, target: int, wild: bool) -> dict[Tier | None, float]:
    ways: Counter[Tier | None] = Counter()
    for face, count in kept_faces(target, wild).items():
        ways[tier_of(book, d100.result_of(book, face, target))] += count
    return {tier: count / ways.total() for tier, count in ways.items()}


@bounded_cache(256)
def kept_faces(target: int, wild: bool) -> Counter[int]:
    """Return the number of ways in which each face comes to count. The result is shared: don't change it."""
    return Counter(kept_die(*pair, target) for pair in product(FACES, FACES)) if wild else Counter(FACES)
