"""The `greedy` bot: the most damage from one action, however slow, or else a move toward something."""

import numpy as np

from game.aetherfall.bots.objectives import duty, errand
from game.aetherfall.plans.plan_types import AttackPlan, CastPlan
from game.aetherfall.view import AetherfallView
from game.engine.bots.bot import Bot, first_legal
from game.engine.commands import ClearJam, Command, Draw, EndTurn, Move, Reload, Stand
from rules.aetherfall import wounds_and_exhaustion
from rules.aetherfall.dice_pools import Pool


class AetherfallGreedyBot(Bot[AetherfallView]):
    def act(self, view: AetherfallView) -> Command:
        harness = view.actor.state.harness
        orders = [command for action in view.actions if action.aimed for command in action.commands]
        best = max(orders, key=lambda order: _damage(view, order), default=None)
        disarmed = harness.ready == harness.bare or harness.in_hand.fault
        return (
            duty(view)
            or (best if best and _damage(view, best) else None)
            or first_legal(view, Stand(), ClearJam(), Reload())
            or (first_legal(view, *map(Draw, range(harness.bare))) if disarmed else None)
            or self._advance(view)
            or EndTurn()
        )

    def _advance(self, view: AetherfallView) -> Command | None:
        way, here = errand(view, self.memory).way, view.actor.footprint
        if way is None:
            return None
        ahead = np.where(np.isfinite(view.reach.metres).any(axis=0) & view.reach.stops, way, np.inf)
        y, x = divmod(int(ahead.argmin()), ahead.shape[1])
        return Move((x, y)) if ahead[y, x] < way[here.y, here.x] else None


def _damage(view: AetherfallView, order: Command) -> float:
    plan = view.preview(order)
    if isinstance(plan, CastPlan) and wounds_and_exhaustion.ep(view.actor.state):
        tiers = zip(plan.odds.tiers.values(), plan.spell.tiers, strict=True)
        return sum(chance * Pool.of(working.damage).mean for chance, working in tiers)
    return plan.odds.damage if isinstance(plan, AttackPlan) else 0
