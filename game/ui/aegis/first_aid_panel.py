"""This panel says who is Dying, and how the actor could Stabilise them, or else who could."""

from game.aegis.plans.plan_types import CarePlan
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.card_and_action_types import percent
from game.engine.commands import Treat
from game.grid.cells import distance
from game.match.aegis.first_aid import Approach, most_urgent_approach, nearest_with_kit
from game.match.aegis.hints import describe_command
from game.match.hints import in_words
from game.render.theme import HIGHLIGHT
from game.ui.aegis.dying_plates import time_left
from game.ui.hud.countermeasures_panel import advice_button, advice_line, advice_panel
from game.ui.hud.handlers import HudHandlers
from game.ui.toolkit.layout import Widget
from game.ui.toolkit.style import NOTE
from game.ui.toolkit.text import Paragraph
from rules.aegis.health.medicine import trauma_supply


def first_aid_panel(view: AegisView, most_urgent: AegisUnit, handlers: HudHandlers) -> Widget:
    """Return the panel for whoever the actor can get to, or else for the one who has least time."""
    approach = most_urgent_approach(view) if trauma_supply(view.actor.state) else None
    patient = approach.patient if approach else most_urgent
    advice = _own_help(view, approach, handlers) if approach else _note(_who_could(view, patient))
    return advice_panel(f"{patient.name} is Dying", f"{time_left(patient)} left", [advice])


def _own_help(view: AegisView, approach: Approach, handlers: HudHandlers) -> Widget:
    treat, moves = Treat(approach.patient.id), (approach.move,) if approach.move else ()
    there = view.after(approach.move) if approach.move else view
    words = in_words(view, moves, describe_command) if moves else []
    if objection := there.objection(treat):
        if not moves:
            return _note(f"{view.actor.name} can't Stabilise them now. {objection}.")
        return advice_button(
            advice_line(f"{words[0]} to their side", "next turn"), moves, handlers, "first-aid"
        )
    plan = there.preview(treat)
    assert isinstance(plan, CarePlan) and plan.check
    line = advice_line(" › ".join([*words, "Stabilise"]), f"{percent(plan.check.chance)} to work")
    return advice_button(line, (*moves, treat), handlers, "first-aid")


def _who_could(view: AegisView, patient: AegisUnit) -> str:
    if (helper := nearest_with_kit(view, patient)) is None:
        return "Nobody who is standing has a Trauma Kit."
    metres = distance(helper.footprint, patient.footprint)
    return f"{helper.name} has a Trauma Kit, and is {metres:.0f} m from them."


def _note(text: str) -> Widget:
    return Paragraph(text, NOTE, HIGHLIGHT, max_lines=2)
