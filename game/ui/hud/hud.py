"""The HUD places the panels round the battlefield."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Generic

from pygame import FRect
from typing_extensions import TypeVar

from game.engine.bots.reasoning import Reasoning
from game.engine.card_and_action_types import Action, ActionGroup
from game.engine.commands import Command
from game.engine.decisions import Decision
from game.engine.forecast import Forecast
from game.engine.view import View
from game.match.click_planner import Planning
from game.match.hints import Hint
from game.match.selection import ATTACK, MOVE
from game.match.standing_orders import Stop
from game.render.theme import HIGHLIGHT, MARGIN
from game.ui.board.camera import Camera
from game.ui.board.event_animator import EventAnimator
from game.ui.hud import control_hints
from game.ui.hud.action_bar import USUAL_BAR_WIDTH, BarState, action_bar, offered_buttons
from game.ui.hud.action_keys import COMMON_KEYS
from game.ui.hud.banner import banner, casualty_banner
from game.ui.hud.button_places import ButtonPlaces, PlacedButtons
from game.ui.hud.card_size import CardSize
from game.ui.hud.control_hints import Hints, hints_panel
from game.ui.hud.countermeasures_panel import countermeasures_panel
from game.ui.hud.forecast_key import hints_with_key
from game.ui.hud.handlers import HudHandlers
from game.ui.hud.hint_panel import hint_panel, reasons_panel
from game.ui.hud.log_panel import SHORT_LOG_HEIGHT, log_panel
from game.ui.hud.minimap import Minimap
from game.ui.hud.objective_panel import objective_panel
from game.ui.hud.odds_and_modifiers import PREVIEW_WIDTH
from game.ui.hud.orders_panel import stop_panel
from game.ui.hud.parts import SIDE_WIDTH
from game.ui.hud.table_dice_prompt import dice_prompt
from game.ui.hud.unit_card import CARD_WIDTH
from game.ui.toolkit.canvas import Canvas, Handler
from game.ui.toolkit.layer import BOTTOM, BOTTOM_LEFT, BOTTOM_RIGHT, TOP, TOP_LEFT, TOP_RIGHT, PanelLayer
from game.ui.toolkit.style import MEDIUM
from game.ui.toolkit.unchanged import unchanged

V = TypeVar("V", bound=View, default=View)
GAP = MEDIUM
BAR_OFFSET = (CARD_WIDTH - PREVIEW_WIDTH) / 2
"""The unit card is wider than the preview, so the bar between them is off centre by this much."""
TALL_CARD = 420
MOST_CARD_SHARE = 0.6
"""The card and the advice over it may take this share of the screen's height."""
MOST_LOG_ENTRIES = 40


