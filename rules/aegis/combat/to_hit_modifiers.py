"""These rules give every part of an attack's Target Number, and of the bonus rolled against it (SRD §11,
§21).
"""

import math

from msgspec import Struct
from msgspec.structs import replace

from rules.aegis import labels
from rules.aegis.actions.checks import Check, check, nonzero_modifiers, poor_light, sprinting, untrained
from rules.aegis.actions.weapon_handling import hardpoint
from rules.aegis.book import Book
from rules.aegis.schema.tables import Weapon
from rules.aegis.terms import (
    ARMS,
    Attribute,
    Band,
    Cover,
    Instinct,
    Mount,
    Quirk,
    RigSystem,
    Seat,
    SystemCondition,
    Tag,
    TalentEffect,
)
from rules.aegis.units import anatomy, link_states
from rules.aegis.units.combatant import Combatant, Turn
from rules.caches import bounded_cache
from rules.names import RuleError
from rules.terms import Light, Modifier, Pace


class Situation(Struct, frozen=True):
    """This holds the facts of the battlefield that bear on an attack."""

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


def band(book: Book, metres: float) -> Band:
    return next(band for band, edge in book.core.bands.items() if metres <= edge)


def cover_of(target: Combatant, terrain: Cover) -> Cover:
    """Return a target's cover.

    Take Cover makes partial cover full, and an Evasive Driver's moving vehicle is partial cover.
    """
    if target.ride and terrain is Cover.NONE:
        vehicle = target.ride.carrier
        evading = vehicle.turn.run_ap and vehicle.mind.character.effect(TalentEffect.EVASIVE)
        return Cover.PARTIAL if evading and target.ride.seat is not Seat.DRIVER else terrain
    return Cover.FULL if terrain is Cover.PARTIAL and target.turn.taking_cover else terrain


def sight_limit(book: Book, who: Combatant) -> float:
    """Return the metres that a unit can see. A Frame with its sensors Offline is blind beyond Close."""
    return (
        book.core.bands[Band.CLOSE] if who.system(RigSystem.SENSORS) >= SystemCondition.OFFLINE else math.inf
    )


def to_hit(
    book: Book,
    who: Combatant,
    target: Combatant | None,
    weapon: Weapon | None,
    situation: Situation,
    extras: tuple[Modifier, ...] = (),
) -> Check:
    """Return an attack's check.

    With no target it is at a place, and with no weapon it is a throw. Raises RuleError.
    """
    plain = _to_hit(book, who, target, weapon, situation)
    return replace(plain, modifiers=(*plain.modifiers, *extras)) if extras else plain


@bounded_cache(256)
def _to_hit(
    book: Book, who: Combatant, target: Combatant | None, weapon: Weapon | None, situation: Situation
) -> Check:
    cards, melee = book.core.cards, weapon is not None and weapon.melee
    attribute, skill = _attribute_and_skill(who, weapon)
    if not situation.blind and situation.metres > sight_limit(book, who):
        raise RuleError(f"Blind beyond {sight_limit(book, who):g} m")
    comms = who.system(RigSystem.COMMS)
    if (
        situation.blind
        and comms
        and (comms >= SystemCondition.OFFLINE or situation.metres > book.core.bands[Band.SHORT])
    ):
        raise RuleError(f"Comms {comms.label}: no indirect fire so far")
    if weapon and melee:
        circumstances = _melee_modifiers(book, who, target, weapon)
    else:
        circumstances = (
            *(_range_modifiers(book, weapon, situation) if weapon else ()),
            *_cover_modifiers(book, target, situation),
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
        bonuses=nonzero_modifiers(
            ("EquipMod", weapon.equip_mod if weapon else 0),
            *(_frame_bonuses(book, who, weapon, attribute, situation) if who.frame and weapon else ()),
            *anatomy.to_hit_penalties(book, who),
            ("Mob Strike", book.core.mob_strike.bonus * mob),
            ("Hold Position", cards.hold_position_bonus * situation.defending),
        ),
        modifiers=nonzero_modifiers(
            untrained(book, who, skill),
            *circumstances,
            poor_light(book, situation.light),
            ("Hold Position", cards.hold_position_tn * situation.trespassing),
            (busy, book.core.rulings.one_arm_tn if two_handed and busy else 0),
            who.stance.rattled or ("", 0),
            *_movement_modifiers(book, who),
            *(
                _target_movement_modifiers(book, target.ride.carrier.turn if target.ride else target.turn)
                if target
                else ()
            ),
        ),
    )


