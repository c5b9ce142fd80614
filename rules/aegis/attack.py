"""Declaring an attack: what it costs, and every part of its Target Number (SRD §11, §20-23)."""

import math
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rules.aegis import gear, link
from rules.aegis.book import Book
from rules.aegis.checks import Check, check, labelled, nausea, poor_light, sprinting, untrained
from rules.aegis.combatant import Combatant, Fault, Turn
from rules.aegis.handling import hardpoint, need_an_arm, trouble
from rules.aegis.tables import Weapon
from rules.aegis.terms import (
    ARMS,
    Attribute,
    Band,
    Condition,
    Cover,
    Effect,
    FireMode,
    Instinct,
    Location,
    Manner,
    Mount,
    Outright,
    Quirk,
    RigSystem,
    Seat,
    Stability,
    Tag,
    Tier,
)
from rules.aegis.turns import hold_steady, need_talent, spend
from rules.names import RuleError
from rules.terms import Light, Modifier, Pace


class Situation(Struct, frozen=True):
    """What the battlefield has to say about an attack."""

    metres: float
    cover: Cover = Cover.NONE
    into_melee: bool = False
    mob: bool = False
    """Another Pack Hunter has attacked the target this round."""
    light: Light = Light.DAY
    smoke: bool = False
    blind: bool = False
    """It is lobbed at a place that can't be seen."""
    defending: bool = False
    """The attacker is a Warden, and both are in its territory."""
    trespassing: bool = False
    """The target is a Warden, and both are in its territory."""
    small: bool = False
    """The target stands on one cell."""


class Damage(Struct, frozen=True):
    base: int
    die: int
    bullets: tuple[int, int] = (0, 0)
    """How many dice count the bullets, and their sides. With none, there is one bullet."""
    ignores_dr: int = 0
    staggering: bool = False
    cover_dr: int = 0
    past_armour: bool = False
    wears: bool = True
    """Costs the armour Integrity if it does harm."""
    outright: Outright | None = None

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
    manner: Manner = Manner.STANDARD


def band(book: Book, metres: float) -> Band:
    return next(band for band, edge in book.core.bands.items() if metres <= edge)


def cover_of(target: Combatant, terrain: Cover) -> Cover:
    """Take Cover makes partial cover full, and an Evasive Driver's moving vehicle is partial cover."""
    if target.ride and terrain is Cover.NONE:
        vehicle = target.ride.carrier
        evading = vehicle.turn.run_ap and vehicle.mind.character.effect(Effect.EVASIVE)
        return Cover.PARTIAL if evading and target.ride.seat is not Seat.DRIVER else terrain
    return Cover.FULL if terrain is Cover.PARTIAL and target.turn.taking_cover else terrain


def melee_reach(book: Book, adjacent: bool, metres: float, large: bool) -> bool:
    return adjacent or (large and metres <= book.core.rulings.large_reach)


def throwing_range(book: Book, who: Combatant) -> float:
    """SRD §27, STR and Maximum Range."""
    strengths = book.core.throwing.strength
    return max(book.core.bands[band] for band, least in strengths.items() if who[Attribute.STR] >= least)


def attack_ap(
    book: Book, who: Combatant, weapon: Weapon, mode: FireMode, aimed: bool, manner: Manner = Manner.STANDARD
) -> int:
    costs = book.core.ap
    if manner in (Manner.SNAP_SHOT, Manner.OVERWATCH):
        return costs.snap_shot * (manner is Manner.SNAP_SHOT)
    ap = costs.aimed + who.character.effect(Effect.AIMED_AP) if aimed else book.core.fire_modes[mode].ap
    ap += who.character.effect(Effect.DOUBLE_TAP) * (manner is Manner.DOUBLE_TAP)
    return max(ap, costs.heavy_attack) if Tag.HEAVY in weapon.tags else ap


