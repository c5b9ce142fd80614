"""These rules resolve one attack, from Reliability to the wound track (QR, Combat Flowchart)."""

from typing import NamedTuple

from msgspec import Struct

from rules.aetherfall import balance, d100, damage
from rules.aetherfall.book import Book
from rules.aetherfall.d100 import FACES, PercentileCheck, Roll
from rules.aetherfall.damage import Damage, DamageResult
from rules.aetherfall.dice_pools import Pool
from rules.aetherfall.figure import Figure
from rules.aetherfall.malfunction import Malfunction, malfunction, reliability, roll_reliability
from rules.aetherfall.skills import skill_roll
from rules.aetherfall.tables import Weapon
from rules.aetherfall.terms import Band, Cover, Fault, Guard, Skill, Tag
from rules.caches import bounded_cache
from rules.dice import Dice
from rules.names import RuleError
from rules.terms import Modifier

LASTING_FAULTS = (Fault.JAM, Fault.FAILURE, Fault.CATASTROPHE)
PRONE_TARGET = "Prone target"


class Situation(NamedTuple):
    metres: float
    cover: Cover = Cover.NONE
    into_melee: bool = False
    net: int = 0


class Attack(Struct, frozen=True):
    weapon: Weapon
    counts: int
    rounds: int
    melee: bool
    reliability: PercentileCheck | None
    to_hit: PercentileCheck
    defence: PercentileCheck | None
    blow: Damage
    shift: int
    """The balance shifts by this much if the weapon works."""
    stuns: int

    def blow_of(self, critical: bool) -> Damage:
        blow = self.blow
        return (
            Damage(blow.cause, blow.pool.doubled(), blow.soak, blow.tags, blow.missile) if critical else blow
        )


class AttackResult(Struct, frozen=True):
    target: Figure
    reliability: Roll | None
    malfunction: Malfunction | None = None
    to_hit: Roll | None = None
    defence: Roll | None = None
    harm: DamageResult | None = None

    @property
    def fired(self) -> bool:
        return self.malfunction is None or self.malfunction.fault is Fault.STRAY_SHOT


class Odds(NamedTuple):
    malfunction: float
    hit: float
    """This is the chance that the weapon works, hits, and beats any defence."""
    critical: float
    drop: float
    damage: float


def band(book: Book, metres: float) -> Band:
    ground = book.core.ground
    edges = ((Band.CLOSE, ground.close), (Band.NEAR, ground.near), (Band.FAR, ground.far))
    return next((band for band, edge in edges if metres <= edge), Band.DISTANT)


def cover_label(cover: Cover) -> str:
    return f"{cover.label} cover"


def reach_of(weapon: Weapon, thrown: bool) -> Band:
    if thrown or Tag.REACH in weapon.tags:
        return Band.NEAR
    return Band.DISTANT if Tag.ACCURATE in weapon.tags and not weapon.melee else weapon.reach


def speed(book: Book, weapon: Weapon, aimed: bool = False, thrown: bool = False) -> int:
    return weapon.speed + book.core.counts.aim * aimed + book.core.tags.throwing * thrown


def rounds_used(book: Book, weapon: Weapon) -> int:
    if not weapon.shots:
        return 0
    return book.core.tags.burst if Tag.BURST in weapon.tags else 1


def require_ready(book: Book, who: Figure, index: int, aimed: bool = False, thrown: bool = False) -> Weapon:
    """Return the weapon to attack with. Raises RuleError if it can't be used this way now."""
    loadout = who.loadout
    if index not in (loadout.ready, loadout.bare):
        raise RuleError("Draw it first" if 0 <= index < len(loadout.arms) else "No such weapon")
    arm = loadout.arms[index]
    if arm.fault:
        raise RuleError("Jammed" if arm.fault is Fault.JAM else "Out for the fight")
    if arm.shots < rounds_used(book, arm.weapon):
        raise RuleError("No charge left" if arm.weapon.reload is None else "Reload first")
    if thrown and Tag.THROWABLE not in arm.weapon.tags:
        raise RuleError("Not made for throwing")
    if aimed and arm.weapon.melee and not thrown:
        raise RuleError("Only a shot can be aimed")
    return arm.weapon


def declare(
    book: Book,
    who: Figure,
    target: Figure,
    weapon: Weapon,
    situation: Situation,
    aimed: bool = False,
    thrown: bool = False,
) -> Attack:
    """Work out an attack's rolls and damage. Raises RuleError if the target is out of range."""
    there, melee = band(book, situation.metres), weapon.melee and not thrown
    if there.beyond(reach_of(weapon, thrown)):
        raise RuleError("Not within reach" if melee else "Out of range")
    rules, prone = book.core.to_hit, target.stance.prone
    accurate = Tag.ACCURATE in weapon.tags
    modifiers = [Modifier(PRONE_TARGET, prone * (rules.prone_melee if melee else rules.prone_ranged))]
    if not melee:
        modifiers += [
            Modifier("Aimed", aimed * (rules.aimed + book.core.tags.accurate * accurate)),
            Modifier(there.label, rules.bands[there] * (not (accurate and there is Band.FAR))),
            Modifier(cover_label(situation.cover), rules.cover[situation.cover]),
            Modifier("Into melee", rules.into_melee * situation.into_melee),
        ]
    return Attack(
        weapon,
        speed(book, weapon, aimed, thrown),
        rounds_used(book, weapon),
        melee,
        reliability(book, who, weapon, situation.net),
        skill_roll(book, who, Skill.RANGED if thrown else weapon.skill, "To hit", *modifiers),
        defence(book, target, melee),
        Damage(
            weapon.name, damage_dice(book, who, weapon, there, thrown), weapon.soak, weapon.tags, not melee
        ),
        balance.weapon_shift(book, weapon),
        book.core.tags.stun * (Tag.STUN in weapon.tags or Tag.ENTANGLING in weapon.tags),
    )


