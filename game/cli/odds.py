"""`ashaegis odds`."""

from typing import Annotated

import typer

from game.cli.flags import AsJson, RuleOptions, RulesFolder, choice, overlay, rule_options
from game.cli.output import print_json, print_table
from game.lab.matchup import USUAL_RANGE, matchup
from rules.aegis.book import open_book
from rules.aegis.checks import Check
from rules.aegis.options import Options
from rules.aegis.terms import Cover, FireMode, Location, Tag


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
    rules: RulesFolder = None,
    as_json: AsJson = False,
) -> None:
    """Work out the exact odds of one attack, with both units fresh and Steady."""
    arm, check, result = matchup(
        open_book(Options.of(rule_options(option)), overlay(rules)),
        attacker,
        target,
        weapon,
        metres,
        choice("--cover", cover, Cover),
        choice("--mode", mode, FireMode),
        None if aim is None else choice("--aim", aim, Location),
        crew,
        prefix="--",
    )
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


def _working(check: Check) -> list[tuple[str, str]]:
    base, *modifiers = check.modifiers
    return [
        (base.label, str(base.value)),
        *((modifier.label, f"{modifier.value:+}") for modifier in modifiers),
        ("Target number", str(check.tn)),
        ("Roll", f"2d10{check.bonus:+} ({', '.join(f'{label} {value}' for label, value in check.bonuses)})"),
    ]
