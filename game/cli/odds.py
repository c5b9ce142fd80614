"""`ashaegis odds`."""

import math
from typing import Annotated

import typer

from game.cli.flags import AsJson, RuleOptions, choice, rule_options
from game.cli.output import print_json, print_table
from game.files.reading import BadInput, blame
from game.files.units import load_unit
from rules.aegis import attack, frames, impact, resolution, throwing, vehicles
from rules.aegis.book import Book, open_book
from rules.aegis.checks import Check
from rules.aegis.combatant import Combatant
from rules.aegis.muster import muster
from rules.aegis.options import Options
from rules.aegis.sheets import bulk_of
from rules.aegis.terms import Cover, FireMode, Location, Tag
from rules.names import RuleError

USUAL_RANGE = 20
USUAL_PILOT, USUAL_DRIVER = "rig-pilot", "driver"


def odds(
    attacker: Annotated[str, typer.Argument(metavar="ATTACKER", help="A unit's id or file.")],
    target: Annotated[str, typer.Argument(metavar="TARGET", help="A unit's id or file.")],
    weapon: Annotated[str, typer.Option(metavar="NAME", help="Any weapon, carried or not.")],
    metres: Annotated[float, typer.Option("--range", metavar="M", help="Ignored in melee.")] = USUAL_RANGE,
    cover: Annotated[str, typer.Option(metavar="none|partial|full")] = "none",
    mode: Annotated[str, typer.Option(metavar="single|burst|full-auto")] = "single",
    aim: Annotated[str | None, typer.Option(metavar="LOCATION", help="Make it an Aimed Shot.")] = None,
    crew: Annotated[
        str | None,
        typer.Option(metavar="UNIT", help="Who pilots an attacking Frame, or works a vehicle's weapon."),
    ] = None,
    option: RuleOptions = None,
    as_json: AsJson = False,
) -> None:
    """Work out the exact odds of one attack, with both units fresh and Steady."""
    book = open_book(Options.of(rule_options(option)))
    sheet = load_unit(book, target)
    with blame("--crew"):
        who = _crewed(book, muster(book, load_unit(book, attacker)), crew)
    victim = _crewed(book, muster(book, sheet), None)
    if not 0 <= metres < math.inf:
        raise BadInput("--range", "", f"{metres:g} is not a distance in metres")
    situation = attack.Situation(metres, choice("--cover", cover, Cover), small=bulk_of(book, sheet)[0] == 1)
    fire_mode = choice("--mode", mode, FireMode)
    location = None if aim is None else choice("--aim", aim, Location)
    with blame("--weapon"):
        arm = book.weapons[weapon]
    with blame("--aim" if location and fire_mode in arm.modes else "--mode", arm.name):
        attack.check_mode(who, arm, fire_mode, aimed=location is not None)
    who = who.mind if who.character.vehicle else who
    check: Check | None
    with blame(
        "--aim"
        if location and (location not in victim.body.locations or len(victim.body.parts) == 1)
        else "--range"
    ):
        if Tag.IMPACT in arm.tags:
            blow = impact.impact(book, who, arm, victim)
            check, result = blow.dodge, impact.impact_odds(book, blow, victim)
        elif arm.blast:
            check = attack.to_hit(book, who, None, arm, situation)
            result = throwing.open_ground_odds(book, check, arm.blast, victim, who.stance.choice)
        else:
            declared = attack.declare(book, who, victim, arm, situation, fire_mode, location)
            check, result = declared.check, resolution.odds(book, declared, victim)
    if as_json:
        figures = {"hit": result.hit, "drop": result.drop, "damage": result.damage}
        print_json(
            {"tn": check and check.tn, "bonus": check and check.bonus}
            | {key: round(value, 9) for key, value in figures.items()}
        )
        return
    rows = [
        *(_working(check) if check else []),
        ("To hit", f"{result.hit:.1%}"),
        ("To drop", f"{result.drop:.1%}"),
        ("Mean damage", f"{result.damage:.2f}"),
    ]
    print_table([arm.name, "The target's dodge" * (Tag.IMPACT in arm.tags and bool(check))], rows)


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


def _working(check: Check) -> list[tuple[str, str]]:
    base, *modifiers = check.modifiers
    return [
        (base.label, str(base.value)),
        *((modifier.label, f"{modifier.value:+}") for modifier in modifiers),
        ("Target number", str(check.tn)),
        ("Roll", f"2d10{check.bonus:+} ({', '.join(f'{label} {value}' for label, value in check.bonuses)})"),
    ]
