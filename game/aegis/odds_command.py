"""This module works out the odds of one Ash & Aegis attack."""

from typing import NamedTuple

from game.aegis.crew_and_ground_needs import DRIVERS
from game.aegis.unit_loading import load_unit
from game.engine.odds_query import Odds as Chances, OddsQuery, OddsReport
from game.files.find_by_name import SHIPPED
from game.files.reading import as_bad_input
from rules.aegis.actions.checks import Check
from rules.aegis.book import Book, open_book
from rules.aegis.combat import attack, attack_costs, throwing
from rules.aegis.combat.odds import Odds, odds as exact_odds
from rules.aegis.combat.to_hit_modifiers import Situation, to_hit
from rules.aegis.machines import frames, vehicles
from rules.aegis.movement import rams_and_treads
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.options import Options
from rules.aegis.schema.tables import Weapon
from rules.aegis.terms import Cover, Location, Tag
from rules.aegis.units.combatant import Combatant
from rules.names import RuleError
from rules.terms import FireMode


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
    """Work out one attack.

    Both units are fresh and Steady. Raises UnknownName, or BadInput with `prefix` before the argument.
    """
    sheet = load_unit(book, target)
    who = build_combatant(book, load_unit(book, attacker))
    with as_bad_input(f"{prefix}crew"):
        who = _crewed(book, who, crew)
    victim = _crewed(book, build_combatant(book, sheet), None)
    situation = Situation(metres, cover, small=book.bulk(sheet)[0] == 1)
    with as_bad_input(f"{prefix}weapon"):
        arm = book.weapons[weapon]
    with as_bad_input(prefix + ("aim" if aim and mode in arm.modes else "mode"), arm.name):
        attack_costs.require_mode(who, arm, mode, aimed=aim is not None)
    who = who.mind if who.character.vehicle else who
    bad_aim = aim and (aim not in victim.body.locations or len(victim.body.parts) == 1)
    with as_bad_input(prefix + ("aim" if bad_aim else "range")):
        if Tag.IMPACT in arm.tags:
            blow = rams_and_treads.impact(book, who, arm, victim)
            return Matchup(arm, blow.dodge, rams_and_treads.impact_odds(book, blow, victim))
        if arm.blast:
            check = to_hit(book, who, None, arm, situation)
            return Matchup(
                arm, check, throwing.open_ground_odds(book, check, arm.blast, victim, who.stance.choice)
            )
        declared = attack.declare(book, who, victim, arm, situation, mode, aim)
        return Matchup(arm, declared.check, exact_odds(book, declared, victim))


def _crewed(book: Book, unit: Combatant, crew: str | None) -> Combatant:
    """Return a machine with someone at its controls, at Link State 0. Raises RuleError."""
    if not unit.character.machine:
        if crew:
            raise RuleError("only a Frame or a vehicle has crew")
        return unit
    person = build_combatant(
        book, load_unit(book, crew or SHIPPED + DRIVERS["frame" if unit.frame else "vehicle"])
    )
    if not person.character.person:
        raise RuleError("only a person can be crew")
    if unit.frame:
        return frames.seated(unit, person.with_stance(reacts=False))
    return vehicles.driven_by(book, unit, person)


def odds_report(query: OddsQuery) -> OddsReport:
    with as_bad_input(f"{query.prefix}balance"):
        if query.balance:
            raise RuleError("only Aetherfall has a balance")
    arm, check, odds = matchup(
        open_book(Options.of(query.options), query.rules),
        query.attacker,
        query.target,
        query.weapon,
        query.metres,
        query.choice("cover", query.cover, Cover),
        query.choice("mode", query.mode, FireMode),
        None if query.aim is None else query.choice("aim", query.aim, Location),
        query.crew,
        query.prefix,
    )
    figures = {"tn": check and check.tn, "bonus": check and check.bonus}
    note = "The target's dodge" if Tag.IMPACT in arm.tags and check else ""
    return OddsReport(
        (arm.name, note),
        _modifier_rows(check) if check else [],
        Chances(odds.hit, odds.drop, odds.damage),
        figures,
    )


def _modifier_rows(check: Check) -> list[tuple[str, str]]:
    base, *modifiers = check.modifiers
    return [
        (base.label, str(base.value)),
        *((modifier.label, f"{modifier.value:+}") for modifier in modifiers),
        ("Target number", str(check.tn)),
        ("Roll", f"2d10{check.bonus:+} ({', '.join(f'{label} {value}' for label, value in check.bonuses)})"),
    ]
