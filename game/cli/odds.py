"""This module implements `ashaegis odds`."""

from typing import Annotated

import typer

from game.cli.flags import AsJson, RuleOptions, RulesFolder, house_rules, rule_options
from game.cli.output import print_json, print_table
from game.engine.odds_query import DEFAULT_RANGE, OddsQuery
from game.lab.odds_calculator import odds_report


def odds(
    attacker: Annotated[str, typer.Argument(metavar="ATTACKER", help="A unit's id or file.")],
    target: Annotated[str, typer.Argument(metavar="TARGET", help="A unit's id or file.")],
    weapon: Annotated[str, typer.Option(metavar="NAME", help="Any weapon, or a spell that it knows.")],
    metres: Annotated[float, typer.Option("--range", metavar="M", help="Ignored in melee.")] = DEFAULT_RANGE,
    cover: Annotated[str, typer.Option(metavar="none|partial|full")] = "none",
    mode: Annotated[
        str, typer.Option(metavar="single|burst|full-auto", help="Aetherfall has aimed and thrown.")
    ] = "single",
    aim: Annotated[str | None, typer.Option(metavar="LOCATION", help="Make it an Aimed Shot.")] = None,
    crew: Annotated[
        str | None,
        typer.Option(metavar="UNIT", help="Who pilots an attacking Frame, or works a vehicle's weapon."),
    ] = None,
    balance: Annotated[
        int, typer.Option(metavar="N", min=-100, max=100, help="Aetherfall's: above 0 is Aetheric.")
    ] = 0,
    option: RuleOptions = None,
    rules: RulesFolder = None,
    as_json: AsJson = False,
) -> None:
    """Work out the exact odds of one attack, with both units fresh and Steady."""
    query = OddsQuery(
        attacker,
        target,
        weapon,
        metres,
        cover,
        mode,
        aim,
        crew,
        balance,
        rule_options(option),
        house_rules(rules),
        "--",
    )
    headings, working, chances, figures = odds_report(query)
    if as_json:
        print_json({**figures, **{key: round(value, 9) for key, value in chances._asdict().items()}})
        return
    rows = [
        ("To hit", f"{chances.hit:.1%}"),
        ("To drop", f"{chances.drop:.1%}"),
        ("Mean damage", f"{chances.damage:.2f}"),
    ]
    print_table(list(headings), [*working, *rows])
