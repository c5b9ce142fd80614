"""This module implements `ashaegis check`."""

from contextlib import suppress
from typing import Annotated

import typer

from game.cli.flags import AsJson, RulesFolder, house_rules
from game.cli.output import BAD_INPUT, print_json, printable, show_error
from game.files.reading import BadInput
from rules.house_rules import HouseRules
from rules.names import RuleError

NOUNS = {
    "settings": "settings file",
    "scores": "list of scores",
    "victories": "list of victories",
    "tips": "list of tips",
    "rules": "folder of rules",
    "campaign-save": "campaign's save",
    "soldiers": "list of soldiers",
    "finished-campaigns": "list of finished campaigns",
}


def check(
    files: Annotated[list[str], typer.Argument(metavar="FILE...")],
    rules: RulesFolder = None,
    as_json: AsJson = False,
) -> None:
    """Validate any of the game's files. A character is priced, and each rule that it breaks is listed."""
    from game.cli.file_kinds import FileKind, kind_of

    tables, faults = house_rules(rules), 0
    for name in files:
        try:
            kind, title = _identify(name, tables)
        except (BadInput, RuleError) as error:
            show_error(error)
            faults += 1
            with suppress(BadInput, RuleError):
                if kind_of(name, tables) is FileKind.CHARACTER:
                    _report_unit(name, tables, as_json, only_if_illegal=True)
            continue
        if kind in (FileKind.CHARACTER, FileKind.FRAME):
            _report_unit(name, tables, as_json)
        elif as_json:
            print_json({"file": name, "kind": kind, "name": title})
        else:
            cast = _controllers_note(name, tables) if kind == FileKind.SCENARIO else ""
            print(printable(f"{name}: a sound {NOUNS.get(kind, kind)}, '{title}'{cast}"))
    if faults:
        raise typer.Exit(BAD_INPUT)


def _identify(name: str, rules: HouseRules) -> tuple[str, str]:
    """Return a file's kind and its own name. A campaign's save belongs to a layer above the other files."""
    from game.campaign.saves import read_campaign_save
    from game.cli.file_kinds import FileKind, identify, kind_of
    from game.files.find_by_name import file_named

    if kind_of(name, rules) is FileKind.CAMPAIGN_SAVE:
        return FileKind.CAMPAIGN_SAVE, read_campaign_save(file_named(name)).state.definition.campaign.name
    return identify(name, rules)


def _controllers_note(name: str, rules: HouseRules) -> str:
    """Say who plays each side. A side with no `controller` is a person's, which is easily overlooked."""
    from game.content.scenarios import load_scenario

    sides = load_scenario(name, rules=rules).scenario.sides
    return f", played by {', '.join(f'{side.controller} ({side.id})' for side in sides)}"


def _report_unit(name: str, rules: HouseRules, as_json: bool, only_if_illegal: bool = False) -> None:
    from game.rulesets import RULESETS, ruleset_of

    unit, price, figures, breaches = RULESETS[ruleset_of(name, rules)].unit_loader(rules).appraise(name)
    if only_if_illegal and not breaches:
        return
    if as_json:
        verdict = {"legal": not breaches, "broken_rules": breaches}
        print_json({"file": name, "kind": unit.kind, "name": unit.name, **figures, **verdict})
        return
    facts = [f"a {unit.kind}", f"'{unit.name}'", price, "not legal:" if breaches else "legal"]
    print(printable(f"{name}: {', '.join(filter(None, facts))}"))
    for each in breaches:
        print(printable(f"  - {each}"))
