"""Declaring an attack: what it costs, and every part of its Target Number (SRD §11, §20-23)."""

from msgspec import Struct
from msgspec.structs import replace

from rules.aegis.book import Book
from rules.aegis.checks import Check, Modifier, check, labelled, sprinting, untrained
from rules.aegis.combatant import Carried, Combatant
from rules.aegis.handling import need_an_arm
from rules.aegis.tables import Weapon
from rules.aegis.terms import ARMS, Attribute, Band, Cover, Effect, FireMode, Instinct, Location, Pace, Tag
from rules.aegis.turns import hold_steady, spend
from rules.names import RuleError


class Situation(Struct, frozen=True):
    """What the battlefield has to say about an attack."""

    metres: float
    cover: Cover = Cover.NONE
    into_melee: bool = False
    mob: bool = False
    """Another Pack Hunter has attacked the target this round."""


class Damage(Struct, frozen=True):
    base: int
    die: int
    bullets: tuple[int, int] = (0, 0)
    """How many dice count the bullets, and their sides. With none, there is one bullet."""
    ignores_dr: int = 0
    staggering: bool = False

    def staggers(self, die: int) -> bool:
        """A blunt weapon Staggers on its highest face."""
        return self.staggering and die == self.die


class Attack(Struct, frozen=True):
    weapon: Weapon
    mode: FireMode
    check: Check
    damage: Damage
    aim: Location | None
    choice: Location


def band(book: Book, metres: float) -> Band:
    return next(band for band, edge in book.core.bands.items() if metres <= edge)


def cover_of(target: Combatant, terrain: Cover) -> Cover:
    """Take Cover makes partial cover full."""
    return Cover.FULL if terrain is Cover.PARTIAL and target.turn.taking_cover else terrain


def melee_reach(book: Book, adjacent: bool, metres: float, large: bool) -> bool:
    return adjacent or (large and metres <= book.core.rulings.large_reach)


def attack_ap(book: Book, who: Combatant, weapon: Weapon, mode: FireMode, aimed: bool) -> int:
    costs = book.core.ap
    ap = costs.aimed + who.character.effect(Effect.AIMED_AP) if aimed else book.core.fire_modes[mode].ap
    return max(ap, costs.heavy_attack) if Tag.HEAVY in weapon.tags else ap


def commit(book: Book, who: Combatant, index: int, mode: FireMode, aimed: bool) -> Combatant:
    """Pays an attack's AP and rounds, whatever its target. Raises RuleError."""
    if not 0 <= index < len(who.loadout.weapons):
        raise RuleError("No such weapon")
    carried = who.loadout.weapons[index]
    weapon = carried.weapon
    if index != who.loadout.ready and Tag.INNATE not in weapon.tags:
        raise RuleError(f"{weapon.name} is not in hand")
    check_mode(who, weapon, mode, aimed)
    need_an_arm(who)
    if Tag.HEAVY in weapon.tags and who.body.out(ARMS):
        raise RuleError("Needs both arms")
    if aimed or Tag.STEADY_ONLY in weapon.tags:
        who = hold_steady(who)
    if not weapon.melee:
        who = replace(who, loadout=who.loadout.with_weapon(index, _fired(book, carried, mode)))
    who = spend(who, attack_ap(book, who, weapon, mode, aimed))
    return who.with_turn(attacks=who.turn.attacks + 1).with_stance(hidden=False)


def check_mode(who: Combatant, weapon: Weapon, mode: FireMode, aimed: bool) -> None:
    """Raises RuleError if this weapon is never used this way."""
    if mode not in weapon.modes:
        raise RuleError(f"No {mode.label.lower()} mode")
    if not aimed:
        return
    if weapon.melee or Tag.NO_AIM in weapon.tags:
        raise RuleError("Can't be aimed")
    if mode is not FireMode.SINGLE:
        raise RuleError("An Aimed Shot is a single round")
    for talent in who.character.talents_for(Effect.NEVER_AIMS):
        raise RuleError(f"{talent.name}: never aims")


