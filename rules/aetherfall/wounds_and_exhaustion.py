"""These rules cover wounds, exhaustion, dying and rest (QR, Damage & Recovery)."""

from rules.aetherfall.book import Book
from rules.aetherfall.d100 import Roll
from rules.aetherfall.dice_pools import Pool
from rules.aetherfall.figure import Figure
from rules.aetherfall.terms import Life
from rules.dice import PERCENTILE, Dice
from rules.terms import Modifier

TIERS = 4


def full_hp(who: Figure) -> int:
    return who.character.hp * (1 if who.character.device else TIERS)


def full_ep(who: Figure) -> int:
    return who.character.ep * TIERS


def hp(who: Figure) -> int:
    return full_hp(who) - who.vitals.wounds


def ep(who: Figure) -> int:
    return full_ep(who) - who.vitals.exhaustion


def tier_of(lost: int, per_tier: int) -> int:
    """Return a track's tier, counted from 0. A tier is left by going below 0 in it, as the last one is."""
    return min(max(0, lost - 1) // per_tier, TIERS - 1)


def penalties(book: Book, who: Figure) -> tuple[Modifier, Modifier]:
    """Return the penalties of the wound track and the exhaustion track, which stack."""
    rules = book.core.tracks
    numbed = max((charm.numbs for _, charm in who.charms), default=0)
    wound = max(0, tier_of(who.vitals.wounds, who.character.hp) - numbed)
    weary = tier_of(who.vitals.exhaustion, who.character.ep)
    return (
        Modifier(rules.wounds[wound], rules.penalties[wound]),
        Modifier(rules.exhaustion[weary], rules.penalties[weary]),
    )


def damage_to_drop(who: Figure) -> int:
    """Return the damage that would drop someone. A person is still up at 0 HP, and a device is not."""
    return hp(who) + (not who.character.device)


def wound(who: Figure, damage: int) -> Figure:
    if not damage or who.vitals.life is Life.DEAD:
        return who
    hurt = who.with_vitals(wounds=who.vitals.wounds + damage)
    if damage < damage_to_drop(who):
        return hurt
    fallen = hurt.with_vitals(life=Life.DEAD if who.character.device else Life.DYING)
    return fallen.with_stance(prone=True, taking_cover=False, dragging=None, delay=0)


def heal(who: Figure, points: int) -> Figure:
    """Restore HP. Any healing stops the dying, and at 0 HP they come round."""
    healed = who.with_vitals(wounds=max(0, who.vitals.wounds - points))
    if who.up or who.vitals.life is Life.DEAD:
        return healed
    return healed.with_vitals(life=Life.UP, strikes=0) if hp(healed) >= 0 else stabilise(healed)


def spend_ep(who: Figure, points: int) -> tuple[Figure, int]:
    """Spend EP, and return the HP that are owed as well: half of whatever runs past the track's end."""
    paid = min(points, ep(who))
    return who.with_vitals(exhaustion=who.vitals.exhaustion + paid), (points - paid) // 2


def restore_ep(who: Figure, points: int) -> Figure:
    return who.with_vitals(exhaustion=max(0, who.vitals.exhaustion - points))


def stabilise(who: Figure) -> Figure:
    return who.with_vitals(life=Life.STABLE)


def death_save(book: Book, dice: Dice, who: Figure) -> tuple[Figure, Roll]:
    rules, face = book.core.tracks, dice.roll(PERCENTILE, "Death save")
    save = Roll(face, rules.save_under - 1, face < rules.save_under, face == 1)
    if save.success:
        return stabilise(who) if save.critical else who, save
    strikes = who.vitals.strikes + 1
    dead = save.fumble or strikes >= rules.strikes
    return who.with_vitals(strikes=strikes, life=Life.DEAD if dead else Life.DYING), save


def rest(book: Book, dice: Dice, who: Figure, hours: int, tended: bool) -> Figure:
    rules = book.core.tracks
    for _ in range(hours):
        if who.vitals.wounds:
            mending = Pool.of(rules.tended_hp if tended else rules.natural_hp)
            who = heal(who, mending.roll(dice, "HP from rest").total)
        if who.vitals.exhaustion:
            who = restore_ep(who, Pool.of(rules.natural_ep).roll(dice, "EP from rest").total)
    return who