class Hud(Generic[V]):
    """The panels of a battle. Each game's subclass adds its turn order, card, previews and prompts."""

    KEYS = COMMON_KEYS
    BAR_WIDTH = USUAL_BAR_WIDTH

    def __init__(self, layer: PanelLayer, colours: Mapping[str, str], minimap: Minimap) -> None:
        self.handlers = HudHandlers()
        self.order_actions: Sequence[Action] = ()
        """The buttons that give standing orders, which follow the actor's own."""
        self.log_open = False
        self.log_scroll = 0
        self.card_size = CardSize()
        self.working_open = False
        """Whether a preview lists each part of its Target Number."""
        self.preview_box = FRect()
        self.below = 0.0
        """How far down the panels at the top of the screen's middle reach."""
        self._layer, self._colours, self._minimap = layer, colours, minimap
        self._page_turns: tuple[object, int] = None, 0
        """The turn in which the turn order was paged, and how many times."""
        self._card_unit: int | None = None
        self._bar: tuple[object, BarState, PlacedButtons] | None = None
        """The last action bar and its turn. It stays up while the unit's own commands are animated."""
        self._places = ButtonPlaces()
        self.forecast: Forecast | None = None
        self.stop: tuple[Stop, Handler] | None = None
        """Why orders stopped, and what goes on with them. It is above the banners, which come and go."""
        self.tip: Canvas | None = None
        """A first-time tip, which goes under the objectives whenever the card leaves room for it."""
        self.tip_is_placed = False

    def lay_out(
        self,
        view: V,
        animator: EventAnimator[V],
        camera: Camera,
        planning: Planning[V] | None,
        inspected: int | None,
        notice: str,
        footer: Canvas | None = None,
        hints: Hints | None = None,
    ) -> None:
        """Place every panel. A `footer` replaces the action bar, and `hints` replace the preview."""
        layer, handlers = self._layer, self.handlers
        acting_side = view.units[view.active].side if view.active is not None else None
        objectives = layer.build(objective_panel, view, view.side or acting_side, self._colours, handlers)
        layer.place(objectives, TOP_LEFT)
        self._place_turn_order(view, animator, planning)
        if self.stop:
            self.stack(layer.build(stop_panel, *self.stop, self.room))
        if text := notice or animator.banner:
            self.stack(layer.build(banner, text, HIGHLIGHT, self.room))
        for line in animator.casualties.lines:
            self.stack(layer.build(casualty_banner, line, self.room))
        card_view = animator.view_after_blow or view
        unit = self._unit_on_card(view, inspected, None if planning else animator.defender)
        card_height = self._place_card(card_view, unit, planning) if unit and unit in card_view.units else 0
        if planning and not planning.planner.pointing(planning.view):
            for advice in self._advice(planning):
                card_height += self._place_advice(advice, card_height)
        # Room is kept for a tall card, so that the minimap holds still as cards come and go.
        top, bottom = MARGIN + objectives.height + GAP, layer.area.bottom - max(TALL_CARD, card_height) - GAP
        top = self._place_tip(top, layer.area.bottom - card_height - GAP)
        self._minimap.lay_out(layer, top, bottom, view, self._colours, camera, handlers.toggle_minimap)
        if planning:
            self._update_bar(view, self._bar_state(planning))
        if footer := footer or self._bar_or_status(view, animator):
            layer.place(footer, BOTTOM, dx=BAR_OFFSET)
        preview = self._preview_or_hints(planning, hints)
        layer.place(preview, BOTTOM_RIGHT)
        self.preview_box = FRect(layer.placed[-1][1], (preview.width, preview.height))
        self._place_log(animator, layer.area.height - preview.height - GAP)

    def _advice(self, planning: Planning[V]) -> Iterator[Canvas]:
        """Yield the panels that say what the actor could do for a friend, from the bottom up."""
        if found := planning.countermeasures:
            yield self._layer.build(countermeasures_panel, found, self._describe_command, self.handlers)

    def _place_advice(self, panel: Canvas, card_height: float) -> float:
        """Place a panel over the card unless that is tall, and return the height that it takes."""
        if card_height + panel.height > self._layer.area.height * MOST_CARD_SHARE:
            return 0
        self._layer.place(panel, BOTTOM_LEFT, dy=-card_height - GAP / 2)
        return panel.height + GAP / 2

    def _place_tip(self, top: float, bottom: float) -> float:
        """Place the tip between two heights if it fits, and return where the room under it begins."""
        self.tip_is_placed = self.tip is not None and top + self.tip.height <= bottom
        if not (self.tip and self.tip_is_placed):
            return top
        self._layer.place_at(self.tip, (MARGIN, top))
        return top + self.tip.height + GAP

    @property
    def room(self) -> float:
        """Return the width between the panels in the top corners."""
        return self._layer.area.width - 2 * (SIDE_WIDTH + GAP)

    def stack(self, panel: Canvas) -> None:
        """Place a panel under those at the top of the screen's middle."""
        self._layer.place(panel, TOP, dy=self.below)
        self.below += panel.height + GAP / 2

    def stack_hint(self, hint: Hint) -> None:
        self.stack(self._layer.build(hint_panel, hint, self._describe_command, self.room, self.handlers.hint))

    def stack_reasons(self, reasoning: Reasoning | None, hinted: bool) -> None:
        self.stack(self._layer.build(reasons_panel, reasoning, self._describe_command, hinted, self.room))

    def decision_prompt(self, view: V, decision: Decision, faces_so_far: tuple[int, ...]) -> Canvas:
        """Return the footer that asks a decision. The faces are those just entered for the same roll."""
        if decision.offer or decision.dilemma:
            return self._own_prompt(decision)
        roller = view.units.get(decision.roller or 0)
        name = roller.name if roller else "Your side"
        return self._layer.build(dice_prompt, decision, name, faces_so_far, self.handlers)

    def turn_page(self, view: View) -> None:
        """Show the next page of the turn order, until the turn ends."""
        self._page_turns = view.turn, self._page(view) + 1

    def _place_turn_order(self, view: V, animator: EventAnimator[V], planning: Planning[V] | None) -> None:
        """Place the game's order of play at the top, and set `below`."""
        raise NotImplementedError

    def _place_card(self, view: V, unit: int, planning: Planning[V] | None) -> float:
        """Place a unit's card at the bottom left, and return its height."""
        raise NotImplementedError

    def _preview(self, planning: Planning[V]) -> Canvas | None:
        """Return the preview of whatever is pointed at, if it has one."""
        raise NotImplementedError

    def _own_prompt(self, decision: Decision) -> Canvas:
        """Return the prompt for an offer or a dilemma."""
        raise NotImplementedError

    def _status(self, view: V, animator: EventAnimator[V]) -> tuple[str, str] | None:
        """Return what is seen going on while nobody at the screen is to act, and its colour."""
        if view.active is None:
            return None
        unit = view.units[view.active]
        return f"{unit.name} acts", self._colours[unit.side]

    @staticmethod
    def _describe_command(view: V, command: Command) -> str | None:
        """Return a hint's words for a command that only this game has, or None to use its button's label."""
        return None

    def _bar_state(self, planning: Planning[V]) -> BarState:
        view, planner = planning.view, planning.planner
        pace = planner.pace
        pace_button = next((each.id for each in view.actions if pace and each.pace is pace), None)
        move_label = pace.label if pace and not pace_button else "Move"
        attacks = [action for action in view.actions if action.menu_group is ActionGroup.ATTACK]
        attacking = planner.selected in (each.id for each in attacks) or (
            bool(attacks and planner.target) and planner.selected == MOVE
        )
        return BarState(
            [*view.actions, *self.order_actions],
            ATTACK if attacking else pace_button or planner.selected,
            planner.menu_group,
            view.can_undo,
            move_label,
            self.KEYS,
            _first_open([*(each for each in planner.attacks(view) if each in attacks), *attacks]),
        )

    def _update_bar(self, view: V, state: BarState) -> None:
        if self._bar is None or self._bar[0] != view.turn:
            self._places = ButtonPlaces()
        elif unchanged(self._bar[1], state):
            return
        self._bar = (
            view.turn,
            state,
            self._places.place(offered_buttons(state, self.handlers), state.open_group),
        )

    def _page(self, view: View) -> int:
        turn, page = self._page_turns
        return page if turn == view.turn else 0

    def _unit_on_card(self, view: View, inspected: int | None, defender: int | None) -> int | None:
        """Return the unit that is inspected, asked a question or under attack, or else the last to act."""
        asked = view.decision.about if view.decision else None
        self._card_unit = asked or (view.active if view.active is not None else self._card_unit)
        return next((id for id in (inspected, asked, defender, self._card_unit) if id in view.units), None)

    def _bar_or_status(self, view: V, animator: EventAnimator[V]) -> Canvas | None:
        layer = self._layer
        if self._bar and self._bar[0] == view.turn:
            width = min(self.BAR_WIDTH, layer.area.width - CARD_WIDTH - PREVIEW_WIDTH - 2 * GAP)
            return layer.build(action_bar, self._bar[2], width)
        status = None if view.outcome else self._status(view, animator)
        return layer.build(banner, *status) if status else None

    def _preview_or_hints(self, planning: Planning[V] | None, hints: Hints | None) -> Canvas:
        if hints is None:
            if planning and (preview := self._preview(planning)):
                return preview
            if planning and planning.forecast and planning.forecast.threatened.any():
                return self._layer.build(hints_with_key, control_hints.planning())
            hints = control_hints.planning() if planning else control_hints.watching()
        return self._layer.build(hints_panel, hints)

    def _place_log(self, animator: EventAnimator[V], max_height: float) -> None:
        layer, entries = self._layer, animator.log.entries
        self.log_scroll = min(max(0, self.log_scroll), len(entries) - 1) if self.log_open else 0
        shown = entries[: len(entries) - self.log_scroll][-MOST_LOG_ENTRIES:]
        if not self.log_open:
            max_height = min(max_height, SHORT_LOG_HEIGHT)
        layer.place(layer.build(log_panel, shown, max_height, self.log_open, self.handlers), TOP_RIGHT)


def _first_open(actions: list[Action]) -> Action | None:
    return min(actions, key=lambda action: action.reason is not None, default=None)
