"""A check is 2d10 + Attribute + Skill Rank + EquipMod against a Target Number (SRD §1)."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.aegis import labels
from rules.aegis.book import Book
from rules.aegis.terms import Attribute, TalentEffect
from rules.aegis.units import link_states
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.conditions import is_concussed, is_critical
from rules.aegis.units.encumbrance import load
from rules.cached_property import once
from rules.caches import bounded_cache
from rules.dice import Dice
from rules.odds import distribution
from rules.terms import Light, Modifier, Pace


class Roll(Struct, frozen=True):
    dice: tuple[int, int]
    bonus: int
    tn: int
    success: bool
    critical: bool

    @property
    def total(self) -> int:
        return sum(self.dice) + self.bonus


class Check(Struct, frozen=True, dict=True):
    """This is a roll about to be made, with every part of it labelled."""

    purpose: str
    die: int
    bonuses: tuple[Modifier, ...]
    """These are added to the dice."""
    modifiers: tuple[Modifier, ...]
    """These add up to the TN, and the first is its base."""

    @once
    def bonus(self) -> int:
        return sum(modifier.value for modifier in self.bonuses)

    @once
    def tn(self) -> int:
        return sum(modifier.value for modifier in self.modifiers)

    @property
    def chance(self) -> float:
        return _chance(self.die, self.tn - self.bonus)

    def roll(self, dice: Dice) -> Roll:
        return roll_check(dice, self.die, self.bonus, self.tn, self.purpose)


def roll_check(dice: Dice, die: int, bonus: int, tn: int, purpose: str = "") -> Roll:
    """Roll two dice.

    A double 1 fails and a double 10 succeeds, whatever the total (SRD §1, Critical Results).
    """
    a, b = dice.roll(die, purpose), dice.roll(die, purpose)
    return Roll((a, b), bonus, tn, *_judge(a, b, die, tn - bonus))


def _judge(a: int, b: int, die: int, needed: int) -> tuple[bool, bool]:
    """Return whether two dice succeed, and whether they are critical."""
    critical = a == b and a in (1, die)
    return a == die if critical else a + b >= needed, critical


@bounded_cache(256)
def outcome_chances(die: int, needed: int) -> dict[tuple[bool, bool, int], float]:
    """Return the chance of each way for a check to go: success, critical, and the lower die."""
    faces = range(1, die + 1)
    ways = Counter([(*_judge(a, b, die, needed), a if a < b else b) for a in faces for b in faces])
    return {verdict: count / die**2 for verdict, count in ways.items()}


@bounded_cache(256)
def _chance(die: int, needed: int) -> float:
    return round(
        sum(chance for (success, _, _), chance in outcome_chances(die, needed).items() if success), 12
    )


def nonzero_modifiers(*modifiers: tuple[str, int]) -> tuple[Modifier, ...]:
    """Return labelled numbers as modifiers, leaving out those that are 0."""
    return tuple([Modifier._make(modifier) for modifier in modifiers if modifier[1]])


def check(
    book: Book,
    who: Combatant,
    purpose: str,
    attribute: Attribute,
    tn: int,
    *,
    skill: str | None = None,
    equipment: Iterable[Modifier] = (),
    bonuses: Iterable[Modifier] = (),
    modifiers: Iterable[Modifier] = (),
) -> Check:
    """Return a check with what wounds, contamination and weight do to every roll.

    It has one EquipMod (SRD §1): the best of `equipment` and, for AWR, of the sensors that are carried.
    """
    own = _own_modifiers(book, who, attribute, skill)
    aid = max((*equipment, *own.sensors), key=lambda aid: aid.value, default=("", 0))
    return Check(
        purpose,
        book.core.checks.die,
        (*own.abilities, *nonzero_modifiers(aid, *bonuses), *own.conditions),
        (*nonzero_modifiers(("Base", tn), *modifiers), *own.to_tn),
    )


class _OwnModifiers(NamedTuple):
    """Someone brings these to every roll of one attribute and skill."""

    abilities: tuple[Modifier, ...]
    sensors: tuple[Modifier, ...]
    conditions: tuple[Modifier, ...]
    to_tn: tuple[Modifier, ...]


@bounded_cache(256)
def _own_modifiers(book: Book, who: Combatant, attribute: Attribute, skill: str | None) -> _OwnModifiers:
    burden, aware = load(book, who), attribute is Attribute.AWR
    return _OwnModifiers(
        nonzero_modifiers(
            *attribute_modifiers(who, attribute),
            *(link_states.awareness_roll_modifiers(book, who) if aware and who.frame else ()),
            (skill.rpartition(": ")[2], who.mind.character.rank(skill)) if skill else ("", 0),
        ),
        tuple(portable_sensors(who)) if aware else (),
        nonzero_modifiers(
            *condition_bonuses(book, who.mind, attribute),
            *talent_modifiers(who.mind, TalentEffect.TUNNEL_VISION, aware and who.turn.attacks),
        ),
        nonzero_modifiers(
            nausea(who.mind, aware or attribute is Attribute.INT),
            (burden.name, burden.tn * (attribute in (Attribute.AGI, Attribute.FOR))),
        ),
    )


def condition_bonuses(book: Book, who: Combatant, attribute: Attribute) -> list[tuple[str, int]]:
    """Return what wounds, Bleed and drugs add to any roll of an attribute (SRD §6, §23, §24, §26)."""
    wounds, body = book.core.wounds, who.body
    critical = is_critical(book, body) or any(stage.critical for stage in body.stages)
    return [
        ("Concussed", -wounds.concussed_awr * (attribute is Attribute.AWR and is_concussed(body))),
        ("Critical", -wounds.critical_rolls * critical),
        *bleed_modifiers(book, who),
        *(drug_modifiers(who, attribute) if body.influences else ()),
    ]


def portable_sensors(who: Combatant) -> list[Modifier]:
    """Return what each working Sensor Suite outside a pack adds to an AWR check (SRD §12)."""
    if who.loadout.offline:
        return []
    kits = (kit for kit in who.loadout.kits if kit.item.sensor and not kit.packed)
    return [Modifier(kit.name, kit.item.equip_mod) for kit in kits]


def attribute_modifiers(who: Combatant, attribute: Attribute) -> tuple[Modifier, ...]:
    full, boost = who.character[attribute], who.loadout.boost(attribute)
    name = labels.frame_attribute(attribute) if who.frame else attribute.value
    return nonzero_modifiers((name, full), ("Exo", boost), ("Contamination", who[attribute] - boost - full))


def bleed_penalty(book: Book, bleed: int) -> int:
    """Return what this much Bleed adds to every roll, which is zero or less (SRD §6)."""
    return -sum(bleed >= step for step in book.core.wounds.bleed)


def bleed_modifiers(book: Book, who: Combatant) -> tuple[Modifier, ...]:
    """Return what too much lace, or too little, takes off every roll (SRD §6, §9)."""
    penalty = bleed_penalty(book, who.body.bleed)
    return nonzero_modifiers(
        ("Bleed", penalty), *talent_modifiers(who, TalentEffect.LACE_DEPENDENT, not who.body.lace.linked)
    )


def drug_modifiers(who: Combatant, attribute: Attribute) -> list[Modifier]:
    return [
        Modifier(each.label, value)
        for each in who.body.influences
        for which, value in each.sway.rolls
        if which is attribute
    ]


def talent_modifiers(who: Combatant, effect: TalentEffect, applies: object = True) -> list[Modifier]:
    """Return a modifier for each talent with this effect."""
    return [Modifier(talent.name, talent.amount) for talent in who.character.talents_for(effect) if applies]


def cancelled_by_talent(who: Combatant, effect: TalentEffect, *penalties: Modifier) -> tuple[Modifier, ...]:
    """Return some penalties, then the talent that cancels them if there is one."""
    relief = -sum(penalty.value for penalty in penalties)
    return nonzero_modifiers(
        *penalties, *((talent.name, relief) for talent in who.character.talents_for(effect))
    )


def nausea(who: Combatant, concentrating: bool) -> Modifier:
    """Return the TN that nausea adds to work that takes concentration (SRD §28, Soft stage 2)."""
    stages = who.body.stages if concentrating else ()
    return Modifier("Nausea", sum([stage.concentration_tn for stage in stages]))


def poor_light(book: Book, light: Light) -> Modifier:
    return Modifier("Darkness" if light is Light.DARK else "Low light", book.core.light[light])


def untrained(book: Book, who: Combatant, skill: str | None) -> Modifier:
    """Return the TN for having no rank in a skill (SRD §4). Chimera have no ranks, and no penalty."""
    lacking = skill is not None and not who.mind.character.rank(skill) and not who.character.form
    return Modifier("Untrained", book.core.checks.untrained * lacking)


def sprinting(book: Book, who: Combatant) -> Modifier:
    return Modifier("Sprinting", book.core.paces[Pace.SPRINT].own_tn * who.turn.sprinted)


def mobbed(book: Book, who: Combatant) -> Modifier:
    """Return what each Pack Hunter after the first adds to its victim's own checks (SRD §19)."""
    return Modifier("Mobbed", book.core.mob_strike.tn * max(0, len(who.stance.mobbed_by) - 1))