def can_double_tap(book: Book, who: Combatant, weapon: Weapon, mode: FireMode, aimed: bool) -> bool:
    """Whether this shot would be the second of a Double Tap, at one of `who.turn.follow_up`."""
    standard = not aimed and attack_ap(book, who, weapon, mode, aimed) == book.core.ap.attack
    return bool(who.turn.follow_up) and standard and not weapon.melee


def commit(
    book: Book, who: Combatant, index: int, mode: FireMode, aimed: bool, manner: Manner = Manner.STANDARD
) -> Combatant:
    """Pays an attack's AP and rounds, whatever its target. Raises RuleError."""
    if not 0 <= index < len(who.loadout.weapons):
        raise RuleError("No such weapon")
    carried = who.loadout.weapons[index]
    weapon, thrown = carried.weapon, manner is Manner.THROWN
    if index != who.loadout.ready and Tag.INNATE not in weapon.tags and (carried.packed or not thrown):
        raise RuleError(f"{weapon.name} is not in hand")
    check_mode(who, weapon, mode, aimed, thrown)
    who = _in_manner(book, who, weapon, manner, plain=mode is FireMode.SINGLE and not aimed)
    if aimed and who.stance.pinned:
        raise RuleError("Pinned: no aiming")
    if aimed:
        who = hold_steady(who).credit(Effect.AIMED_AP)
    who = wield(who, index, 0 if weapon.melee else book.core.fire_modes[mode].rounds)
    who = strike_out(spend(who, attack_ap(book, who, weapon, mode, aimed, manner)))
    return gear.without(who, carried) if thrown else who


def wield(who: Combatant, index: int, rounds: int) -> Combatant:
    """Uses a weapon once, and so many of its rounds. Raises RuleError."""
    carried = who.loadout.weapons[index]
    need_an_arm(who)
    if not carried.mounted:
        need_open_air(who)
    if hardpoint(who, carried.weapon) >= Condition.OFFLINE:
        raise RuleError("Its arm is Offline")
    if Tag.HEAVY in carried.weapon.tags and who.body.out(ARMS):
        raise RuleError("Needs both arms")
    if Tag.STEADY_ONLY in carried.weapon.tags:
        who = hold_steady(who)
    if fault := trouble(who.loadout, carried):
        raise RuleError(fault)
    if carried.rounds < rounds:
        raise RuleError(f"Needs {rounds} rounds" if carried.rounds else "Dry: reload")
    used = replace(carried, rounds=carried.rounds - rounds, fault=carried.fault and Fault.BROKEN)
    return replace(who, loadout=who.loadout.with_weapon(index, used))


def need_open_air(who: Combatant) -> None:
    if who.ride and not who.ride.open:
        raise RuleError("Shut inside")


def strike_out(who: Combatant) -> Combatant:
    """What any attack does to its maker."""
    who = who.credit(Effect.CHIMERA_TOUCHED, not who.stance.provoked)
    return who.with_turn(attacks=who.turn.attacks + 1).with_stance(hidden=False, rattled=None, provoked=True)


def _in_manner(book: Book, who: Combatant, weapon: Weapon, manner: Manner, plain: bool) -> Combatant:
    if manner in (Manner.SNAP_SHOT, Manner.OVERWATCH) and (
        weapon.melee or Tag.HEAVY in weapon.tags or not plain
    ):
        raise RuleError("Only one round from a light gun")
    match manner:
        case Manner.SNAP_SHOT:
            need_talent(book, who, Effect.SNAP_SHOT)
            if who.turn.stability is not Stability.MOVING or who.turn.snapped:
                raise RuleError("Once a turn" if who.turn.snapped else "Moving only")
            return who.with_turn(snapped=True)
        case Manner.OVERWATCH:
            return who.with_turn(overwatch=False)
        case Manner.DOUBLE_TAP:
            return who.with_turn(tapped=True)
    return who


