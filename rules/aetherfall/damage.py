"""These rules take damage through wards and armour to the wound track (QR, Armor)."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.aetherfall import wounds_and_exhaustion
from rules.aetherfall.book import Book
from rules.aetherfall.d100 import Roll, roll_flat
from rules.aetherfall.dice_pools import Pool, PoolRoll
from rules.aetherfall.figure import Enchantment, Figure
from rules.aetherfall.terms import Soak, Tag
from rules.caches import bounded_cache
from rules.dice import Dice


class Damage(Struct, frozen=True):
    cause: str
    pool: Pool
    soak: Soak | None = None
    tags: tuple[Tag, ...] = ()
    missile: bool = False
    inward: bool = False
    """It comes from within, so no ward stops it."""


class DamageResult(Struct, frozen=True):
    cause: str
    thrown: PoolRoll
    absorbed: int
    soak: int
    net: int
    wear: Roll | None
    """A success wears the armour."""


class Protection(NamedTuple):
    ward: int | None
    """This is None for a ward that nothing gets through."""
    soak: int

    def absorbed(self, raw: int) -> int:
        return raw if self.ward is None else min(raw, self.ward)

    def net(self, raw: int) -> int:
        return max(0, raw - self.absorbed(raw) - self.soak)


def soak_against(book: Book, who: Figure, blow: Damage) -> int:
    if blow.soak is None:
        return 0
    tags, worn = book.core.tags, who.loadout.armour
    soak = sum(piece.soak(blow.soak) for piece in worn) + sum(charm.soak for _, charm in who.charms)
    if blow.soak is Soak.MARTIAL:
        soak -= tags.piercing * (Tag.PIERCING in blow.tags)
        soak -= tags.armour_breaker * (Tag.ARMOUR_BREAKER in blow.tags)
    elif Tag.SHOCKING in blow.tags:
        soak -= min(tags.shocking, sum(piece.ballistic for piece in worn if piece.metal))
    return max(0, soak)


def wards(who: Figure, blow: Damage) -> list[Enchantment]:
    return [
        each
        for each in who.stance.enchantments
        if each.charm.absorbs and not blow.inward and (blow.missile or not each.charm.missiles_only)
    ]


def dice_against(who: Figure, blow: Damage) -> Pool:
    pool = blow.pool
    for _, charm in () if blow.inward else who.charms:
        pool = pool.joined(Pool.of(charm.exposes))
    return pool


def protection(book: Book, who: Figure, blow: Damage) -> Protection:
    sheltered = not blow.inward and any(charm.shelters for _, charm in who.charms)
    ward = sum(each.charm.absorbs for each in wards(who, blow))
    return Protection(None if sheltered else ward, soak_against(book, who, blow))


def expected_damage(book: Book, who: Figure, blow: Damage) -> tuple[float, float]:
    """Return the mean net damage, and the chance that it drops them."""
    return _expected(
        dice_against(who, blow), protection(book, who, blow), wounds_and_exhaustion.damage_to_drop(who)
    )


@bounded_cache(4096)
def _expected(pool: Pool, against: Protection, to_drop: int) -> tuple[float, float]:
    nets = [(against.net(raw), share) for raw, share in pool.chances.items()]
    return sum(net * share for net, share in nets), sum(share for net, share in nets if net >= to_drop)


def apply_damage(
    book: Book, dice: Dice, who: Figure, blow: Damage, thrown: PoolRoll
) -> tuple[Figure, DamageResult]:
    """Apply rolled damage to a victim. `dice` are the victim's, for its armour."""
    against = protection(book, who, blow)
    absorbed, net = against.absorbed(thrown.total), against.net(thrown.total)
    who, wear = _wear(book, dice, who, blow) if net else (who, None)
    who = who if blow.inward else _drain_wards(who, blow, absorbed)
    return wounds_and_exhaustion.wound(who, net), DamageResult(
        blow.cause, thrown, absorbed, against.soak, net, wear
    )


def _wear(book: Book, dice: Dice, who: Figure, blow: Damage) -> tuple[Figure, Roll | None]:
    """Roll for wear on armour. A shield wears before what is under it."""
    kind, worn = blow.soak, who.loadout.armour
    piece = max((each for each in worn if kind and each.soak(kind)), key=lambda it: it.shield, default=None)
    if piece is None or kind is None:
        return who, None
    wear = roll_flat(
        dice, "Armour wear", book.core.tags.crushing if Tag.CRUSHING in blow.tags else book.core.wear
    )
    after = replace(piece, **{kind.value: piece.soak(kind) - wear.success})
    return who.with_loadout(armour=tuple(after if each is piece else each for each in worn)), wear


def _drain_wards(who: Figure, blow: Damage, absorbed: int) -> Figure:
    struck, kept = wards(who, blow), []
    for each in who.stance.enchantments:
        if each in struck:
            taken = min(absorbed, each.charm.absorbs)
            absorbed -= taken
            if taken < each.charm.absorbs and not each.charm.one_hit:
                kept.append(replace(each, charm=replace(each.charm, absorbs=each.charm.absorbs - taken)))
        elif not each.charm.exposes:
            kept.append(each)
    return who.with_stance(enchantments=tuple(kept))


def second_victim_damage(thrown: PoolRoll) -> PoolRoll:
    """Return what an Arcing or a Lancing weapon does to its second victim: half."""
    return PoolRoll((), thrown.total // 2)
