"""Each Dying soldier has a plate with their clock, and with what the actor could do about it."""

from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.commands import Move
from game.grid.areas import NEXT_CELL, cells_within
from game.grid.cells import adjacent
from game.render.theme import HIGHLIGHT
from game.ui.board.plates import Plate
from rules.aegis.units.body import Life
from rules.caches import bounded_cache


def dying_plate(view: AegisView, unit: AegisUnit) -> Plate | None:
    body = unit.state.body
    if body.life is not Life.DYING or view.side not in (None, unit.side):
        return None
    clock = "1 round" if body.clock == 1 else f"{body.clock} rounds"
    return Plate(f"{unit.name} · {clock}", _help_at_hand(view, unit.id), HIGHLIGHT, "skull")


@bounded_cache(16)
def _help_at_hand(view: AegisView, id: int) -> str:
    patient, actor = view.units[id], view.actor
    if not view.my_turn or view.decision or actor.machine or actor.aboard:
        return "Dying, unless stabilised"
    if adjacent(actor.footprint, patient.footprint):
        return f"Dying. {actor.name} is beside them"
    moves = map(Move, cells_within(view.terrain, patient.footprint, NEXT_CELL))
    costs = [view.preview(move).ap for move in moves if not view.objection(move)]
    return f"{actor.name} can reach them: {min(costs)} AP" if costs else f"Dying, out of {actor.name}'s reach"
