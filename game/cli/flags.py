"""This module defines the flags that several subcommands take."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, TypeVar

import typer

from game.cli.output import show_error
from game.files.reading import BadInput, as_bad_input
from rules.house_rules import HouseRules
from rules.names import known_spelling
from rules.options import canonical_choices

E = TypeVar("E", bound=StrEnum)

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON in place of a table.")]
Force = Annotated[bool, typer.Option("--force", help="Replace a file that is there already.")]
RuleOptions = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="A rule option: see 'list options'."),
]
RulesFolder = Annotated[
    str | None, typer.Option("--rules", metavar="DIR", help="Data files to lay over the game's own.")
]
DifficultyName = Annotated[
    str, typer.Option("--difficulty", metavar="easy|normal|hard", help="How hard the Chimera press.")
]


def choice(flag: str, typed: str, choices: Iterable[E]) -> E:
    by_value = {each.value: each for each in choices}
    with as_bad_input(flag):
        return by_value[known_spelling("value", typed, by_value)]


def pairs(flag: str, typed: list[str] | None, form: str) -> dict[str, str]:
    for each in typed or []:
        if "=" not in each:
            raise BadInput(flag, "", f"'{each}' should look like {form}")
    return dict(each.split("=", 1) for each in typed or [])


def house_rules(folder: str | None) -> HouseRules:
    if folder is None:
        return ()
    if not folder.strip():
        raise BadInput("--rules", "", "name a folder")
    from game.content.house_rules_folder import read_house_rules

    return read_house_rules(folder)


def note_own_rules(file: str, carried: HouseRules, given: HouseRules) -> None:
    if given and given != carried:
        show_error(f"{file} keeps the rules that it was played by, which are not those of --rules")


def rule_options(typed: list[str] | None) -> dict[str, str]:
    from game.rulesets import OPTIONS

    with as_bad_input("--option"):
        return canonical_choices(pairs("--option", typed, "NAME=VALUE"), OPTIONS)
