"""Lays the panels out round the battlefield."""

from collections.abc import Mapping

from game.battle.plans.landing import BlastPlan
from game.battle.plans.plan import AttackPlan, CheckPlan, ContestPlan, ImpactPlan
from game.battle.view import View
from game.ui import layer as anchors
from game.ui.board.camera import Camera
from game.ui.board.stage import Stage
from game.ui.canvas import Canvas
from game.ui.hud.actions import Bar, paint_actions
from game.ui.hud.area import paint_blast, paint_cone, paint_impact
from game.ui.hud.card import paint_card, paint_vitality
from game.ui.hud.initiative import paint_initiative
from game.ui.hud.log import paint_log
from game.ui.hud.minimap import Minimap
from game.ui.hud.objectives import paint_banner, paint_objectives
from game.ui.hud.offer import paint_offer
from game.ui.hud.preview import paint_check, paint_hints, paint_shot
from game.ui.layer import Layer
from game.ui.planner import Planning, aimable
from game.ui.theme import CHOICE, MARGIN
from rules.aegis.behemoth import is_behemoth

BAR_OFFSET = 52
"""The unit card is wider than the preview, so the bar between them is off centre by this much."""
BELOW_STRIP = 112
GAP = 12
MOST_GIANTS = 2
TALL_CARD = 420
LOG_PAGE = 40
PLANNING_HINTS = (
    ("Click", "Move there, or attack it"),
    ("Tab", "Next target; Enter attacks"),
    ("F1", "All the controls"),
)
AIMING_HINTS = (("Click", "Aim it at a cell"), ("Tab", "Next enemy; Enter lets fly"), ("Esc", "Put it away"))
WATCHING_HINTS = (("Space", "Skip ahead"),)


class Hud:
    def __init__(self, layer: Layer, colours: Mapping[str, str], minimap: Minimap) -> None:
        self.log_open = False
        self.log_scroll = 0
        self._minimap = minimap
        self._paged: tuple[object, int] = None, 0
        """The turn in which the initiative strip was paged, and how often."""
        self._layer = layer
        self._colours = colours
        self._carded: int | None = None
        self._bar: tuple[object, Bar] | None = None
        """It stays up while the unit's own commands play out."""

    def lay_out(
        self,
        view: View,
        stage: Stage,
        camera: Camera,
        planning: Planning | None,
        inspected: int | None,
        notice: str,
    ) -> None:
        layer = self._layer
        acting = view.units[view.active].side if view.active is not None else None
        objectives = layer.paint(paint_objectives, view, view.side or acting, self._colours)
        layer.place(objectives, anchors.TOP_LEFT)
        if view.order:
            layer.place(layer.paint(paint_initiative, view, self._colours, self._page(view)), anchors.TOP)
        below: float = BELOW_STRIP
        for giant in [unit for unit in view.units.values() if is_behemoth(unit.state) and unit.able][
            :MOST_GIANTS
        ]:
            bar = layer.paint(paint_vitality, view.card(giant.id), self._colours[giant.side])
            layer.place(bar, anchors.TOP, dy=below)
            below += bar.height + GAP / 2
        if text := notice or stage.banner:
            layer.place(layer.paint(paint_banner, text, CHOICE), anchors.TOP, dy=below)
        # Room is kept for a tall card, so that the minimap holds still as cards come and go.
        card = max(TALL_CARD, self._card(view, planning, inspected))
        top, bottom = MARGIN + objectives.height + GAP, layer.height - MARGIN - card - GAP
        self._minimap.lay_out(layer, top, bottom, view, self._colours, camera)
        if planning:
            self._bar = (view.round, view.active), _bar(planning)
        if view.decision and view.decision.offer and not stage.busy:
            layer.place(layer.paint(paint_offer, view.decision), anchors.BOTTOM, dx=BAR_OFFSET)
        elif self._bar and self._bar[0] == (view.round, view.active):
            layer.place(layer.paint(paint_actions, self._bar[1]), anchors.BOTTOM, dx=BAR_OFFSET)
        elif not view.outcome:
            layer.place(layer.paint(_paint_status, view, self._colours), anchors.BOTTOM, dx=BAR_OFFSET)
        preview = self._preview(view, planning)
        layer.place(preview, anchors.BOTTOM_RIGHT)
        self._log(stage, layer.height - 2 * MARGIN - preview.height - GAP)

    def turn_page(self, view: View) -> None:
        """Of the initiative strip, until the turn ends."""
        self._paged = (view.round, view.active), self._page(view) + 1

    def _page(self, view: View) -> int:
        return self._paged[1] if self._paged[0] == (view.round, view.active) else 0

    def _card(self, view: View, planning: Planning | None, inspected: int | None) -> float:
        """Returns its height."""
        asked = view.decision.offer.unit if view.decision and view.decision.offer else None
        self._carded = asked or (view.active if view.active is not None else self._carded)
        id = inspected if inspected in view.units else self._carded
        if id is None or id not in view.units:
            return 0
        cost, rounds = _spending(planning) if planning and id == view.active else (0, 0)
        card = self._layer.paint(_paint_unit, view, id, self._colours[view.units[id].side], cost, rounds)
        self._layer.place(card, anchors.BOTTOM_LEFT)
        return card.height

    def _preview(self, view: View, planning: Planning | None) -> Canvas:
        layer = self._layer
        if planning is None:
            return layer.paint(paint_hints, WATCHING_HINTS)
        for action in planning.view.actions:
            if action.id == planning.hovered_action and action.commands and not action.aimed:
                plan = planning.view.preview(action.commands[0])
                if isinstance(plan, ContestPlan) or (isinstance(plan, CheckPlan) and plan.check):
                    return layer.paint(paint_check, action.label, plan)
                if isinstance(plan, ImpactPlan):
                    return layer.paint(paint_impact, planning.view, action.commands[0], self._colours)
        if isinstance(area := planning.forecast.area, BlastPlan):
            return layer.paint(paint_blast, planning.view, planning.forecast, self._colours)
        if isinstance(area, ImpactPlan) and planning.forecast.command:
            return layer.paint(paint_impact, planning.view, planning.forecast.command, self._colours)
        if area:
            return layer.paint(paint_cone, planning.forecast, self._colours)
        if planning.planner.pointing(planning.view):
            return layer.paint(paint_hints, AIMING_HINTS)
        if shot := planning.forecast.focus:
            return layer.paint(paint_shot, shot, view.card(shot.target.id), self._colours[shot.target.side])
        return layer.paint(paint_hints, PLANNING_HINTS)

    def _log(self, stage: Stage, room: float) -> None:
        entries = stage.log.entries
        self.log_scroll = min(max(0, self.log_scroll), len(entries) - 1) if self.log_open else 0
        shown = entries[: len(entries) - self.log_scroll][-LOG_PAGE:]
        self._layer.place(
            self._layer.paint(paint_log, shown, room if self.log_open else None), anchors.TOP_RIGHT
        )


