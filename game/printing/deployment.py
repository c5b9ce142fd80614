"""This module draws a scenario's map, with as much marked on it as its readers may know."""

from collections.abc import Mapping, Sequence

from game.engine.scenario import Setup
from game.grid.cells import Cell
from game.printing.blocks import THICK, Block, Point, stack
from game.printing.marked_map import MarkedMap, badge, sample, tag
from game.printing.printer import Printer
from game.printing.roster import RosterEntry
from game.printing.sections import Section
from rules.terms import Light

ZONE_DASH, HAZARD_DASH, LAMP_DASH, TERRITORY_DASH = 1.6, 0.9, 0.25, 3
"""These are the lengths of each outline's dashes."""


def force_badge(roster_entry: RosterEntry) -> Block:
    return badge(roster_entry.code, round=roster_entry.side_index == 0, solid=not roster_entry.wave)


def deployment(
    printer: Printer, setup: Setup, known: Mapping[str, Sequence[RosterEntry]], width: float, height: float
) -> Section:
    """Return the map's section. `known` holds the forces to show, by side."""
    scenario, chart = setup.scenario, MarkedMap(setup.map, width, height)
    key: dict[str, Block] = {}
    goals = {
        each.area: each.place or each.title
        for side in scenario.sides
        for each in side.objectives
        if each.area
    }
    for area, name in goals.items():
        chart.area(area, name[:1].upper() + name[1:])
        key["Objective"] = sample(THICK + 0.15, 0)
    for hazard in scenario.hazards:
        chart.circle(_middle(hazard.at), hazard.radius, hazard.source, HAZARD_DASH)
        key["Hazard"] = sample(0.3, HAZARD_DASH)
    for lamp in scenario.lamps if scenario.light is not Light.DAY else ():
        chart.circle(_middle(lamp.at), lamp.radius, "", LAMP_DASH)
        key["Lamplight"] = sample(0.3, LAMP_DASH)
    for side in scenario.sides:
        if side.zone:
            chart.area(side.zone, side.title, dashed=True)
            key["Deployment zone"] = sample(THICK, ZONE_DASH)
        for lure in side.lures if side.id in known else ():
            chart.pin(_middle(lure.at), tag(lure.kind.capitalize()))
        for roster_entry in known.get(side.id, ()):
            centre = roster_entry.force.footprint(printer.book, setup.listing(roster_entry.force.unit)).centre
            chart.pin(centre, force_badge(roster_entry))
            key["Arrives later" if roster_entry.wave else "Starts here"] = badge(
                "", roster_entry.side_index == 0, not roster_entry.wave
            )
            if home := printer.territory_radius(setup, roster_entry.force):
                chart.circle(centre, home, "", TERRITORY_DASH)
                key["Ground that it keeps to"] = sample(0.3, TERRITORY_DASH)
    columns, rows = setup.map.size
    picture = stack((chart.drawn(width), chart.key(width, *((mark, text) for text, mark in key.items()))))
    note = f"{setup.map.name}, {columns} × {rows} m. Places are in metres, across and then down."
    return Section("Map", [picture.padded(1)], note)


def _middle(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5
