"""The exact odds of one attack, away from any battle."""

import math
from typing import NamedTuple

from game.files.reading import BadInput, blame
from game.files.units import load_unit
from rules.aegis import attack, frames, impact, resolution, throwing, vehicles
from rules.aegis.book import Book
from rules.aegis.checks import Check
from rules.aegis.combatant import Combatant
from rules.aegis.muster import muster
from rules.aegis.resolution import Odds
from rules.aegis.sheets import bulk_of
from rules.aegis.tables import Weapon
from rules.aegis.terms import Cover, FireMode, Location, Tag
from rules.names import RuleError

USUAL_RANGE = 20
USUAL_PILOT, USUAL_DRIVER = "rig-pilot", "driver"


class Matchup(NamedTuple):
    weapon: Weapon
    check: Check | None
    """Against a ram, a tread or a swipe it is the target's dodge, if it has one."""
    odds: Odds


def matchup(
    book: Book,
    attacker: str,
    target: str,
    weapon: str,
    metres: float,
    cover: Cover,
    mode: FireMode,
    aim: Location | None,
    crew: str | None,
    prefix: str = "",
) -> Matchup:
    """Both units are fresh and Steady. Raises UnknownName, or BadInput with `prefix` before the argument."""
    sheet = load_unit(book, target)
    who = muster(book, load_unit(book, attacker))
    with blame(f"{prefix}crew"):
        who = _crewed(book, who, crew)
    victim = _crewed(book, muster(book, sheet), None)
    if not 0 <= metres < math.inf:
        raise BadInput(f"{prefix}range", "", f"{metres:g} is not a distance in metres")
    situation = attack.Situation(metres, cover, small=bulk_of(book, sheet)[0] == 1)
    with blame(f"{prefix}weapon"):
        arm = book.weapons[weapon]
    with blame(prefix + ("aim" if aim and mode in arm.modes else "mode"), arm.name):
        attack.check_mode(who, arm, mode, aimed=aim is not None)
    who = who.mind if who.character.vehicle else who
    astray = aim and (aim not in victim.body.locations or len(victim.body.parts) == 1)
    with blame(prefix + ("aim" if astray else "range")):
        if Tag.IMPACT in arm.tags:
            blow = impact.impact(book, who, arm, victim)
            return Matchup(arm, blow.dodge, impact.impact_odds(book, blow, victim))
        if arm.blast:
            check = attack.to_hit(book, who, None, arm, situation)
            return Matchup(
                arm, check, throwing.open_ground_odds(book, check, arm.blast, victim, who.stance.choice)
            )
        declared = attack.declare(book, who, victim, arm, situation, mode, aim)
        return Matchup(arm, declared.check, resolution.odds(book, declared, victim))


def _crewed(book: Book, unit: Combatant, crew: str | None) -> Combatant:
    """A machine with someone at its controls, at Link State 0. Raises RuleError."""
    if not unit.character.machine:
        if crew:
            raise RuleError("only a Frame or a vehicle has crew")
        return unit
    person = muster(book, load_unit(book, crew or (USUAL_PILOT if unit.frame else USUAL_DRIVER)))
    if not person.character.person:
        raise RuleError("only a person can be crew")
    if unit.frame:
        return frames.seated(unit, person.with_stance(reacts=False))
    return vehicles.driven_by(book, unit, person)
