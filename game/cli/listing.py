"""`ashaegis list`."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from typing import Annotated

import typer

from game.cli.flags import AsJson, RulesFolder, choice, overlay
from game.cli.output import print_json, print_table
from game.files.maps import load_map
from game.files.rulesets import LIBRARIANS
from game.files.shipped import shipped_campaigns, shipped_maps, shipped_scenarios
from rules.aegis.book import open_book
from rules.names import slug
from rules.overlay import Overlay

Row = dict[str, object]


class Subject(StrEnum):
    SCENARIOS = "scenarios"
    MAPS = "maps"
    UNITS = "units"
    OPTIONS = "options"
    CAMPAIGNS = "campaigns"
    GEAR = "gear"
    SKILLS = "skills"
    TALENTS = "talents"


def listing(
    subject: Annotated[str, typer.Argument(metavar="|".join(Subject))],
    rules: RulesFolder = None,
    as_json: AsJson = False,
) -> None:
    """Show what ships with the game."""
    tables = overlay(rules)
    listers: dict[Subject, Callable[[], list[Row]]] = {
        Subject.SCENARIOS: partial(_scenarios, tables),
        Subject.MAPS: _maps,
        Subject.UNITS: partial(_units, tables),
        Subject.OPTIONS: _options,
        Subject.CAMPAIGNS: partial(_campaigns, tables),
        Subject.GEAR: partial(_gear, tables),
        Subject.SKILLS: partial(_skills, tables),
        Subject.TALENTS: partial(_talents, tables),
    }
    rows = listers[choice("list", subject, Subject)]()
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
        print_table([heading.capitalize() for heading in rows[0]], cells)


def _scenarios(rules: Overlay) -> list[Row]:
    from game.files.scenarios import load_scenario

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


def _campaigns(rules: Overlay) -> list[Row]:
    from game.files.campaigns import load_campaign

    campaigns = {id: load_campaign(str(path), rules).campaign for id, path in shipped_campaigns().items()}
    return [{"id": id, "name": each.name, "missions": len(each.missions)} for id, each in campaigns.items()]


def _maps() -> list[Row]:
    maps = {id: load_map(str(path)) for id, path in shipped_maps().items()}
    return [
        {"id": id, "name": map.name, "theme": map.theme, "width": map.size[0], "height": map.size[1]}
        for id, map in maps.items()
    ]


def _units(rules: Overlay) -> list[Row]:
    return [
        {"id": id, "name": sheet.name, "kind": sheet.kind, "ruleset": ruleset, "gear": sheet.gear}
        for ruleset, librarian in LIBRARIANS.items()
        for id, sheet in librarian(rules).book.units.items()
    ]


def _gear(rules: Overlay) -> list[Row]:
    book = open_book(overlay=rules)
    return [
        {"id": slug(name), "name": name, "kind": type(item).__name__.lower(), "tier": item.tier}
        for name, item in {item.name: item for item in book.gear.values()}.items()
    ]


def _skills(rules: Overlay) -> list[Row]:
    book = open_book(overlay=rules)
    return [
        {"id": slug(name), "name": name, "attribute": book.family(name).attribute}
        for name in dict.fromkeys(book.skills.values())
    ]


def _talents(rules: Overlay) -> list[Row]:
    return [
        {"id": slug(each.name), "name": each.name, "kind": "trait" if each.trait else "talent", "xp": each.xp}
        for each in open_book(overlay=rules).talents.values()
    ]


def _options() -> list[Row]:
    return [
        {
            "id": option.id,
            "ruleset": ruleset,
            "default": option.values[0],
            "values": option.values,
            "summary": option.summary,
        }
        for ruleset, librarian in LIBRARIANS.items()
        for option in librarian.OPTIONS.values()
    ]
