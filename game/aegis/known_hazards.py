"""This module lists the dangerous ground that a side knows of."""

from collections.abc import Iterator

from game.aegis.plans.ram_and_tread_plans import next_path, trodden_cells
from game.aegis.view import AegisView
from game.engine.components import ThingKind
from game.engine.view import HazardArea
from game.grid.areas import blast_cells, cells_within
from game.grid.cells import Footprint


def known_hazards(view: AegisView) -> Iterator[HazardArea]:
    """Yield each hazard but the clouds, whether or not the side's units are proof against it."""
    terrain = view.terrain
    for zone in view.scenario.hazards:
        yield HazardArea("contamination", frozenset(cells_within(terrain, Footprint(*zone.at), zone.radius)))
    for charge in view.charges:
        yield HazardArea("charge", frozenset(blast_cells(terrain, charge.cell, charge.blast.radius)))
    for thing in view.things:
        if thing.kind is ThingKind.TRIGGER and thing.side != view.side:
            yield HazardArea(
                "trigger", frozenset(cells_within(terrain, Footprint(*thing.cell), thing.radius))
            )
    for home in view.homes:
        warden = view.units.get(home.unit)
        if home.territory and not (warden and warden.side == view.side):
            rows, columns = home.circle.cells(terrain).nonzero()
            yield HazardArea("territory", frozenset(zip(columns.tolist(), rows.tolist(), strict=True)))
    for unit in view.units.values():
        if unit.course and unit.able:
            yield HazardArea("tread", trodden_cells(unit, next_path(view.book, unit)))
