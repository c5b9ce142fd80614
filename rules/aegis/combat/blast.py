"""These rules say what a blast does to those in its Core and Outer zones (SRD §27)."""

from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from rules.aegis.actions.checks import Check, check, defence_check
from rules.aegis.actions.weapon_handling import is_powered
from rules.aegis.book import Book
from rules.aegis.combat.attack import Damage, dr_lost, outright
from rules.aegis.combat.attack_roll_and_hit_location import Hit, direct_hit, hit, roll_location
from rules.aegis.combat.odds import TargetSummary, summarise_target, unaimed_odds
from rules.aegis.schema.tables import Blast
from rules.aegis.terms import Attribute, BlastZone, BodyType, Location, Payload, Protection
from rules.aegis.units.combatant import Combatant
from rules.caches import bounded_cache
from rules.dice import Dice

HARMFUL = (Payload.EXPLOSIVE, Payload.CONCUSSION, Payload.INCENDIARY)


class BlastExposure(NamedTuple):
    zone: BlastZone
    hard_cover: bool = False
    holding: bool = False
    """It is a Warden, with the benefit of Hold Position against whoever made the blast."""

    @property
    def spared(self) -> bool:
        """Return whether it has hard cover in the Outer zone, which passes the dive without a roll."""
        return self.zone is BlastZone.OUTER and self.hard_cover


def zone(blast: Blast, metres: float) -> BlastZone | None:
    return BlastZone.CORE if metres <= blast.core else BlastZone.OUTER if metres <= blast.outer else None


def roll_damage(dice: Dice, blast: Blast) -> int:
    """Roll the one die that serves for everything in the blast."""
    return dice.roll(blast.die, "Blast damage") if blast.payload in HARMFUL else 0


def raw_damage(blast: Blast, die: int, where: BlastZone) -> int:
    return blast.base + die if where is BlastZone.CORE else (blast.base + die) // 2


def dive_check(book: Book, who: Combatant, caught: BlastExposure, held: bool) -> Check | None:
    """Return the check to dive clear, or None for someone with no chance to."""
    if caught.zone is BlastZone.CORE or held or not who.conscious or who.stance.dormant:
        return None
    if who.ride or who.body.build is not BodyType.FLESH:
        return None
    return defence_check(book, who, "Dive clear", Attribute.AGI, book.core.checks.dive, caught.holding)


def blast_hit(
    book: Book, dice: Dice, blast: Blast, die: int, caught: BlastExposure, who: Combatant, choice: Location
) -> Hit:
    damage = _with_roll(_unrolled_damage(book, blast, caught, who), blast, die, caught.zone)
    return hit(book, dice, damage, who.body, roll_location(book, dice, choice))


def _unrolled_damage(book: Book, blast: Blast, caught: BlastExposure, who: Combatant) -> Damage:
    """Return how a blast's damage applies to someone, with the amount left at 0."""
    return Damage(
        0,
        0,
        ignores_dr=dr_lost(book, who),
        cover_dr=book.core.throwing.hard_cover_dr * caught.hard_cover,
        outright=outright(blast.outright, who) if caught.zone is BlastZone.CORE else None,
    )


def _with_roll(damage: Damage, blast: Blast, die: int, where: BlastZone) -> Damage:
    return replace(damage, base=raw_damage(blast, die, where))


def staggers(blast: Blast, caught: BlastExposure) -> bool:
    return blast.payload is Payload.CONCUSSION and caught.zone is BlastZone.CORE


def breaks_obstacle(book: Book, blast: Blast, die: int, where: BlastZone, obstacle: str) -> bool:
    strength = book.core.strengths.get(obstacle)
    force = raw_damage(blast, die, where) + blast.structural * (where is BlastZone.CORE)
    return blast.payload in HARMFUL and strength is not None and force >= strength


def emp_check(book: Book, who: Combatant, where: BlastZone) -> Check | None:
    """Return the check against an EMP, or None for someone with nothing to knock out."""
    if not who.conscious or after_emp(who) == who:
        return None
    return check(book, who, "EMP", Attribute.FOR, book.core.checks.emp[where])


def after_emp(who: Combatant) -> Combatant:
    """Return someone after a failed EMP check."""
    who = who.with_loadout(offline=is_powered(who))
    return who.with_lace(scrambled=True) if who.mind.loadout.laced and not who.character.vehicle else who


def burn(book: Book, who: Combatant) -> Hit | None:
    """Return the hit from a round spent in a fire, or None for someone who is safe from it."""
    shut_in = who.ride is not None and not who.ride.open
    if who.body.build is not BodyType.FLESH or shut_in or Protection.THERMAL in who.loadout.protections:
        return None
    return direct_hit(book, who.body, Location.TORSO, book.core.throwing.fire_damage, wears=True)


class ExpectedHarm(NamedTuple):
    damage: float
    """This is the mean net damage."""
    drop: float


def expected_harm(
    book: Book, blast: Blast, caught: BlastExposure, who: Combatant, held: bool, choice: Location
) -> ExpectedHarm:
    """Return the harm to expect from being caught like this, allowing for the dive."""
    if blast.payload not in HARMFUL or caught.spared:
        return ExpectedHarm(0, 0)
    dive = dive_check(book, who, caught, held)
    struck = 1 - dive.chance if dive else 1
    damage, drop = _expected_harm(
        book,
        blast,
        caught.zone,
        _unrolled_damage(book, blast, caught, who),
        summarise_target(book, who),
        choice,
    )
    return ExpectedHarm(struck * damage, struck * drop if who.conscious else 0.0)


@bounded_cache(1024)
def _expected_harm(
    book: Book, blast: Blast, where: BlastZone, plain: Damage, victim: TargetSummary, choice: Location
) -> ExpectedHarm:
    faces = [_with_roll(plain, blast, die, where) for die in range(1, blast.die + 1)]
    drops, nets = zip(*(unaimed_odds(book, damage, victim, choice) for damage in faces), strict=True)
    return ExpectedHarm(fmean(nets), fmean(drops))