def check_mode(who: Combatant, weapon: Weapon, mode: FireMode, aimed: bool, thrown: bool = False) -> None:
    """Raises RuleError if this weapon is never used this way."""
    if Tag.IMPACT in weapon.tags and (aimed or thrown):
        raise RuleError("Can't be aimed")
    if thrown and Tag.THROWABLE not in weapon.tags:
        raise RuleError("Not made for throwing")
    if mode not in weapon.modes:
        raise RuleError(f"No {mode.label.lower()} mode")
    if not aimed:
        return
    if (weapon.melee and not thrown) or Tag.NO_AIM in weapon.tags:
        raise RuleError("Can't be aimed")
    if mode is not FireMode.SINGLE:
        raise RuleError("An Aimed Shot is a single round")
    for talent in who.character.talents_for(Effect.NEVER_AIMS):
        raise RuleError(f"{talent.name}: never aims")


def spares(who: Combatant, target: Combatant) -> bool:
    """Whether a Chimera leaves the target alone, for being Chimera-Touched (SRD §9)."""
    touched = target.character.talents_for(Effect.CHIMERA_TOUCHED)
    return bool(touched) and not target.stance.provoked and who.character.tier in (Tier.MINOR, Tier.STANDARD)


def check_quarry(who: Combatant, target: Combatant) -> None:
    """Raises RuleError if the one can't attack the other, wherever they stand."""
    if target.stance.burrowed:
        raise RuleError("Underground")
    if target.ride and not target.ride.open:
        raise RuleError("Shut inside")
    if spares(who, target):
        raise RuleError("Chimera-Touched: unprovoked")


def besieging(frame: Combatant) -> bool:
    """In Siege Mode: its latest turn had no move in it."""
    return frame.has(Quirk.SIEGE_MODE) and bool(frame.turn.full_ap) and not frame.turn.moved


def outright(effect: Outright | None, target: Combatant) -> Outright | None:
    """SRD §17, §24: a Frame-scale hit on a personal-scale target is not a damage roll."""
    return effect if target.character.personal_scale else None


def sight_limit(book: Book, who: Combatant) -> float:
    """A Frame with its sensors Offline is blind beyond Close."""
    return book.core.bands[Band.CLOSE] if who.system(RigSystem.SENSORS) >= Condition.OFFLINE else math.inf


def bared(book: Book, target: Combatant) -> int:
    """The DR that a Burrower loses while it rears. Siege Mode makes it negative."""
    if besieging(target):
        return -book.machinery.frames.quirks[Quirk.SIEGE_MODE]
    return int(target.body[Location.TORSO].natural_dr * book.core.rulings.ventral_dr) * target.turn.reared


def declare(
    book: Book,
    who: Combatant,
    target: Combatant,
    weapon: Weapon,
    situation: Situation,
    mode: FireMode = FireMode.SINGLE,
    aim: Location | None = None,
    manner: Manner = Manner.STANDARD,
) -> Attack:
    """Raises RuleError if this attack can't be made on this target."""
    row, thrown = book.core.fire_modes[mode], manner is Manner.THROWN
    check_quarry(who, target)
    if weapon.blast:
        raise RuleError(f"The {weapon.name} is aimed at the ground")
    if Tag.IMPACT in weapon.tags:
        raise RuleError(f"{weapon.name} takes no roll to hit")
    if aim and (aim not in target.body.locations or len(target.body.parts) == 1):
        raise RuleError(f"It has no {aim.label.lower()} to aim at")
    if situation.smoke and (aim or manner is Manner.OVERWATCH):
        raise RuleError("No aiming through smoke")
    if thrown and situation.metres > throwing_range(book, who):
        raise RuleError(f"Throws reach {throwing_range(book, who):g} m")
    extras = labelled(
        (mode.label, row.tn),
        ("Aimed at the head", book.options.aimed_head * (aim is Location.HEAD)),
        nausea(who, aim is not None),
        (
            "Small target",
            book.machinery.rulings.small_target_tn
            * (situation.small and bool(weapon.mount and weapon.bands)),
        ),
    )
    check = to_hit(book, who, target, None if thrown else weapon, situation, extras)
    muscle = weapon.melee and (not thrown or band(book, situation.metres) is Band.CLOSE)
    damage = Damage(
        weapon.base + who[Attribute.STR] * muscle,
        weapon.die,
        row.bullets,
        weapon.ignores_dr + bared(book, target),
        Tag.STAGGERING in weapon.tags,
        outright=outright(weapon.outright, target),
    )
    return Attack(weapon, mode, check, damage, aim, who.stance.choice, manner)


