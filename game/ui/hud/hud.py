"""Lays the panels out round the battlefield."""

from collections.abc import Mapping
from typing import Generic

from pygame import FRect
from typing_extensions import TypeVar

from game.engine.view import View
from game.match.planner import Planning
from game.render.theme import CHOICE, MARGIN
from game.ui.board.camera import Camera
from game.ui.board.event_animator import EventAnimator
from game.ui.hud import control_hints
from game.ui.hud.action_bar import ASK, RIDE_ON, WHY, WIDTH, Bar, is_passenger, paint_actions
from game.ui.hud.banner import paint_banner
from game.ui.hud.control_hints import Hints, paint_hints
from game.ui.hud.handlers import HudHandlers
from game.ui.hud.log_panel import paint_log
from game.ui.hud.minimap import Minimap
from game.ui.hud.objective_panel import paint_objectives
from game.ui.hud.unit_card import paint_card
from game.ui.toolkit import layer as anchors
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.layer import PanelLayer

V = TypeVar("V", bound=View, default=View)
BAR_OFFSET = 52
"""The unit card is wider than the preview, so the bar between them is off centre by this much."""
BELOW_STRIP = 112
GAP = 12
TALL_CARD = 420
LOG_PAGE = 40
SIDE_PANELS = 824
"""The width that the card and the preview take from the bottom edge, with their gaps."""
TOP_PANELS = 696


class Hud(Generic[V]):
    """Each ruleset has its own, for the order of play and the preview."""

    def __init__(self, layer: PanelLayer, colours: Mapping[str, str], minimap: Minimap) -> None:
        self.handlers = HudHandlers()
        self.log_open = False
        self.log_scroll = 0
        self.preview_box = FRect()
        self.below = 0.0
        """How far down the middle of the screen its panels reach."""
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
        view: V,
        stage: EventAnimator[V],
        camera: Camera,
        planning: Planning[V] | None,
        inspected: int | None,
        notice: str,
        footer: Canvas | None = None,
        advice: Hints | None = None,
    ) -> None:
        """A `footer` takes the place of the action bar, and `advice` that of the preview."""
        layer = self._layer
        acting = view.units[view.active].side if view.active is not None else None
        objectives = layer.paint(paint_objectives, view, view.side or acting, self._colours)
        layer.place(objectives, anchors.TOP_LEFT)
        self._lay_out_order(view, stage, planning)
        if text := notice or stage.banner:
            self.stack(layer.paint(paint_banner, text, CHOICE, self.room))
        # Room is kept for a tall card, so that the minimap holds still as cards come and go.
        card = max(TALL_CARD, self._card(view, planning, inspected))
        top, bottom = MARGIN + objectives.height + GAP, layer.height - MARGIN - card - GAP
        self._minimap.lay_out(layer, top, bottom, view, self._colours, camera)
        if planning:
            self._bar = view.turn, _bar(planning)
        if footer:
            layer.place(footer, anchors.BOTTOM, dx=BAR_OFFSET)
        elif self._bar and self._bar[0] == view.turn:
            room = min(WIDTH, layer.width - 2 * MARGIN - SIDE_PANELS)
            layer.place(layer.paint(paint_actions, self._bar[1], room), anchors.BOTTOM, dx=BAR_OFFSET)
        elif not view.outcome:
            layer.place(layer.paint(paint_banner, *self._status(view, stage)), anchors.BOTTOM, dx=BAR_OFFSET)
        preview = self._preview(planning) if planning and advice is None else None
        usual = control_hints.planning() if planning else control_hints.watching()
        preview = preview or layer.paint(paint_hints, usual if advice is None else advice)
        layer.place(preview, anchors.BOTTOM_RIGHT)
        self.preview_box = FRect(layer.placed[-1][1], (preview.width, preview.height))
        self._log(stage, layer.height - 2 * MARGIN - preview.height - GAP)

    def _lay_out_order(self, view: V, stage: EventAnimator[V], planning: Planning[V] | None) -> None:
        """At the top, and sets how far `below` that reaches."""
        raise NotImplementedError

    def _preview(self, planning: Planning[V]) -> Canvas | None:
        raise NotImplementedError

    def _status(self, view: V, stage: EventAnimator[V]) -> tuple[str, str]:
        """What is going on while nobody at the screen is to act, and its colour."""
        if view.active is None:
            return "Something moves out of sight", CHOICE
        unit = view.units[view.active]
        return f"{unit.name} acts", self._colours[unit.side]

    def _spending(self, planning: Planning[V]) -> tuple[int, int]:
        """The AP and rounds of the move and the shot that are being weighed."""
        return 0, 0

    @property
    def room(self) -> float:
        """The width between the panels in the top corners."""
        return self._layer.width - 2 * MARGIN - TOP_PANELS

    def stack(self, panel: Canvas) -> None:
        """Under whatever is in the middle of the top."""
        self._layer.place(panel, anchors.TOP, dy=self.below)
        self.below += panel.height + GAP / 2

    def turn_page(self, view: View) -> None:
        """Of the initiative strip, until the turn ends."""
        self._paged = view.turn, self._page(view) + 1

    def _page(self, view: View) -> int:
        return self._paged[1] if self._paged[0] == view.turn else 0

    def _card(self, view: View, planning: Planning[V] | None, inspected: int | None) -> float:
        """Returns its height."""
        asked = view.decision and view.decision.about
        self._carded = asked or (view.active if view.active is not None else self._carded)
        id = inspected if inspected in view.units else self._carded
        if id is None or id not in view.units:
            return 0
        cost, rounds = self._spending(planning) if planning and id == view.active else (0, 0)
        card = self._layer.paint(_paint_unit, view, id, self._colours[view.units[id].side], cost, rounds)
        self._layer.place(card, anchors.BOTTOM_LEFT)
        return card.height

    def _log(self, stage: EventAnimator[V], room: float) -> None:
        entries = stage.log.entries
        self.log_scroll = min(max(0, self.log_scroll), len(entries) - 1) if self.log_open else 0
        shown = entries[: len(entries) - self.log_scroll][-LOG_PAGE:]
        self._layer.place(self._layer.paint(paint_log, shown, room, self.log_open), anchors.TOP_RIGHT)


def _paint_unit(scale: float, view: View, id: int, colour: str, cost: int, rounds: int) -> Canvas:
    return paint_card(scale, view.card(id), colour, cost, rounds, view.book)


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
        [*view.actions, *[RIDE_ON] * is_passenger(view), ASK, WHY],
        special or planner.selected,
        move_label,
        aim,
        view.aimable,
        planner.shelf,
        view.can_undo,
        spent,
    )
