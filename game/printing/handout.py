"""This module prints a whole scenario: the pages of each players' side, and then the GM's."""

import re
from collections.abc import Mapping, Sequence

from game.aegis.ruleset import AEGIS
from game.aetherfall.ruleset import AETHERFALL
from game.engine.scenario import Controller, RulesetName, Setup
from game.printing import scenario_briefing
from game.printing.aegis.printer import AegisPrinter
from game.printing.aetherfall.printer import AetherfallPrinter
from game.printing.deployment import deployment
from game.printing.fonts import PROSE
from game.printing.pages import Pages
from game.printing.printer import Printer
from game.printing.roster import RosterEntry, directed_roster, roster_of
from game.printing.sections import prose

PRINTERS: dict[RulesetName, type[Printer]] = {
    AEGIS.name: AegisPrinter,
    AETHERFALL.name: AetherfallPrinter,
}
"""This table alone among the shared modules of printing names both games."""
GM = "GM only"
TALLEST_MAP, SHORTEST_MAP = 150, 95
KEY_HEIGHT = 24
"""A map's heading and key take this much room."""


def add_handout(pages: Pages, setup: Setup, only: str | None = None) -> None:
    """Add a scenario's pages; with `only`, just what that side may see. No page mixes the two."""
    printer, sides = PRINTERS[setup.scenario.ruleset](setup.options, setup.rules), setup.scenario.sides
    roster = {side.id: roster_of(setup, side) for side in sides}
    players = [side for side in sides if (side.id == only if only else side.controller is Controller.PERSON)]
    for side in players:
        readers = f"For {scenario_briefing.title_of(side)}"
        _briefing(pages, printer, setup, {side.id: roster[side.id]}, readers)
        printer.add_records(pages, setup, roster[side.id], readers)
    if only:
        return
    _briefing(pages, printer, setup, roster, GM)
    for side in sides:
        if side not in players:
            printer.add_records(pages, setup, [*roster[side.id], *directed_roster(setup, side)], GM)


def _briefing(
    pages: Pages, printer: Printer, setup: Setup, known: Mapping[str, Sequence[RosterEntry]], readers: str
) -> None:
    scenario, width, half = setup.scenario, pages.width, pages.half
    secret = readers == GM
    kind = "GM's briefing: not for the players" if secret else "Players' briefing"
    pages.begin(scenario.name, kind, scenario.summary, readers)
    pages.add(
        prose("Briefing", re.split(r"\n\s*\n", scenario.briefing), width, PROSE),
        prose("The dilemma", [scenario.dilemma], width, PROSE),
        scenario_briefing.objectives(setup, width, for_players=not secret),
        scenario_briefing.bonuses(setup, width),
    )
    forces = (
        scenario_briefing.forces(setup, scenario.side(id), roster, half) for id, roster in known.items()
    )
    rest = [
        *forces,
        scenario_briefing.conditions(setup, printer.terms(setup), half),
        printer.hazards(setup, half),
    ]
    # The map shrinks to keep everything on one page, or failing that to stay on the first.
    rooms = pages.room - KEY_HEIGHT - pages.depth_in_columns(*rest), pages.room - KEY_HEIGHT
    height = next((room for room in rooms if room >= SHORTEST_MAP), TALLEST_MAP)
    pages.add(deployment(printer, setup, known, width, min(height, TALLEST_MAP)))
    pages.add_in_columns(*rest)
    pages.end_with_notes()