def to_hit(
    book: Book,
    who: Combatant,
    target: Combatant | None,
    weapon: Weapon | None,
    situation: Situation,
    extras: tuple[Modifier, ...] = (),
) -> Check:
    """With no target it is at a place, and with no weapon it is a throw. Raises RuleError."""
    plain = _to_hit(book, who, target, weapon, situation)
    return replace(plain, modifiers=(*plain.modifiers, *extras)) if extras else plain


@lru_cache(256)
def _to_hit(
    book: Book, who: Combatant, target: Combatant | None, weapon: Weapon | None, situation: Situation
) -> Check:
    cards, melee = book.core.cards, weapon is not None and weapon.melee
    attribute, skill = _aptitude(who, weapon)
    if not situation.blind and situation.metres > sight_limit(book, who):
        raise RuleError(f"Blind beyond {sight_limit(book, who):g} m")
    comms = who.system(RigSystem.COMMS)
    if (
        situation.blind
        and comms
        and (comms >= Condition.OFFLINE or situation.metres > book.core.bands[Band.SHORT])
    ):
        raise RuleError(f"Comms {comms.label}: no indirect fire so far")
    if weapon and melee:
        circumstances = _melee(book, who, target, weapon)
    else:
        circumstances = (
            *(_range(book, weapon, situation) if weapon else ()),
            *_ranged(book, target, situation),
        )
    two_handed = weapon is not None and Tag.ONE_HAND not in weapon.tags
    busy = "One arm out" if who.body.out(ARMS) else "Dragging" if who.stance.dragging is not None else ""
    mob = situation.mob and Instinct.MOB_STRIKE in who.character.instincts
    return check(
        book,
        who,
        weapon.name if weapon else "Throw",
        attribute,
        book.core.checks.attack,
        skill=skill,
        bonuses=labelled(
            ("EquipMod", weapon.equip_mod if weapon else 0),
            *(_frame_bonuses(book, who, weapon, attribute, situation) if who.frame and weapon else ()),
            ("Mob Strike", book.core.mob_strike.bonus * mob),
            ("Hold Position", cards.hold_position_bonus * situation.defending),
        ),
        modifiers=labelled(
            untrained(book, who, skill),
            *circumstances,
            poor_light(book, situation.light),
            ("Hold Position", cards.hold_position_tn * situation.trespassing),
            (busy, book.core.rulings.one_arm_tn * (two_handed and bool(busy))),
            who.stance.rattled or ("", 0),
            *_movement(book, who),
            *(_evasion(book, target.ride.carrier.turn if target.ride else target.turn) if target else ()),
        ),
    )


def _aptitude(who: Combatant, weapon: Weapon | None) -> tuple[Attribute, str | None]:
    if weapon is None:
        return Attribute.AGI, "Athletics"
    platform = who.character.platform
    if weapon.melee:
        return Attribute.STR, platform.skill if platform else weapon.skill
    return Attribute.AWR if weapon.mount in (Mount.FIXED, Mount.INTEGRATED) else Attribute.AGI, weapon.skill


