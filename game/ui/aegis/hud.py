"""The initiative strip, a Behemoth's Vitality, and the preview."""

from game.aegis.plans.blast_landing import BlastPlan
from game.aegis.plans.plan_types import AegisPlan, CheckPlan, ContestPlan, ImpactPlan, MovePlan
from game.aegis.view import AegisView
from game.match.planner import Planning
from game.ui.aegis.area_preview import paint_blast, paint_cone, paint_impact
from game.ui.aegis.attack_preview import paint_check, paint_shot
from game.ui.aegis.initiative_strip import paint_initiative
from game.ui.board.event_animator import EventAnimator
from game.ui.hud import control_hints
from game.ui.hud.control_hints import paint_hints
from game.ui.hud.hud import BELOW_STRIP, Hud
from game.ui.hud.unit_card import paint_vitality
from game.ui.toolkit import layer as anchors
from game.ui.toolkit.canvas import Canvas

MOST_GIANTS = 2


class AegisHud(Hud[AegisView]):
    def _lay_out_order(
        self, view: AegisView, stage: EventAnimator[AegisView], planning: Planning[AegisView] | None
    ) -> None:
        layer = self._layer
        if view.order:
            layer.place(
                layer.paint(paint_initiative, view, self._colours, self._page(view), self.room), anchors.TOP
            )
        self.below = BELOW_STRIP
        for giant in [unit for unit in view.units.values() if unit.behemoth and unit.able][:MOST_GIANTS]:
            self.stack(layer.paint(paint_vitality, view.card(giant.id), self._colours[giant.side], view.book))

    def _preview(self, planning: Planning[AegisView]) -> Canvas | None:
        layer, view = self._layer, planning.view
        for action in planning.view.actions:
            if action.id == planning.hovered_action and action.commands and not action.aimed:
                plan = planning.view.preview(action.commands[0])
                if isinstance(plan, ContestPlan) or (isinstance(plan, CheckPlan) and plan.check):
                    return layer.paint(paint_check, action.label, plan, view.book)
                if isinstance(plan, ImpactPlan):
                    return layer.paint(paint_impact, planning.view, action.commands[0], self._colours)
        if isinstance(area := planning.forecast.area, BlastPlan):
            return layer.paint(paint_blast, planning.view, planning.forecast, self._colours)
        if isinstance(area, ImpactPlan) and planning.forecast.command:
            return layer.paint(paint_impact, planning.view, planning.forecast.command, self._colours)
        if area:
            return layer.paint(paint_cone, planning.view, planning.forecast, self._colours)
        if planning.planner.pointing(planning.view):
            return layer.paint(paint_hints, control_hints.aiming())
        if (shot := planning.forecast.focus) and shot.target.id in view.units:
            return layer.paint(
                paint_shot, shot, view.card(shot.target.id), self._colours[shot.target.side], view.book
            )
        return None

    def _spending(self, planning: Planning[AegisView]) -> tuple[int, int]:
        forecast, loaded = planning.forecast, planning.view.actor.state.loadout.in_hand.rounds
        ap, shot = forecast.move.ap if isinstance(forecast.move, MovePlan) else 0, forecast.focus
        plan = forecast.area or (shot.plan if shot and not shot.objection else None)
        if not isinstance(plan, AegisPlan):
            return ap, 0
        fires = plan.after and not isinstance(plan, ContestPlan)
        return ap + plan.ap, loaded - plan.after.loadout.in_hand.rounds if plan.after and fires else 0
