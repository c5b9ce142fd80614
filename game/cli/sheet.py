"""This module implements `ashaegis sheet`."""

from pathlib import Path
from typing import Annotated

import typer

from game.cli.flags import Force, RulesFolder, choice, house_rules
from game.cli.output import printable, show_error
from game.files.reading import BadInput, as_bad_input
from game.files.writing import check_output
from rules.names import known_spelling


def sheet(
    names: Annotated[list[str], typer.Argument(metavar="UNIT|SCENARIO...", help="Ids or files.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The PDF to write.")],
    paper: Annotated[str, typer.Option("--paper", metavar="a4|letter", help="The size of paper.")] = "a4",
    side: Annotated[
        str | None, typer.Option("--side", metavar="ID", help="Of a scenario, only what this side may see.")
    ] = None,
    force: Force = False,
    rules: RulesFolder = None,
) -> None:
    """Make a PDF of record sheets for units, and of handouts for scenarios."""
    from game.cli.file_kinds import FileKind, kind_of
    from game.content.scenarios import load_scenario
    from game.printing.handout import PRINTERS, add_handout
    from game.printing.pages import Pages
    from game.printing.paper import Paper
    from game.printing.writing import missing_characters_note, write_pages
    from game.rulesets import RULESETS, ruleset_of

    if output.suffix.lower() != ".pdf":
        raise BadInput(output, "", "the sheets are a PDF, so its name should end in .pdf")
    check_output(output, force)
    pages, tables = Pages(choice("--paper", paper, Paper)), house_rules(rules)
    kinds = [kind_of(name, tables, ("scenario", "unit")) for name in names]
    if side is not None and FileKind.SCENARIO not in kinds:
        raise BadInput("--side", "", "only a scenario has sides")
    for name, kind in zip(names, kinds, strict=True):
        if kind is FileKind.CHARACTER:
            ruleset = ruleset_of(name, tables)
            PRINTERS[ruleset]({}, tables).add_record(pages, RULESETS[ruleset].unit_loader(tables).load(name))
        elif kind is FileKind.SCENARIO:
            setup = load_scenario(name, rules=tables)
            with as_bad_input("--side"):
                only = (
                    None
                    if side is None
                    else known_spelling("side", side, (each.id for each in setup.scenario.sides))
                )
            add_handout(pages, setup, only)
        else:
            raise BadInput(name, "", "this is not a unit or a scenario")
    check_output(output, force)
    missing = write_pages(output, pages)
    print(printable(f"{output}: {', '.join(names)}"))
    if missing:
        show_error(f"{output}: {missing_characters_note(missing)}")
