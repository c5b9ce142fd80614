"""This module starts the players somewhere else, to try one part of a scenario."""

from msgspec.structs import replace

from game.editor.document import SIDES, Document
from game.engine.scenario import Controller, Side
from game.grid.cells import Cell


def starting_at(document: Document, cell: Cell) -> Document:
    """Return a document in which the first side that a person plays starts round a cell."""
    sides: tuple[Side, ...] = document.at(SIDES)
    index = next((index for index, each in enumerate(sides) if each.controller is Controller.PERSON), 0)
    units = tuple(each if each.casualty else replace(each, at=cell) for each in sides[index].units)
    return document.with_part((*SIDES, index), replace(sides[index], units=units, zone=None))
