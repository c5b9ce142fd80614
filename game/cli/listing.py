"""This module implements `ashaegis list`."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from typing import Annotated

import typer

from game.cli.flags import AsJson, RulesFolder, choice, house_rules
from game.cli.output import print_json, print_table
from game.content.maps import load_map
from game.content.shipped import shipped_campaigns, shipped_maps, shipped_scenarios
from game.engine.ruleset import ListedTable, Row
from game.rulesets import RULESETS
from rules.house_rules import HouseRules


class ListSubject(StrEnum):
    SCENARIOS = "scenarios"
    MAPS = "maps"
    UNITS = "units"
    OPTIONS = "options"
    CAMPAIGNS = "campaigns"
    GEAR = "gear"
    SKILLS = "skills"
    TALENTS = "talents"


def listing(
    subject: Annotated[str, typer.Argument(metavar="|".join(ListSubject))],
    rules: RulesFolder = None,
    as_json: AsJson = False,
) -> None:
    """Show what ships with the game."""
    tables = house_rules(rules)
    listers: dict[ListSubject, Callable[[], list[Row]]] = {
        ListSubject.SCENARIOS: partial(_scenarios, tables),
        ListSubject.MAPS: _maps,
        ListSubject.UNITS: partial(_units, tables),
        ListSubject.OPTIONS: _options,
        ListSubject.CAMPAIGNS: partial(_campaigns, tables),
        ListSubject.GEAR: partial(_table, ListedTable.GEAR, tables),
        ListSubject.SKILLS: partial(_table, ListedTable.SKILLS, tables),
        ListSubject.TALENTS: partial(_table, ListedTable.TALENTS, tables),
    }
    rows = listers[choice("list", subject, ListSubject)]()
    if as_json:
        print_json(rows)
    else:
        cells = [
            [
                ", ".join(cell) if isinstance(cell, tuple) else "" if cell is None else cell
                for cell in row.values()
            ]
            for row in rows
        ]
        print_table([heading.capitalize() for heading in rows[0]], cells, ids_first=True)


def _scenarios(rules: HouseRules) -> list[Row]:
    from game.content.scenarios import load_scenario

    scenarios = {
        id: load_scenario(str(path), rules=rules).scenario for id, path in shipped_scenarios().items()
    }
    return [
        {
            "id": id,
            "name": scenario.name,
            "ruleset": scenario.ruleset,
            "sides": tuple(side.id for side in scenario.sides),
            "players": "solo" if scenario.solo else "versus",
        }
        for id, scenario in scenarios.items()
    ]


def _campaigns(rules: HouseRules) -> list[Row]:
    from game.campaign.loading import load_campaign

    campaigns = {id: load_campaign(str(path), rules).campaign for id, path in shipped_campaigns().items()}
    return [
        {
            "id": id,
            "name": each.name,
            "missions": len(each.frontier.threats) + 1 if each.frontier else len(each.missions),
        }
        for id, each in campaigns.items()
    ]


def _maps() -> list[Row]:
    maps = {id: load_map(str(path)) for id, path in shipped_maps().items()}
    return [
        {"id": id, "name": map.name, "theme": map.theme, "width": map.size[0], "height": map.size[1]}
        for id, map in maps.items()
    ]


def _units(rules: HouseRules) -> list[Row]:
    return [
        {"id": id, "name": sheet.name, "kind": sheet.kind, "ruleset": ruleset, "gear": sheet.gear}
        for ruleset, game in RULESETS.items()
        for id, sheet in game.unit_loader(rules).book.units.items()
    ]


def _table(table: ListedTable, rules: HouseRules) -> list[Row]:
    return [row for game in RULESETS.values() for row in game.table_rows(table, rules)]


def _options() -> list[Row]:
    return [
        {
            "id": option.id,
            "ruleset": ruleset,
            "default": option.values[0],
            "values": option.values,
            "summary": option.summary,
        }
        for ruleset, game in RULESETS.items()
        for option in game.options.values()
    ]