def unaimed(weapon: Weapon, aimed: bool = False) -> Modifier:
    """Return the TN that a gun which needs an Aimed Shot adds to any other shot (SRD §11)."""
    return Modifier("Unaimed", 0 if aimed else weapon.unaimed_tn)


def _attribute_and_skill(who: Combatant, weapon: Weapon | None) -> tuple[Attribute, str | None]:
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
    return [
        (labels.HARDPOINT_DEGRADED, rules.hardpoint_degraded if hardpoint(who, held) else 0),
        # An AWR roll has this already.
        (
            labels.damaged_sensors(sensors),
            rules.sensors_degraded if sensors and attribute is Attribute.AGI else 0,
        ),
        *([long_range(book, who, situation.metres)] if attribute is Attribute.AWR else []),
    ]


def long_range(book: Book, who: Combatant, metres: float) -> tuple[str, int]:
    """Return what Long Range Loadout adds to Frame AWR at a distance (SRD §17)."""
    return link_states.quirk_modifier(
        book, who, Quirk.LONG_RANGE_LOADOUT, band(book, metres) in (Band.MEDIUM, Band.LONG)
    )


def _movement_modifiers(book: Book, who: Combatant) -> tuple[Modifier, ...]:
    run, sprint, run_ap = book.core.paces[Pace.RUN], book.core.paces[Pace.SPRINT], who.turn.run_ap
    if who.ride and who.ride.seat is not Seat.DRIVER and (jolting := who.ride.carrier.turn).run_ap:
        gunning = sprint.own_tn if jolting.sprinted else run.own_tn
        tn = gunning if who.ride.seat is Seat.GUNNER else book.machinery.vehicles.passenger_tn
        return nonzero_modifiers(("Full speed" if jolting.sprinted else "Vehicle moving", tn))
    ran = run.own_tn * run_ap
    freed = who.mind.character.talents_for(TalentEffect.WEAPONS_FREE) if who.frame else []
    return nonzero_modifiers(
        ("Driving" if who.turn.driven else labels.ran(run_ap), ran),
        *(
            (talent.name, talent.amount * run_ap)
            for talent in who.character.talents_for(TalentEffect.RUN_TN)
            if not who.turn.driven
        ),
        *((talent.name, min(0, talent.amount - ran)) for talent in freed),
        sprinting(book, who),
    )


def _target_movement_modifiers(book: Book, theirs: Turn) -> tuple[Modifier, ...]:
    run, sprint = book.core.paces[Pace.RUN], book.core.paces[Pace.SPRINT]
    return nonzero_modifiers(
        ("Target sprinted", sprint.target_tn * theirs.sprinted),
        ("Target ran", run.target_tn if theirs.run_ap and not theirs.sprinted else 0),
    )


def _melee_modifiers(
    book: Book, who: Combatant, target: Combatant | None, weapon: Weapon
) -> tuple[Modifier, ...]:
    prone = ("Prone", book.core.rulings.prone_melee_tn * who.stance.prone)
    if target is None:
        return nonzero_modifiers(prone)
    guard = target.loadout.in_hand.weapon
    outreached = Tag.SHORT in weapon.tags and target.conscious and target.body.out(ARMS) < len(ARMS)
    return nonzero_modifiers((labels.weapon_reach(guard.name), guard.reach_tn * outreached), prone)


def _range_modifiers(book: Book, weapon: Weapon, situation: Situation) -> tuple[Modifier, ...]:
    reach = band(book, situation.metres)
    column = list(Band).index(reach)
    if column >= len(weapon.bands) or situation.metres > (weapon.max_range or situation.metres):
        raise RuleError(f"Out of the {weapon.name}'s range")
    if weapon.blast and reach is Band.CLOSE:
        raise RuleError(f"No shot within {book.core.bands[reach]:g} m")
    return nonzero_modifiers((labels.range_band(reach), weapon.bands[column]))


def _cover_modifiers(book: Book, target: Combatant | None, situation: Situation) -> tuple[Modifier, ...]:
    rulings = book.core.rulings
    cover = cover_of(target, situation.cover) if target else situation.cover
    lying_low = target is not None and target.stance.prone and situation.metres > rulings.prone_beyond
    return nonzero_modifiers(
        max(
            (f"{cover.label} cover", book.core.cover[cover]),
            ("Target prone", rulings.prone_tn * lying_low),
            ("Out of sight", book.core.cover[Cover.FULL] * situation.blind),
            key=lambda modifier: modifier[1],
        ),
        ("Smoke", book.core.throwing.smoke_tn * situation.smoke),
        ("Into melee", rulings.into_melee_tn * situation.into_melee),
    )
