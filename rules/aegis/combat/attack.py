"""These rules declare an attack: whether it may be made, and what it would do (SRD §11, §21, §24)."""

from collections.abc import Iterable

from msgspec import Struct

from rules.aegis.actions.checks import Check, nausea, nonzero_modifiers
from rules.aegis.book import Book
from rules.aegis.combat.to_hit_modifiers import Situation, band, to_hit, unaimed
from rules.aegis.schema.tables import Penetration, Weapon
from rules.aegis.terms import Attribute, Band, Location, OutrightEffect, Quirk, Tag, TalentEffect, Tier
from rules.aegis.units import anatomy
from rules.aegis.units.combatant import Combatant
from rules.caches import bounded_cache
from rules.names import RuleError
from rules.terms import AttackKind, FireMode

UNPROVOKED = "Chimera-Touched: unprovoked"


class Damage(Struct, frozen=True):
    base: int
    die: int
    bullets: tuple[int, int] = (0, 0)
    """These are the number and the sides of the dice that count the bullets.

    With none, there is one bullet.
    """
    ignores_dr: int = 0
    staggering: bool = False
    cover_dr: int = 0
    past_armour: bool = False
    wears: bool = True
    """It costs the armour Integrity if it does harm."""
    outright: OutrightEffect | None = None
    penetration: Penetration | None = None

    def penetrates(self, die: int) -> int:
        """Return the DR that a damage die ignores for being high (SRD §17)."""
        return self.penetration.dr if self.penetration and die >= self.penetration.face else 0

    def staggers(self, die: int) -> bool:
        """Return whether a damage die Staggers, as a blunt weapon's highest face does."""
        return self.staggering and die == self.die


class Attack(Struct, frozen=True):
    weapon: Weapon
    mode: FireMode
    check: Check
    damage: Damage
    aim: Location | None
    choice: Location
    manner: AttackKind = AttackKind.STANDARD


def melee_reach(book: Book, adjacent: bool, metres: float, large: bool) -> bool:
    return adjacent or (large and metres <= book.core.rulings.large_reach)


def throwing_range(book: Book, who: Combatant) -> float:
    """Return the metres that someone can throw (SRD §27, STR and Maximum Range)."""
    strengths = book.core.throwing.strength
    return max(book.core.bands[band] for band, least in strengths.items() if who[Attribute.STR] >= least)


@bounded_cache(64)
@bounded_cache(256)
def is_unprovoking(who: Combatant) -> bool:
    """Return whether it is Chimera-Touched and has not yet provoked a Chimera (SRD §9)."""
    return bool(who.character.talents_for(TalentEffect.CHIMERA_TOUCHED)) and not who.stance.provoked


def spares(who: Combatant, target: Combatant) -> bool:
    """Return whether a Chimera leaves the target alone, for being Chimera-Touched (SRD §9)."""
    return (
        is_unprovoking(target) and who.character.tier in (Tier.MINOR, Tier.STANDARD) and not who.stance.roused
    )


def provoke(who: Combatant, victims: Iterable[Combatant]) -> Combatant:
    """Return the maker of an attack, who is no longer spared if a living Chimera is among its victims."""
    if is_unprovoking(who.mind) and any(each.character.form and each.conscious for each in victims):
        return who.with_mind(who.mind.with_stance(provoked=True)).credit(TalentEffect.CHIMERA_TOUCHED)
    return who


def rouse(victim: Combatant, attacker: Combatant) -> Combatant:
    """Return someone whom an attack has caught, who if it is a Chimera spares its attacker no longer.

    The attacker's own state is left alone, as a change there would give an unseen victim away.
    """
    return victim.with_stance(roused=True) if spares(victim, attacker.mind) else victim


def require_attackable(who: Combatant, target: Combatant) -> None:
    """Raise RuleError if the one can't attack the other, wherever they stand."""
    if target.stance.burrowed:
        raise RuleError("Underground")
    if target.ride and not target.ride.open:
        raise RuleError("Shut inside")
    if spares(who, target):
        raise RuleError(UNPROVOKED)


def in_siege_mode(frame: Combatant) -> bool:
    """Return whether a Frame is in Siege Mode, which needs a latest turn with no move in it."""
    return frame.has(Quirk.SIEGE_MODE) and bool(frame.turn.full_ap) and not frame.turn.moved


def outright(effect: OutrightEffect | None, target: Combatant) -> OutrightEffect | None:
    """Return a Frame weapon's effect on a target.

    It drops or kills anything of personal scale, with no damage dice (SRD §17, §24).
    """
    return effect if target.character.personal_scale else None


def dr_lost(book: Book, target: Combatant) -> int:
    """Return the DR that a Burrower loses while it rears. Siege Mode makes it negative."""
    if in_siege_mode(target):
        return -book.machinery.frames.quirks[Quirk.SIEGE_MODE]
    if target.turn.reared:
        return int(target.body[Location.TORSO].natural_dr * book.core.rulings.ventral_dr)
    return 0


@bounded_cache(256)
def declare(
    book: Book,
    who: Combatant,
    target: Combatant,
    weapon: Weapon,
    situation: Situation,
    mode: FireMode = FireMode.SINGLE,
    aim: Location | None = None,
    manner: AttackKind = AttackKind.STANDARD,
) -> Attack:
    """Work out an attack's check and damage. Raises RuleError if it can't be made on this target."""
    row, thrown = book.core.fire_modes[mode], manner is AttackKind.THROWN
    require_attackable(who, target)
    if weapon.blast:
        raise RuleError(f"The {weapon.name} is aimed at the ground")
    if Tag.IMPACT in weapon.tags:
        raise RuleError(f"{weapon.name} takes no roll to hit")
    if aim and (aim not in target.body.locations or len(target.body.parts) == 1):
        raise RuleError(f"It has no {aim.label.lower()} to aim at")
    if situation.smoke and (aim or manner is AttackKind.OVERWATCH):
        raise RuleError("No aiming through smoke")
    if thrown and situation.metres > throwing_range(book, who):
        raise RuleError(f"Throws reach {throwing_range(book, who):g} m")
    small_for_frame_gun = situation.small and weapon.mount is not None and not weapon.melee
    extras = nonzero_modifiers(
        (mode.label, row.tn),
        ("Aimed at the head", book.options.aimed_head * (aim is Location.HEAD)),
        unaimed(weapon, aim is not None),
        nausea(who, aim is not None),
        ("Small target", book.machinery.rulings.small_target_tn * small_for_frame_gun),
    )
    check = to_hit(book, who, target, None if thrown else weapon, situation, extras)
    muscle = weapon.melee and (not thrown or band(book, situation.metres) is Band.CLOSE)
    damage = Damage(
        anatomy.weakened(book, who, weapon.base + who[Attribute.STR] * muscle),
        weapon.die,
        row.bullets,
        weapon.ignores_dr + dr_lost(book, target),
        Tag.STAGGERING in weapon.tags,
        outright=outright(weapon.outright, target),
        penetration=weapon.penetration,
    )
    return Attack(weapon, mode, check, damage, aim, who.stance.choice, manner)
