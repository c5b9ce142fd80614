"""The `greedy` bot: a baseline that takes its best expected shot, or else walks toward something."""

from game.battle.commands import (
    Attack,
    BreakFree,
    Command,
    Draw,
    EndTurn,
    Extract,
    Reload,
    Stand,
    TakeCover,
    Treat,
)
from game.battle.view import View
from game.bots.bot import Bot
from game.bots.navigation import place_to_search, quarry, stride, way_to
from game.grid.cells import Cell
from rules.aegis.terms import ARMS, Pace, Tag

DROP_WORTH = 25
"""Points of damage that dropping an enemy is worth."""


class GreedyBot(Bot):
    def act(self, view: View) -> Command:
        return (
            first_legal(view, Extract())
            or best_shot(view)
            or first_legal(view, BreakFree(), Stand(), *map(Treat, view.units))
            or _rearm(view)
            or self._advance(view)
            or (first_legal(view, TakeCover()) if view.enemies else None)
            or EndTurn()
        )

    def _advance(self, view: View) -> Command | None:
        state = view.actor.state
        melee = state.loadout.in_hand.weapon.melee
        if state.turn.attacks and view.enemies and not melee:
            return None
        goals = (quarry(view) if melee and view.enemies else _objective(view)) or quarry(view)
        return stride(
            view,
            Pace.RUN if melee else Pace.WALK,
            way_to(view, goals or [place_to_search(view, self.memory)]),
        )


def first_legal(view: View, *commands: Command) -> Command | None:
    return next((command for command in commands if not view.objection(command)), None)


def best_shot(view: View) -> Attack | None:
    """The attack that is worth most, counting one that can be afforded twice as two."""
    if not view.enemies:
        return None
    ap = view.actor.state.turn.ap

    def worth(shot: Attack) -> float:
        plan = view.preview(shot)
        return (plan.odds.damage + DROP_WORTH * plan.odds.drop) * (ap // plan.ap) if plan.target.able else 0

    shots = [
        (worth(shot), shot) for action in view.actions for shot in action.commands if isinstance(shot, Attack)
    ]
    value, shot = max(shots, key=lambda pair: pair[0], default=(0, None))
    return shot if value else None


def _rearm(view: View) -> Command | None:
    loadout = view.actor.state.loadout
    held = loadout.in_hand
    if held.weapon.melee:
        return None
    if held.rounds < (1 if view.enemies else held.weapon.magazine / 3) and (
        reload := first_legal(view, Reload())
    ):
        return reload
    one_armed = Tag.HEAVY in held.weapon.tags and view.actor.state.body.out(ARMS)
    if not one_armed and (held.rounds or held.spares):
        return None
    usable = [
        Draw(index)
        for index, carried in enumerate(loadout.weapons)
        if Tag.HEAVY not in carried.weapon.tags and (carried.rounds or carried.weapon.melee)
    ]
    return first_legal(view, *usable)


def _objective(view: View) -> list[Cell]:
    areas = [row.objective.area for row in view.objectives if row.side == view.side and row.open]
    return next((list(area.cells()) for area in areas if area), [])
