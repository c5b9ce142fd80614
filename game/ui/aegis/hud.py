"""Ash & Aegis's HUD adds the initiative strip, a Behemoth's Vitality, and its own card and previews."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

import pygame
from msgspec.structs import replace
from pygame import FRect

from game.aegis.actions.basic_actions import treat_id
from game.aegis.plans.grenade_landing_and_risk import BlastPlan
from game.aegis.plans.plan_types import AegisPlan, CheckPlan, ContestPlan, ImpactPlan, MovePlan
from game.aegis.view import AegisView
from game.engine.card_and_action_types import Action, ActionGroup
from game.engine.decisions import Decision
from game.match.aegis.first_aid import dying_friends, most_urgent_approach
from game.match.aegis.hints import describe_command
from game.match.click_planner import Planning, TableSubject
from game.match.unseen_enemies import nearest_to_the_unseen
from game.ui.aegis.area_preview import blast_preview, cone_preview, impact_preview
from game.ui.aegis.attack_table import attack_table
from game.ui.aegis.card_outlook import outlook
from game.ui.aegis.check_preview import check_preview, contest_preview
from game.ui.aegis.first_aid_panel import first_aid_panel
from game.ui.aegis.initiative_strip import initiative_strip
from game.ui.aegis.overclock_prompt import overclock_prompt
from game.ui.aegis.unit_card import aegis_card, gauges, small_aegis_card, vitality_panel
from game.ui.aegis.unseen_panel import unseen_panel
from game.ui.board.event_animator import EventAnimator
from game.ui.hud import control_hints
from game.ui.hud.action_bar import BarState
from game.ui.hud.action_keys import COMMON_KEYS
from game.ui.hud.bar_buttons import BarButton
from game.ui.hud.handlers import HudHandlers
from game.ui.hud.hud import Hud
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.layer import BOTTOM_LEFT, TOP
from rules.aegis.terms import Seat

BELOW_STRIP = 112
MOST_BEHEMOTHS = 2
RIDE_ON = Action(
    "ride-on",
    "Ride on",
    "seat",
    "End this turn, and each other passenger's until the vehicle moves.",
    ActionGroup.TIMELY,
)


class AegisHud(Hud[AegisView]):
    KEYS = COMMON_KEYS.extended(
        numbers={"burst": 3, "full-auto": 4, "suppress": 6},
        letters={
            "hide": pygame.K_h,
            "search": pygame.K_q,
            "recover": pygame.K_r,
            "break-free": pygame.K_b,
            "choose": pygame.K_k,
            "overwatch": pygame.K_v,
            "board": pygame.K_u,
            "dismount": pygame.K_u,
            "overclock": pygame.K_o,
        },
    )
    _describe_command = staticmethod(describe_command)
    _last_table: object = None
    """The view and the target of the last table of attacks."""

    def _place_turn_order(
        self, view: AegisView, animator: EventAnimator[AegisView], planning: Planning[AegisView] | None
    ) -> None:
        layer, colours = self._layer, self._colours
        if view.order:
            strip = layer.build(
                initiative_strip, view, self.forecast, colours, self._page(view), self.room, self.handlers
            )
            layer.place(strip, TOP)
        self.below = BELOW_STRIP
        behemoths = [unit for unit in view.units.values() if unit.behemoth and unit.able]
        for unit in behemoths[:MOST_BEHEMOTHS]:
            self.stack(layer.build(vitality_panel, view, unit.id, colours[unit.side]))

    def _place_card(self, view: AegisView, unit: int, planning: Planning[AegisView] | None) -> float:
        layer, size, book, shown = self._layer, self.card_size, view.book, view.units[unit]
        card, colour, ahead = view.card(unit), self._colours[shown.side], outlook(view, self.forecast, unit)
        if size.whole:
            panel = layer.build(aegis_card, book, card, colour, ahead, size.toggle, shown.identity.byline)
        else:
            who = shown.identity, shown.health
            panel = layer.build(small_aegis_card, book, card, *who, colour, ahead, size.toggle)
        layer.place(panel, BOTTOM_LEFT)
        # The small card's chips are left out, so that one can be pointed at without the card growing.
        body = (
            FRect(0, 0, panel.width, panel.height) if size.whole else max(panel.solid, key=lambda box: box.h)
        )
        size.box = body.move(layer.placed[-1][1])
        if card.acts:
            ap, rounds = _previewed_spending(planning) if planning and unit == view.active else (0, 0)
            layer.place(layer.build(gauges, book, card, colour, ap, rounds, size.whole), BOTTOM_LEFT)
        return panel.height

    def _advice(self, planning: Planning[AegisView]) -> Iterator[Canvas]:
        # It goes lowest, so that it holds still when the countermeasures have been found.
        for patient in dying_friends(planning.view)[:1]:
            yield self._layer.build(first_aid_panel, planning.view, patient, self.handlers)
        yield from super()._advice(planning)
        if planning.forecast and not planning.forecast.attacks:
            for id, lurkers in islice(nearest_to_the_unseen(planning.view).items(), 1):
                yield self._layer.build(unseen_panel, planning.view.units[id].name, lurkers)

    def _bar_state(self, planning: Planning[AegisView]) -> BarState:
        bar, view = super()._bar_state(planning), planning.view
        extras = [BarButton(RIDE_ON, self.handlers.ride_on)] if is_passenger(view) else []
        actions = bar.actions
        if go_and_stabilise := _go_and_stabilise(view, self.handlers):
            extras.append(go_and_stabilise)
            actions = [each for each in actions if each.id != go_and_stabilise.action.id]
        move_label = "Drive" if view.actor.aboard else bar.move_label
        return bar._replace(actions=actions, move_label=move_label, extras=extras)

    def _own_prompt(self, decision: Decision) -> Canvas:
        return self._layer.build(overclock_prompt, decision, self.handlers)

    def _preview(self, planning: Planning[AegisView]) -> Canvas | None:
        return self._button_preview(planning) or self._board_preview(planning)

    def _button_preview(self, planning: Planning[AegisView]) -> Canvas | None:
        build, view = self._layer.build, planning.view
        for action in view.actions:
            if action.id == planning.hovered_action and action.commands and not action.aimed:
                plan = view.preview(action.commands[0])
                if isinstance(plan, ContestPlan):
                    return build(contest_preview, view.book, action.label, plan)
                if isinstance(plan, CheckPlan) and plan.check:
                    return build(check_preview, view.book, action.label, plan.check)
                if isinstance(plan, ImpactPlan):
                    return build(impact_preview, view, action.commands[0], self._colours)
        return None

    def _board_preview(self, planning: Planning[AegisView]) -> Canvas | None:
        build, view, click, colours = self._layer.build, planning.view, planning.preview, self._colours
        if click.table and click.table.target in view.units:
            return self._attack_table(planning, click.table)
        if isinstance(click.area, BlastPlan):
            toggle = self.handlers.toggle_working
            return build(blast_preview, view, click, colours, planning.forecast, self.working_open, toggle)
        if isinstance(click.area, ImpactPlan) and click.command:
            return build(impact_preview, view, click.command, colours)
        if click.area:
            return build(cone_preview, view, click, colours, planning.forecast)
        if planning.planner.pointing(view):
            return build(control_hints.hints_panel, control_hints.aiming())
        return None

    def _attack_table(self, planning: Planning[AegisView], subject: TableSubject) -> Canvas:
        view, about = planning.view, (subject.there, subject.target)
        forecast = planning.forecast if subject.there is view else None
        settled, self._last_table = forecast is None or about == self._last_table, about
        colour, keys = self._colours[view.units[subject.target].side], self.KEYS.number_keys(view.actions)
        shown = view, subject, planning.planner.aim, colour, keys, forecast
        return self._layer.build(attack_table, *shown, self.handlers, self.working_open, settled)


def is_passenger(view: AegisView) -> bool:
    """Return whether the acting unit is shut inside a vehicle, with no work to do there."""
    unit = view.actor
    return unit.shut_in and unit.aboard is not None and unit.aboard.seat in (Seat.PASSENGER, Seat.CO_PILOT)


def _go_and_stabilise(view: AegisView, handlers: HudHandlers) -> BarButton | None:
    """Return a button that goes to a Dying friend, whose place and key Stabilise then takes."""
    approach = most_urgent_approach(view)
    if approach is None or approach.move is None:
        return None
    stabilise = next((each for each in view.actions if each.id == treat_id(approach.patient)), None)
    if stabilise is None:
        return None
    cost, hint = f"Go there: {approach.ap} AP", "Move to their side. Then press it again."
    action = replace(stabilise, menu_group=ActionGroup.TIMELY, reason=None, cost=cost, hint=hint)
    return BarButton(action, partial(handlers.take_countermeasure, (approach.move,)))


def _previewed_spending(planning: Planning[AegisView]) -> tuple[int, int]:
    """Return the AP and the rounds that the previewed move and attack would spend."""
    click = planning.preview
    move_ap, shot = click.move.ap if isinstance(click.move, MovePlan) else 0, click.focus
    plan = click.area or (shot.plan if shot and not shot.objection else None)
    if not isinstance(plan, AegisPlan):
        return move_ap, 0
    if not plan.after or isinstance(plan, ContestPlan):
        return move_ap + plan.ap, 0
    loaded = planning.view.actor.state.loadout.in_hand.rounds
    return move_ap + plan.ap, loaded - plan.after.loadout.in_hand.rounds