def _paint_unit(scale: float, view: View, id: int, colour: str, cost: int, rounds: int) -> Canvas:
    return paint_card(scale, view.card(id), colour, cost, rounds)


def _paint_status(scale: float, view: View, colours: Mapping[str, str]) -> Canvas:
    if view.active is None:
        return paint_banner(scale, "Something moves out of sight", CHOICE)
    unit = view.units[view.active]
    return paint_banner(scale, f"{unit.name} acts", colours[unit.side])


def _bar(planning: Planning) -> Bar:
    view, planner = planning.view, planning.planner
    spent = all(action.reason or not action.cost or action.cost.startswith("0") for action in view.actions)
    aim = planner.aim if planner.aiming(view) else None
    special = next(
        (action.id for action in view.actions if action.pace and action.pace is planner.pace), None
    )
    move_label = (
        "Drive" if view.actor.aboard else planner.pace.label if planner.pace and not special else "Move"
    )
    return Bar(
        view.actions,
        special or planner.selected,
        move_label,
        aim,
        aimable(view),
        planner.shelf,
        view.can_undo,
        spent,
    )


def _spending(planning: Planning) -> tuple[int, int]:
    """The AP and rounds of the move and the shot that are being weighed."""
    forecast = planning.forecast
    ap, rounds = forecast.move.ap if forecast.move else 0, 0
    if area := forecast.area:
        return area.ap, planning.view.actor.state.loadout.in_hand.rounds - area.after.loadout.in_hand.rounds
    if (shot := forecast.focus) and shot.plan and not shot.objection:
        ap += shot.plan.ap
        if isinstance(shot.plan, AttackPlan):
            rounds = planning.view.actor.state.loadout.in_hand.rounds - shot.plan.after.loadout.in_hand.rounds
    return ap, rounds
