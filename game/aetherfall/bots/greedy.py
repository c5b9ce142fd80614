"""The `greedy` bot takes the action that deals most, however slow, or else moves toward something."""

import numpy as np

from game.aetherfall.bots.objective_tasks import choose_destination, objective_command
from game.aetherfall.plans.plan_types import AttackPlan, CastPlan
from game.aetherfall.view import AetherfallView
from game.engine.bots.bot import Bot, first_legal
from game.engine.commands import ClearJam, Command, Draw, EndTurn, Move, Reload, Stand
from rules.aetherfall import wounds_and_exhaustion
from rules.aetherfall.dice_pools import Pool


class AetherfallGreedyBot(Bot[AetherfallView]):
    def act(self, view: AetherfallView) -> Command:
        loadout = view.actor.state.loadout
        attack_commands = [command for action in view.actions if action.aimed for command in action.commands]
        best = max(attack_commands, key=lambda attack_command: _damage(view, attack_command), default=None)
        disarmed = loadout.ready == loadout.bare or loadout.in_hand.fault
        return (
            objective_command(view)
            or (best if best and _damage(view, best) else None)
            or first_legal(view, Stand(), ClearJam(), Reload())
            or (first_legal(view, *map(Draw, range(loadout.bare))) if disarmed else None)
            or self._advance(view)
            or EndTurn()
        )

    def _advance(self, view: AetherfallView) -> Command | None:
        way, here = choose_destination(view, self.memory).way, view.actor.footprint
        if way is None:
            return None
        ahead = np.where(np.isfinite(view.reach.metres).any(axis=0) & view.reach.stops, way, np.inf)
        y, x = divmod(int(ahead.argmin()), ahead.shape[1])
        return Move((x, y)) if ahead[y, x] < way[here.y, here.x] else None


def _damage(view: AetherfallView, attack_command: Command) -> float:
    plan = view.preview(attack_command)
    if isinstance(plan, CastPlan) and wounds_and_exhaustion.ep(view.actor.state):
        tiers = zip(plan.odds.tiers.values(), plan.spell.tiers, strict=True)
        return sum(chance * Pool.of(working.damage).mean for chance, working in tiers)
    return plan.odds.damage if isinstance(plan, AttackPlan) else 0
