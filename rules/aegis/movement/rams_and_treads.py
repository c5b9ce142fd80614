"""These rules cover blows that are dodged: a ram, and a Behemoth's tread and swipe (SRD §18, §19)."""

from typing import NamedTuple

from rules.aegis.actions.checks import Check, defence_check
from rules.aegis.book import Book
from rules.aegis.chimera import behemoth
from rules.aegis.combat.attack import Damage, dr_lost, outright
from rules.aegis.combat.attack_roll_and_hit_location import Hit, hit, roll_location
from rules.aegis.combat.odds import Odds, summarise_target, unaimed_odds
from rules.aegis.machines import vehicles
from rules.aegis.schema.tables import Weapon
from rules.aegis.terms import Attribute, BodyType, Location
from rules.aegis.units.combatant import Combatant
from rules.dice import Dice
from rules.terms import Modifier

RAM = "Ram"


class Impact(NamedTuple):
    name: str
    damage: Damage
    dodge: Check | None
    choice: Location


def impact(book: Book, who: Combatant, weapon: Weapon, target: Combatant, holding: bool = False) -> Impact:
    damage = Damage(
        weapon.base, weapon.die, ignores_dr=dr_lost(book, target), outright=outright(weapon.outright, target)
    )
    return Impact(weapon.name, damage, _dodge(book, who, weapon.name, target, holding), who.stance.choice)


def _dodge(book: Book, who: Combatant, name: str, target: Combatant, holding: bool) -> Check | None:
    rulings = book.machinery.rulings
    tn = rulings.ram_tn if name == RAM else book.machinery.behemoth.dodge_tn
    wild = Modifier("Aggravated", -rulings.aggravated_tn * behemoth.aggravated(book, who))
    helpless = not target.conscious or target.stance.dormant or target.body.build is BodyType.VITALITY
    if helpless or (target.character.machine and (target.loadout.offline or not target.pilot)):
        return None
    if target.character.vehicle:
        return vehicles.handling_check(book, target, "Dodge", tn, wild)
    if target.frame and name == behemoth.TREAD:
        return None
    return defence_check(book, target, "Dodge", Attribute.AGI, tn, holding, modifiers=[wild])


def impact_hit(book: Book, dice: Dice, blow: Impact, target: Combatant) -> Hit:
    return hit(book, dice, blow.damage, target.body, roll_location(book, dice, blow.choice))


def impact_odds(book: Book, blow: Impact, target: Combatant) -> Odds:
    lands = 1 - blow.dodge.chance if blow.dodge else 1
    drop, damage = unaimed_odds(book, blow.damage, summarise_target(book, target), blow.choice)
    return Odds(lands, lands * drop, lands * damage, ())
