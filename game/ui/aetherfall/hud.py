"""The timing track, and the preview."""

from game.battle.aetherfall.plans.plan import AetherPlan, AttackPlan, CastPlan, TreatPlan
from game.battle.aetherfall.view import AetherView
from game.ui import layer as anchors
from game.ui.aetherfall.preview import paint_shot, paint_treatment
from game.ui.aetherfall.track import Prospect, paint_track
from game.ui.board.stage import Stage
from game.ui.canvas import Canvas
from game.ui.hud.hud import GAP, Hud
from game.ui.planner import Planning
from game.ui.theme import CHOICE
from rules.aetherfall import balance


class AetherHud(Hud[AetherView]):
    def _lay_out_order(
        self, view: AetherView, stage: Stage[AetherView], planning: Planning[AetherView] | None
    ) -> None:
        self.below = 0
        if not view.deploying:
            now, prospect = max(view.count, stage.count), _prospect(planning) if planning else None
            track = self._layer.paint(paint_track, view, self._colours, now, prospect, self.room)
            self._layer.place(track, anchors.TOP)
            self.below = track.height + GAP

    def _status(self, view: AetherView, stage: Stage[AetherView]) -> tuple[str, str]:
        return f"Count {stage.count}", CHOICE

    def _preview(self, planning: Planning[AetherView]) -> Canvas | None:
        view = planning.view
        for action in view.actions:
            hovered = action.id == planning.hovered_action and action.commands and not action.aimed
            if hovered and isinstance(plan := view.preview(action.commands[0]), TreatPlan):
                return self._layer.paint(paint_treatment, action.label, plan, view)
        if (shot := planning.forecast.focus) and shot.target.id in view.units:
            wait = planning.forecast.move.counts if isinstance(planning.forecast.move, AetherPlan) else 0
            return self._layer.paint(paint_shot, shot, view, self._colours[shot.target.side], wait)
        return None


def _prospect(planning: Planning[AetherView]) -> Prospect | None:
    """Of the button under the pointer, or else of what a click would do."""
    view, forecast = planning.view, planning.forecast
    for action in view.actions:
        if planning.hovered_action in (action.id, action.group) and not action.reason and action.commands:
            return _of(view.preview(action.commands[0]))
    plan = forecast.move or (forecast.focus.plan if forecast.focus else None)
    return _of(plan) if isinstance(plan, AetherPlan) else None


def _of(plan: AetherPlan) -> Prospect | None:
    shift = plan.attack.shift if isinstance(plan, AttackPlan) else 0
    if isinstance(plan, CastPlan):
        shift = balance.spell_shift(plan.book, max(plan.odds.tiers, key=plan.odds.tiers.__getitem__))
    return Prospect(plan.label, plan.counts, shift) if plan.counts else None
