"""The timing track, and the preview."""

from game.aetherfall.plans.plan_types import AetherfallPlan, AttackPlan, CastPlan, TreatPlan
from game.aetherfall.view import AetherfallView
from game.match.planner import Planning
from game.render.theme import CHOICE
from game.ui.aetherfall.attack_preview import paint_shot, paint_treatment
from game.ui.aetherfall.timing_track import Prospect, paint_track
from game.ui.board.event_animator import EventAnimator
from game.ui.hud.hud import GAP, Hud
from game.ui.toolkit import layer as anchors
from game.ui.toolkit.canvas import Canvas
from rules.aetherfall import balance


class AetherfallHud(Hud[AetherfallView]):
    def _lay_out_order(
        self,
        view: AetherfallView,
        stage: EventAnimator[AetherfallView],
        planning: Planning[AetherfallView] | None,
    ) -> None:
        self.below = 0
        if not view.deploying:
            now, prospect = max(view.count, stage.count), _prospect(planning) if planning else None
            track = self._layer.paint(paint_track, view, self._colours, now, prospect, self.room)
            self._layer.place(track, anchors.TOP)
            self.below = track.height + GAP

    def _status(self, view: AetherfallView, stage: EventAnimator[AetherfallView]) -> tuple[str, str]:
        return f"Count {stage.count}", CHOICE

    def _preview(self, planning: Planning[AetherfallView]) -> Canvas | None:
        view = planning.view
        for action in view.actions:
            hovered = action.id == planning.hovered_action and action.commands and not action.aimed
            if hovered and isinstance(plan := view.preview(action.commands[0]), TreatPlan):
                return self._layer.paint(paint_treatment, action.label, plan, view)
        if (shot := planning.forecast.focus) and shot.target.id in view.units:
            wait = planning.forecast.move.counts if isinstance(planning.forecast.move, AetherfallPlan) else 0
            return self._layer.paint(paint_shot, shot, view, self._colours[shot.target.side], wait)
        return None


def _prospect(planning: Planning[AetherfallView]) -> Prospect | None:
    """Of the button under the pointer, or else of what a click would do."""
    view, forecast = planning.view, planning.forecast
    for action in view.actions:
        if planning.hovered_action in (action.id, action.group) and not action.reason and action.commands:
            return _of(view.preview(action.commands[0]))
    plan = forecast.move or (forecast.focus.plan if forecast.focus else None)
    return _of(plan) if isinstance(plan, AetherfallPlan) else None


def _of(plan: AetherfallPlan) -> Prospect | None:
    shift = plan.attack.shift if isinstance(plan, AttackPlan) else 0
    if isinstance(plan, CastPlan):
        shift = balance.spell_shift(plan.book, max(plan.odds.tiers, key=plan.odds.tiers.__getitem__))
    return Prospect(plan.label, plan.counts, shift) if plan.counts else None
