"""Aetherfall's HUD adds the timing track, and its own card and previews."""

import pygame

from game.aetherfall.plans.plan_types import AetherfallPlan, AttackPlan, CastPlan, TreatPlan
from game.aetherfall.view import AetherfallView
from game.engine.decisions import Decision
from game.match.aetherfall.hints import describe_command
from game.match.click_planner import Planning
from game.render.theme import HIGHLIGHT
from game.ui.aetherfall.attack_preview import shot_preview, treatment_preview
from game.ui.aetherfall.dilemma_prompt import dilemma_prompt
from game.ui.aetherfall.timing_track import PreviewedAction, place_timing_track
from game.ui.aetherfall.unit_card import aetherfall_card
from game.ui.board.event_animator import EventAnimator
from game.ui.hud.action_keys import COMMON_KEYS
from game.ui.hud.hud import GAP, Hud
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.layer import BOTTOM_LEFT
from rules.aetherfall import balance


class AetherfallHud(Hud[AetherfallView]):
    KEYS = COMMON_KEYS.extended(
        numbers={"spells-harm": 3, "spells-aid": 4, "spells-weave": 6}, letters={"defend": pygame.K_v}
    )
    BAR_WIDTH = 912
    """A caster has nine large buttons."""
    _describe_command = staticmethod(describe_command)

    def _place_turn_order(
        self,
        view: AetherfallView,
        animator: EventAnimator[AetherfallView],
        planning: Planning[AetherfallView] | None,
    ) -> None:
        self.below = 0
        if not view.deploying:
            now, previewed = (
                max(view.count, animator.count),
                _previewed_action(planning) if planning else None,
            )
            height = place_timing_track(
                self._layer, view, self._colours, now, previewed, self.room, self.handlers
            )
            self.below = height + GAP

    def _place_card(
        self, view: AetherfallView, unit: int, planning: Planning[AetherfallView] | None
    ) -> float:
        card = self._layer.build(aetherfall_card, view, unit, self._colours[view.units[unit].side])
        self._layer.place(card, BOTTOM_LEFT)
        return card.height

    def _status(self, view: AetherfallView, animator: EventAnimator[AetherfallView]) -> tuple[str, str]:
        return f"Count {animator.count}", HIGHLIGHT

    def _own_prompt(self, decision: Decision) -> Canvas:
        return self._layer.build(dilemma_prompt, decision, self.handlers)

    def _preview(self, planning: Planning[AetherfallView]) -> Canvas | None:
        view, click = planning.view, planning.preview
        for action in view.actions:
            hovered = action.id == planning.hovered_action and action.commands and not action.aimed
            if hovered and isinstance(plan := view.preview(action.commands[0]), TreatPlan):
                return self._layer.build(treatment_preview, view.book, action.label, plan)
        if (shot := click.focus) and shot.target.id in view.units:
            move_counts = click.move.counts if isinstance(click.move, AetherfallPlan) else 0
            return self._layer.build(shot_preview, view, shot, self._colours[shot.target.side], move_counts)
        return None


def _previewed_action(planning: Planning[AetherfallView]) -> PreviewedAction | None:
    """Return the action of the button under the pointer, or else of a click on the board."""
    view, click = planning.view, planning.preview
    for action in view.actions:
        if planning.hovered_action in (action.id, action.group) and not action.reason and action.commands:
            return _summarise(view.preview(action.commands[0]))
    plan = click.move or (click.focus.plan if click.focus else None)
    return _summarise(plan) if isinstance(plan, AetherfallPlan) else None


def _summarise(plan: AetherfallPlan) -> PreviewedAction | None:
    shift = plan.attack.shift if isinstance(plan, AttackPlan) else 0
    if isinstance(plan, CastPlan):
        likeliest_tier = max(plan.odds.tiers, key=plan.odds.tiers.__getitem__)
        shift = balance.spell_shift(plan.book, likeliest_tier)
    return PreviewedAction(plan.label, plan.counts, shift) if plan.counts else None