def defence_check(
    book: Book,
    who: Combatant,
    purpose: str,
    attribute: Attribute,
    tn: int,
    holding: bool = False,
    *,
    bonuses: Iterable[Modifier] = (),
    modifiers: Iterable[Modifier] = (),
) -> Check:
    """Return a check to avoid or withstand an attack. `holding` is a Warden's Hold Position (SRD §19)."""
    held = Modifier("Hold Position", book.core.cards.hold_position_defence if holding else 0)
    return check(
        book, who, purpose, attribute, tn, bonuses=[*bonuses, held], modifiers=[*modifiers, mobbed(book, who)]
    )


class Contest(Struct, frozen=True):
    """A contest is an opposed roll.

    The challenger must beat the other side: a tie leaves things as they are.
    """

    challenger: Check
    defender: Check

    def roll(self, dice: Dice, their_dice: Dice) -> tuple[Roll, Roll]:
        """Return the defender's roll, then the challenger's, whose `success` settles it."""
        die, purpose = self.challenger.die, self.challenger.purpose
        defence = roll_check(
            their_dice, die, self.defender.bonus - self.defender.tn, 0, self.defender.purpose
        )
        return defence, roll_check(dice, die, self.challenger.bonus, self._tn_to_beat(defence), purpose)

    def against(self, defence: Roll) -> Check:
        """Return the challenger's roll by itself, once the other is known."""
        return replace(self.challenger, modifiers=(Modifier("To beat", self._tn_to_beat(defence)),))

    @property
    def chance(self) -> float:
        die, bonus = self.defender.die, self.defender.bonus - self.defender.tn
        tns = distribution(lambda dice: self._tn_to_beat(roll_check(dice, die, bonus, 0)))
        return sum(p * _chance(die, tn - self.challenger.bonus) for tn, p in tns.items())

    def _tn_to_beat(self, defence: Roll) -> int:
        """Return the challenger's TN.

        After a critical defence, only a critical of its own changes the result.
        """
        ours = self.challenger
        if defence.critical:
            return ours.bonus + 2 * ours.die * defence.success
        return defence.total + 1 + ours.tn
