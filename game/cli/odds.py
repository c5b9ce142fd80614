"""`ashaegis odds`."""

import math
from typing import Annotated

import typer

from game.cli.flags import AsJson, RuleOptions, choice, rule_options
from game.cli.output import print_json, print_table
from game.files.reading import BadInput, blame
from game.files.units import load_unit
from rules.aegis import attack, resolution, throwing
from rules.aegis.book import open_book
from rules.aegis.muster import muster
from rules.aegis.options import Options
from rules.aegis.terms import Cover, FireMode, Location

USUAL_RANGE = 20


def odds(
    attacker: Annotated[str, typer.Argument(metavar="ATTACKER", help="A unit's id or file.")],
    target: Annotated[str, typer.Argument(metavar="TARGET", help="A unit's id or file.")],
    weapon: Annotated[str, typer.Option(metavar="NAME", help="Any weapon, carried or not.")],
    metres: Annotated[float, typer.Option("--range", metavar="M", help="Ignored in melee.")] = USUAL_RANGE,
    cover: Annotated[str, typer.Option(metavar="none|partial|full")] = "none",
    mode: Annotated[str, typer.Option(metavar="single|burst|full-auto")] = "single",
    aim: Annotated[str | None, typer.Option(metavar="LOCATION", help="Make it an Aimed Shot.")] = None,
    option: RuleOptions = None,
    as_json: AsJson = False,
) -> None:
    """Work out the exact odds of one attack, with both units fresh and Steady."""
    book = open_book(Options.of(rule_options(option)))
    who, victim = (muster(book, load_unit(book, name)) for name in (attacker, target))
    if not 0 <= metres < math.inf:
        raise BadInput("--range", "", f"{metres:g} is not a distance in metres")
    situation = attack.Situation(metres, choice("--cover", cover, Cover))
    fire_mode = choice("--mode", mode, FireMode)
    location = None if aim is None else choice("--aim", aim, Location)
    with blame("--weapon"):
        arm = book.weapons[weapon]
    with blame("--aim" if location and fire_mode in arm.modes else "--mode", arm.name):
        attack.check_mode(who, arm, fire_mode, aimed=location is not None)
    with blame("--range"):
        if arm.blast:
            check = attack.to_hit(book, who, None, arm, situation)
            result = throwing.open_ground_odds(book, check, arm.blast, victim, who.stance.choice)
        else:
            declared = attack.declare(book, who, victim, arm, situation, fire_mode, location)
            check, result = declared.check, resolution.odds(book, declared, victim.body)
    if as_json:
        figures = {"hit": result.hit, "drop": result.drop, "damage": result.damage}
        print_json(
            {"tn": check.tn, "bonus": check.bonus} | {key: round(value, 9) for key, value in figures.items()}
        )
        return
    base, *modifiers = check.modifiers
    rows = [
        (base.label, str(base.value)),
        *((modifier.label, f"{modifier.value:+}") for modifier in modifiers),
        ("Target number", str(check.tn)),
        ("Roll", f"2d10{check.bonus:+} ({', '.join(f'{label} {value}' for label, value in check.bonuses)})"),
        ("To hit", f"{result.hit:.1%}"),
        ("To drop", f"{result.drop:.1%}"),
        ("Mean damage", f"{result.damage:.2f}"),
    ]
    print_table([arm.name, ""], rows)
