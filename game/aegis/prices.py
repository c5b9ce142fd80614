"""This module works out what a character or a Frame costs in points, from its figures."""

from collections.abc import Iterator
from statistics import fmean

from game.aegis.crew_and_ground_needs import usual_crew
from rules.aegis.actions.initiative_and_ap import start_turn
from rules.aegis.book import Book
from rules.aegis.combat.attack_costs import attack_ap
from rules.aegis.combat.to_hit_modifiers import Situation, to_hit
from rules.aegis.machines import frames
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.schema.sheet import Sheet
from rules.aegis.terms import Attribute, Location
from rules.aegis.units.combatant import Combatant
from rules.names import RuleError
from rules.terms import Modifier


def unit_price(book: Book, sheet: Sheet, pilot: Sheet | None = None) -> int:
    """Return a unit's price.

    A Frame's includes its pilot, who is the usual one unless named. Raises RuleError.
    """
    terms, who = book.skirmish.worth, fielded(book, sheet, pilot)
    curve = terms.frame if who.frame else terms.character
    offence, defence = firepower(book, who) / 100, toughness(book, who) / 100
    return max(terms.least, round(curve.scale * float(offence**curve.firepower * defence**curve.toughness)))


def fielded(book: Book, sheet: Sheet, pilot: Sheet | None = None) -> Combatant:
    who = build_combatant(book, sheet)
    if who.frame:
        who = frames.crewed_at_start(
            book, who, build_combatant(book, pilot or book.units[usual_crew(sheet)[0].unit])
        )
    return start_turn(book, who)


def firepower(book: Book, who: Combatant) -> float:
    """Return the mean raw damage of a turn with its best weapon and fire mode."""
    return max(_damage_per_turn(book, who), default=0)


def _damage_per_turn(book: Book, who: Combatant) -> Iterator[float]:
    terms = book.skirmish.worth
    for weapon in (carried.weapon for carried in who.loadout.weapons):
        situation = Situation(0 if weapon.melee else terms.metres)
        damage = weapon.base + (weapon.die + 1) / 2 + who[Attribute.STR] * weapon.melee
        for mode in weapon.modes:
            row = book.core.fire_modes[mode]
            try:
                check = to_hit(book, who, None, weapon, situation, (Modifier("", terms.harder + row.tn),))
            except RuleError:
                continue
            bullets = max(1, row.bullets[0] * (row.bullets[1] + 1) / 2)
            attacks = who.turn.ap / attack_ap(book, who, weapon, mode, aimed=False)
            yield check.chance * damage * bullets * attacks * (terms.melee if weapon.melee else 1)


def toughness(book: Book, who: Combatant) -> float:
    """Return the torso's HP, with the DR that a hit meets on average."""
    met = [who.body[location].dr for location, faces in book.core.hit_locations.items() for _ in faces]
    return sum(who.body[Location.TORSO].full) + book.skirmish.worth.dr * fmean(met)
