"""Each Dying soldier has a plate with their clock. The most urgent also says what the actor could do."""

from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.plurals import counted
from game.match.aegis.first_aid import Approach, is_dying, most_urgent_approach
from game.render.theme import HIGHLIGHT
from game.ui.board.plates import Plate
from rules.aegis.health.medicine import trauma_supply


def dying_plate(view: AegisView, unit: AegisUnit) -> Plate | None:
    if not is_dying(unit) or view.side not in (None, unit.side):
        return None
    approach = most_urgent_approach(view)
    if approach is None or approach.patient.id != unit.id:
        return Plate(f"{unit.name} · dying, {time_left(unit)}", "", HIGHLIGHT, "skull")
    return Plate(f"{unit.name} · {time_left(unit)}", _help_at_hand(view.actor, approach), HIGHLIGHT, "skull")


def time_left(unit: AegisUnit) -> str:
    return counted(unit.state.body.clock, "round")


def _help_at_hand(actor: AegisUnit, approach: Approach) -> str:
    if not trauma_supply(actor.state):
        return f"Dying. {actor.name} has no Trauma Kit"
    if approach.move:
        return f"{actor.name} can reach them: {approach.ap} AP"
    return f"Dying. {actor.name} is beside them"