def damage_dice(book: Book, who: Figure, weapon: Weapon, there: Band, thrown: bool = False) -> Pool:
    two_hands = Tag.VERSATILE in weapon.tags and not (who.loadout.shielded or thrown)
    pool = Pool.of(weapon.damage).resized(two_hands - thrown - (Tag.SAWN_OFF in weapon.tags))
    if Tag.SCATTER in weapon.tags:
        spread = Pool.of(book.core.tags.scatter)
        if there is Band.CLOSE:
            pool = pool.joined(spread)
        elif there.beyond(Band.NEAR):
            pool = Pool(pool.sides[len(spread.sides) :], pool.plus)
    for _, charm in who.charms:
        pool = pool.joined(Pool.of(charm.amplifies))
    return pool.joined(Pool((), who.stat(book.core.rolls.stats[Skill.MELEE]) * weapon.brawn))


def best_defence(book: Book, who: Figure, melee: bool) -> PercentileCheck:
    """Return the best active defence. A blow can be parried, blocked or dodged, and a shot only dodged."""
    charms = [Modifier(name, charm.defence) for name, charm in who.charms]
    ways = [skill_roll(book, who, Skill.ATHLETICS, "Active defence", *charms)]
    if melee:
        ways.append(skill_roll(book, who, Skill.BRAWL, "Active defence", *charms))
    if melee and (held := who.loadout.in_hand.weapon).skill is Skill.MELEE:
        parrying = Modifier("Parrying", book.core.tags.parrying * (Tag.PARRYING in held.tags))
        ways.append(skill_roll(book, who, Skill.MELEE, "Active defence", parrying, *charms))
    return max(ways, key=lambda way: way.target)


def defence(book: Book, who: Figure, melee: bool, count: int | None = None) -> PercentileCheck | None:
    """Return the defence that someone makes, if any. With no `count`, the attack is still to land."""
    willing = who.stance.guard is Guard.EVERYTHING or (who.stance.guard is Guard.MELEE and melee)
    able = who.up and not who.held and (count is None or who.stance.defended != count)
    return best_defence(book, who, melee) if willing and able else None


def resolve(book: Book, dice: Dice, their_dice: Dice, attack: Attack, target: Figure) -> AttackResult:
    works, tested = roll_reliability(dice, attack.reliability)
    if not works:
        return AttackResult(target, tested, malfunction(book, dice, attack.weapon))
    to_hit = d100.roll(book, dice, attack.to_hit)
    if not to_hit.success:
        return AttackResult(target, tested, None, to_hit)
    parry = d100.roll(book, their_dice, attack.defence) if attack.defence else None
    if parry and not d100.beats(to_hit, parry):
        return AttackResult(target, tested, None, to_hit, parry)
    blow = attack.blow_of(to_hit.critical)
    thrown = damage.dice_against(target, blow).roll(dice, "Damage")
    target, harm = damage.apply_damage(book, their_dice, target, blow, thrown)
    return AttackResult(target, tested, None, to_hit, parry, harm)


def after_attacking(who: Figure, index: int, attack: Attack, result: AttackResult) -> Figure:
    """Return the attacker, less its ammunition and whatever magic the attack used up."""
    if result.malfunction and result.malfunction.fault in LASTING_FAULTS:
        return who.with_arm(index, fault=result.malfunction.fault)
    if not result.fired:
        return who
    spent = (each for each in who.stance.enchantments if each.charm.amplifies or each.charm.planted)
    return who.with_arm(
        index, shots=max(0, who.loadout.arms[index].shots - attack.rounds)
    ).without_enchantments(*spent)


def odds(book: Book, attack: Attack, target: Figure) -> Odds:
    works = d100.flat_chance(attack.reliability.target) if attack.reliability else 1
    plain, critical = hit_chances(
        book, attack.to_hit.target, attack.defence.target if attack.defence else None
    )
    dealt = drop = 0.0
    for chance, doubled in ((plain, False), (critical, True)):
        mean, dropping = damage.expected_damage(book, target, attack.blow_of(doubled))
        dealt, drop = dealt + works * chance * mean, drop + works * chance * dropping
    return Odds(1 - works, works * (plain + critical), works * critical, drop, dealt)


@bounded_cache(4096)
def hit_chances(book: Book, target: int, defence: int | None) -> tuple[float, float]:
    """Return the chances of a plain hit and of a critical one, from a weapon that has worked."""
    parries = [d100.result_of(book, face, defence) for face in FACES] if defence is not None else []
    chances = [0.0, 0.0]
    for to_hit in (d100.result_of(book, face, target) for face in FACES):
        if to_hit.success:
            through = sum(d100.beats(to_hit, parry) for parry in parries) / len(parries) if parries else 1
            chances[to_hit.critical] += through / len(FACES)
    return chances[False], chances[True]
