"""This module implements `ashaegis contract`."""

from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from game.cli.flags import Force, RulesFolder, choice, house_rules
from game.cli.output import printable
from game.contracts.terms import LARGEST_SEED, THREATS, USUAL_THREAT, Contract, Kind
from game.files.reading import BadInput, as_bad_input
from game.files.writing import check_output


def contract(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The scenario file to write.")
    ],
    seed: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=LARGEST_SEED, help="Picked at random if left out.")
    ] = None,
    threat: Annotated[
        int | None,
        typer.Option(metavar="1-4", min=THREATS[0], max=THREATS[-1], help=f"{USUAL_THREAT} if left out."),
    ] = None,
    kind: Annotated[str | None, typer.Option(metavar="|".join(Kind), help="By the seed if left out.")] = None,
    code: Annotated[str | None, typer.Option("--code", metavar="CODE", help="A friend's contract.")] = None,
    today: Annotated[bool, typer.Option("--today", help="The contract of the day.")] = False,
    rules: RulesFolder = None,
    force: Force = False,
) -> None:
    """Make a mission, and write it with its map beside it. The same arguments give the same mission."""
    from game.contracts.compose import contract_setup
    from game.contracts.export import map_beside, write_contract

    if (code is not None) + today + ((seed, threat, kind) != (None, None, None)) > 1:
        raise BadInput("--today" if today else "--code", "", "this gives the seed, the threat and the kind")
    if code is not None:
        with as_bad_input("--code"):
            wanted = Contract.from_code(code)
    elif today:
        wanted = Contract.of_day(date.today())
    else:
        wanted = Contract.of(
            seed, threat or USUAL_THREAT, None if kind is None else choice("--kind", kind, Kind)
        )
    if output.suffix.lower() != ".toml":
        raise BadInput(output, "", "a scenario is a TOML file, so its name should end in .toml")
    tables = house_rules(rules)
    for path in (output, map_beside(output)):
        check_output(path, force)
    write_contract(setup := contract_setup(wanted, tables), output)
    terms = f"{wanted.kind}, threat {wanted.threat}, seed {wanted.seed}, code {wanted.code}"
    print(printable(f"Wrote {output} and {map_beside(output)}: {setup.scenario.name} ({terms})"))