def _frame_bonuses(
    book: Book, who: Combatant, weapon: Weapon, attribute: Attribute, situation: Situation
) -> list[tuple[str, int]]:
    rules, sensors = book.machinery.frames, who.system(RigSystem.SENSORS)
    held = next((each.weapon for each in who.loadout.weapons if each.name == weapon.name), weapon)
    far = band(book, situation.metres) in (Band.MEDIUM, Band.LONG)
    return [
        ("Hardpoint Degraded", rules.hardpoint_degraded * bool(hardpoint(who, held))),
        # An AWR roll has this already.
        (f"Sensors {sensors.label}", rules.sensors_degraded * (bool(sensors) and attribute is Attribute.AGI)),
        link.quirk(book, who, Quirk.LONG_RANGE_LOADOUT, far and attribute is Attribute.AWR),
    ]


def _movement(book: Book, who: Combatant) -> tuple[Modifier, ...]:
    run, sprint, run_ap = book.core.paces[Pace.RUN], book.core.paces[Pace.SPRINT], who.turn.run_ap
    if who.ride and who.ride.seat is not Seat.DRIVER and (jolting := who.ride.carrier.turn).run_ap:
        gunning = sprint.own_tn if jolting.sprinted else run.own_tn
        tn = gunning if who.ride.seat is Seat.GUNNER else book.machinery.vehicles.passenger_tn
        return labelled(("Full speed" if jolting.sprinted else "Vehicle moving", tn))
    ran = run.own_tn * run_ap
    freed = who.mind.character.talents_for(Effect.WEAPONS_FREE) if who.frame else []
    return labelled(
        ("Driving" if who.turn.driven else f"Ran ({run_ap} AP)", ran),
        *(
            (talent.name, talent.amount * run_ap)
            for talent in who.character.talents_for(Effect.RUN_TN)
            if not who.turn.driven
        ),
        *((talent.name, min(0, talent.amount - ran)) for talent in freed),
        sprinting(book, who),
    )


def _evasion(book: Book, theirs: Turn) -> tuple[Modifier, ...]:
    run, sprint = book.core.paces[Pace.RUN], book.core.paces[Pace.SPRINT]
    return labelled(
        ("Target sprinted", sprint.target_tn * theirs.sprinted),
        ("Target ran", run.target_tn * (bool(theirs.run_ap) and not theirs.sprinted)),
    )


def _melee(book: Book, who: Combatant, target: Combatant | None, weapon: Weapon) -> tuple[Modifier, ...]:
    prone = ("Prone", book.core.rulings.prone_melee_tn * who.stance.prone)
    if target is None:
        return labelled(prone)
    guard = target.loadout.in_hand.weapon
    outreached = Tag.SHORT in weapon.tags and target.conscious and target.body.out(ARMS) < len(ARMS)
    return labelled((f"{guard.name}'s reach", guard.reach_tn * outreached), prone)


def _range(book: Book, weapon: Weapon, situation: Situation) -> tuple[Modifier, ...]:
    reach = band(book, situation.metres)
    column = list(Band).index(reach)
    if column >= len(weapon.bands) or situation.metres > (weapon.max_range or situation.metres):
        raise RuleError(f"Out of the {weapon.name}'s range")
    if weapon.blast and reach is Band.CLOSE:
        raise RuleError(f"No shot within {book.core.bands[reach]:g} m")
    return labelled((f"{reach.label} range", weapon.bands[column]))


def _ranged(book: Book, target: Combatant | None, situation: Situation) -> tuple[Modifier, ...]:
    rulings = book.core.rulings
    cover = cover_of(target, situation.cover) if target else situation.cover
    lying_low = target is not None and target.stance.prone and situation.metres > rulings.prone_beyond
    return labelled(
        max(
            (f"{cover.label} cover", book.core.cover[cover]),
            ("Target prone", rulings.prone_tn * lying_low),
            ("Out of sight", book.core.cover[Cover.FULL] * situation.blind),
            key=lambda modifier: modifier[1],
        ),
        ("Smoke", book.core.throwing.smoke_tn * situation.smoke),
        ("Into melee", rulings.into_melee_tn * situation.into_melee),
    )