def _fired(book: Book, carried: Carried, mode: FireMode) -> Carried:
    rounds = book.core.fire_modes[mode].rounds
    if carried.rounds < rounds:
        raise RuleError(f"Needs {rounds} rounds" if carried.rounds else "Dry: reload")
    return replace(carried, rounds=carried.rounds - rounds)


def declare(
    book: Book,
    who: Combatant,
    target: Combatant,
    weapon: Weapon,
    situation: Situation,
    mode: FireMode = FireMode.SINGLE,
    aim: Location | None = None,
) -> Attack:
    """Raises RuleError if the target is out of the weapon's range."""
    row = book.core.fire_modes[mode]
    circumstances = (
        _melee(book, who, target, weapon) if weapon.melee else _ranged(book, target, weapon, situation)
    )
    one_arm = Tag.ONE_HAND not in weapon.tags and bool(who.body.out(ARMS))
    mob = situation.mob and Instinct.MOB_STRIKE in who.character.instincts
    to_hit = check(
        book,
        who,
        weapon.name,
        Attribute.STR if weapon.melee else Attribute.AGI,
        book.core.checks.attack,
        skill=weapon.skill,
        bonuses=labelled(("EquipMod", weapon.equip_mod), ("Mob Strike", book.core.mob_strike.bonus * mob)),
        modifiers=labelled(
            untrained(book, who, weapon.skill),
            *circumstances,
            (mode.label, row.tn),
            ("Aimed at the head", book.options.aimed_head * (aim is Location.HEAD)),
            ("One arm out", book.core.rulings.one_arm_tn * one_arm),
            *_movement(book, who, target),
        ),
    )
    base = weapon.base + (who.character[Attribute.STR] if weapon.melee else 0)
    damage = Damage(base, weapon.die, row.bullets, weapon.ignores_dr, Tag.STAGGERING in weapon.tags)
    return Attack(weapon, mode, to_hit, damage, aim, who.stance.choice)


def _movement(book: Book, who: Combatant, target: Combatant) -> tuple[Modifier, ...]:
    run, sprint, run_ap = book.core.paces[Pace.RUN], book.core.paces[Pace.SPRINT], who.turn.run_ap
    return labelled(
        (f"Ran ({run_ap} AP)", run.own_tn * run_ap),
        *((talent.name, talent.amount * run_ap) for talent in who.character.talents_for(Effect.RUN_TN)),
        sprinting(book, who),
        ("Target sprinted", sprint.target_tn * target.turn.sprinted),
        ("Target ran", run.target_tn * (bool(target.turn.run_ap) and not target.turn.sprinted)),
    )


def _melee(book: Book, who: Combatant, target: Combatant, weapon: Weapon) -> tuple[Modifier, ...]:
    guard = target.loadout.in_hand.weapon
    outreached = Tag.SHORT in weapon.tags and target.conscious and target.body.out(ARMS) < len(ARMS)
    return labelled(
        (f"{guard.name}'s reach", guard.reach_tn * outreached),
        ("Prone", book.core.rulings.prone_melee_tn * who.stance.prone),
    )


def _ranged(book: Book, target: Combatant, weapon: Weapon, situation: Situation) -> tuple[Modifier, ...]:
    rulings = book.core.rulings
    reach = band(book, situation.metres)
    column = list(Band).index(reach)
    if column >= len(weapon.bands) or situation.metres > (weapon.max_range or situation.metres):
        raise RuleError(f"Out of the {weapon.name}'s range")
    cover = cover_of(target, situation.cover)
    lying_low = target.stance.prone and situation.metres > rulings.prone_beyond
    return labelled(
        (f"{reach.label} range", weapon.bands[column]),
        max(
            (f"{cover.label} cover", book.core.cover[cover]),
            ("Target prone", rulings.prone_tn * lying_low),
            key=lambda modifier: modifier[1],
        ),
        ("Into melee", rulings.into_melee_tn * situation.into_melee),
    )
