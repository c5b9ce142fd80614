"""These rules say what a hit does to the one who takes it: Stagger, falling, and the death clock (SRD §23,
§24).
"""

from msgspec.structs import replace

from rules.aegis.actions.checks import Check, Roll, attribute_modifiers, defence_check, nonzero_modifiers
from rules.aegis.book import Book
from rules.aegis.combat.attack_roll_and_hit_location import Hit
from rules.aegis.combat.damage_and_armour import Bypass
from rules.aegis.terms import BIPED, LEGS, VITALS, Attribute, BodyType, Location, OutrightEffect, Remedy
from rules.aegis.units.body import Life
from rules.aegis.units.combatant import Combatant, Stance, Turn
from rules.aegis.units.conditions import drops
from rules.aegis.units.encumbrance import load
from rules.dice import Dice

STAGGER_CHECK = "Stagger"
"""Events store this as the check's purpose, so it must not change."""


def apply_hit(book: Book, who: Combatant, hit: Hit) -> Combatant:
    """Apply a hit to a body. Stagger is settled separately."""
    if not hit.net:
        return who
    part = hit.wounds[-1].part
    who = replace(who, body=who.body.with_part(hit.location, part))
    if hit.outright:
        fallen = fall(who) if who.conscious else who
        return (
            fallen
            if hit.outright is OutrightEffect.DROPS and who.conscious
            else fallen.with_body(life=Life.DEAD, clock=0)
        )
    if who.body.build is not BodyType.FLESH:
        return _suffer_without_flesh(book, who, hit)
    for talent in who.character.talents:
        if talent.effect and talent.location is hit.location:
            who = who.credit(talent.effect)
    bypasses = sum(wound.bypass is not Bypass.NONE for wound in hit.wounds)
    for location in BIPED:
        if bypasses and who.body[location].fix is Remedy.STIM_INJECTOR:
            who = who.with_part(location, fix=None)
    if hit.location is Location.TORSO:
        who = who.with_body(torso_bypasses=who.body.torso_bypasses + bypasses, pulled_back=False)
    if who.conscious and drops(book, hit.location, part):
        return fall(who)
    if who.body.life is Life.DYING and hit.location in VITALS:
        return tick_death_clock(who)
    if who.body.life is Life.STABILISED and hit.location in VITALS:
        return fall(who)
    return knock_down(who) if who.body.out(LEGS) == len(LEGS) else who


def _suffer_without_flesh(book: Book, who: Combatant, hit: Hit) -> Combatant:
    """Apply a hit to what isn't flesh. A machine keeps its crew and its motion for the crash to come."""
    if drops(book, hit.location, hit.wounds[-1].part):
        return wreck(who) if who.character.machine else fall(who)
    hovers = who.character.vehicle is not None and who.character.vehicle.hover
    jolts = any(wound.net >= book.machinery.vehicles.stability_net for wound in hit.wounds)
    return who.with_stance(jolted=True) if hovers and jolts else who


def wreck(machine: Combatant) -> Combatant:
    return machine.with_body(life=Life.DEAD).with_stance(hidden=False, jolted=False)


def knock_down(who: Combatant) -> Combatant:
    return who.with_stance(prone=who.body.build is BodyType.FLESH and not who.ride)


def roll_stagger(
    book: Book, dice: Dice, who: Combatant, hit: Hit, outright: bool = False, holding: bool = False
) -> tuple[Combatant, list[Roll]]:
    """Roll for Stagger from a hit's bypasses, and return the victim and the FOR checks. It never stacks."""
    rolls: list[Roll] = []
    if not who.conscious or who.body.staggered or who.body.build is not BodyType.FLESH:
        return who, rolls
    if outright or any(wound.bypass is Bypass.SEVERE for wound in hit.wounds):
        return who.with_body(staggered=True), rolls
    for wound in hit.wounds:
        if wound.bypass is Bypass.MODERATE:
            rolls.append(stagger_check(book, who, holding).roll(dice))
            if not rolls[-1].success:
                return who.with_body(staggered=True), rolls
    return who, rolls


def stagger_check(book: Book, who: Combatant, holding: bool = False) -> Check:
    return defence_check(book, who, STAGGER_CHECK, Attribute.FOR, book.core.checks.stagger, holding)


def fall(who: Combatant) -> Combatant:
    """Drop someone. A person is Dying, with FOR rounds to live, and a Chimera is dead."""
    life = Life.DEAD if who.character.form else Life.DYING
    who = replace(
        who,
        turn=Turn(),
        stance=Stance(
            prone=True, choice=who.stance.choice, provoked=who.stance.provoked, credits=who.stance.credits
        ),
    )
    return who.with_body(life=life, clock=who[Attribute.FOR] if life is Life.DYING else 0, staggered=False)


def tick_death_clock(who: Combatant) -> Combatant:
    clock = who.body.clock - 1
    return who.with_body(clock=clock, life=Life.DYING if clock else Life.DEAD)


def critical_check(book: Book, who: Combatant) -> Check:
    """Return the check that the Critical make at the start of each round, on raw FOR."""
    burden = load(book, who)
    return Check(
        "Critical",
        book.core.checks.die,
        attribute_modifiers(who, Attribute.FOR),
        nonzero_modifiers(("Base", book.core.checks.critical), (burden.name, burden.tn)),
    )


def as_casualty(who: Combatant, dying: bool = False) -> Combatant:
    """Return someone who starts the battle down: Stabilised, or with the whole of their death clock."""
    fallen = fall(who.with_part(Location.TORSO, first=0, second=0))
    return fallen if dying else fallen.with_body(life=Life.STABILISED)
