"""A scenario's map, with as much marked on it as its readers may know."""

from collections.abc import Mapping, Sequence

from game.engine.scenario import Setup
from game.grid.cells import Cell
from game.printing.blocks import THICK, Block, Point, stack
from game.printing.marked_map import Chart, badge, sample, tag
from game.printing.printer import Printer
from game.printing.roster import Posting
from game.printing.sections import Section
from rules.terms import Light

ZONE, HAZARD, LAMP, RANGE = 1.6, 0.9, 0.25, 3
"""The length of each outline's dashes."""


def mark_of(posting: Posting) -> Block:
    return badge(posting.code, round=posting.code.startswith("A"), solid=not posting.wave)


def deployment(
    printer: Printer, setup: Setup, known: Mapping[str, Sequence[Posting]], width: float, height: float
) -> Section:
    """`known` holds the forces to show, by side."""
    scenario, chart = setup.scenario, Chart(setup.map, width, height)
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
        chart.circle(_middle(hazard.at), hazard.radius, hazard.source, HAZARD)
        key["Hazard"] = sample(0.3, HAZARD)
    for lamp in scenario.lamps if scenario.light is not Light.DAY else ():
        chart.circle(_middle(lamp.at), lamp.radius, "", LAMP)
        key["Lamplight"] = sample(0.3, LAMP)
    for side in scenario.sides:
        if side.zone:
            chart.area(side.zone, side.title, dashed=True)
            key["Deployment zone"] = sample(THICK, ZONE)
        for lure in side.lures if side.id in known else ():
            chart.pin(_middle(lure.at), tag(lure.kind.capitalize()))
        for posting in known.get(side.id, ()):
            centre = posting.force.footprint(printer.book, setup.listing(posting.force.unit)).centre
            chart.pin(centre, mark_of(posting))
            key["Arrives later" if posting.wave else "Starts here"] = badge("", True, not posting.wave)
            if home := printer.keeps_to(setup, posting.force):
                chart.circle(centre, home, "", RANGE)
                key["Ground that it keeps to"] = sample(0.3, RANGE)
    columns, rows = setup.map.size
    picture = stack((chart.drawn(width), chart.key(width, *((mark, text) for text, mark in key.items()))))
    note = f"{setup.map.name}, {columns} × {rows} m. A cell is a metre, given across and then down."
    return Section("Map", [picture.padded(1)], note)


def _middle(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5
