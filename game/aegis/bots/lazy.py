"""These bots play with no thought, to show whether a scenario asks for any.

They use only what docs/api.md lists, and a test holds them to that.
"""

import math
from collections.abc import Iterator
from typing import Any, ClassVar

from game.aegis.commands import Board, BreakFree, Dismount, Overwatch
from game.engine.bots.bot import Bot
from game.engine.commands import (
    Attack,
    ClearJam,
    Command,
    Drag,
    EndTurn,
    Extract,
    Move,
    Reload,
    Stand,
    Take,
)
from game.engine.scenario import Objective
from game.engine.unit import Unit
from game.engine.view import View
from game.grid.cells import Area, Cell, distance
from rules.aegis.terms import Location
from rules.terms import FireMode, Pace

WAYS_TO_FIRE = ((FireMode.SINGLE, None), (FireMode.SINGLE, Location.HEAD), (FireMode.BURST, None))
MOST_TARGETS = 4
DAMAGE_TO_DROP = 40
LONGEST_MOVE = 60
CAMPS_UNTIL = 9
MOST_PLACES = 12
DISMOUNTS_WITHIN = 3


class LazyBot(Bot):
    """It does what its objective asks as soon as it can: mounts, picks up, drags and leaves."""

    PACES: ClassVar[tuple[Pace | None, ...]] = (Pace.RUN, Pace.DRIVE, Pace.CRAWL)
    """It moves at the first of these that it can."""

    def act(self, view: View) -> Command:
        return _legal(view, Extract(), BreakFree(), Stand()) or self.tactic(view) or EndTurn()

    def tactic(self, view: View) -> Command | None:
        raise NotImplementedError

    def advance(self, view: View) -> Command | None:
        """Return the next step toward the objective, or None once there."""
        if errand := _legal(view, *_errands(view)):
            return errand
        here = view.actor.footprint.cell
        places = sorted(_places(view), key=lambda cell: math.dist(here, cell))[:MOST_PLACES]
        places = places or [(self.pick(range(view.terrain.width)), self.pick(range(view.terrain.height)))]
        route = next(filter(None, map(view.route, places)), None)
        if view.actor.passenger:
            return _legal(view, Dismount()) if route is None or len(route) <= DISMOUNTS_WITHIN else None
        return _legal(view, *self._moves(route or ()))

    def _moves(self, route: tuple[Cell, ...]) -> Iterator[Move]:
        return (Move(cell, pace) for pace in self.PACES for cell in reversed(route[1:LONGEST_MOVE]))


class Statue(LazyBot):
    """It never moves, and takes its best shot."""

    def tactic(self, view: View) -> Command | None:
        return _shoot(view)


class March(LazyBot):
    """It takes its best shot, and otherwise runs toward the objective."""

    def tactic(self, view: View) -> Command | None:
        return _shoot(view) or self.advance(view)


class Watch(March):
    """It marches, and goes on Overwatch when it has nothing else to do."""

    def tactic(self, view: View) -> Command | None:
        return super().tactic(view) or _legal(view, Overwatch())


class Post(LazyBot):
    """It runs to the objective first, and fires from there."""

    def tactic(self, view: View) -> Command | None:
        if _has_ground_to_take(view):
            return self.advance(view) or _shoot(view)
        return _shoot(view) or self.advance(view)


class Rush(Post):
    """It sprints to each objective, and fires only on arrival."""

    PACES = (Pace.SPRINT, *LazyBot.PACES)


class Pacifist(LazyBot):
    """It sprints to each objective, and never fires."""

    PACES = Rush.PACES

    def tactic(self, view: View) -> Command | None:
        return self.advance(view)


class Camp(LazyBot):
    """It fires from where it starts until round 9, and then marches."""

    def tactic(self, view: View) -> Command | None:
        return _shoot(view) or (self.advance(view) if view.round >= CAMPS_UNTIL else None)


LAZY_BOTS: dict[str, type[Bot]] = {
    "statue": Statue,
    "march": March,
    "watch": Watch,
    "post": Post,
    "rush": Rush,
    "pacifist": Pacifist,
    "camp": Camp,
}


def _legal(view: View, *commands: Command) -> Command | None:
    return next((command for command in commands if not view.objection(command)), None)


def _shoot(view: View) -> Command | None:
    """Return the attack that does most for its AP, or else what makes an empty or jammed gun fire again."""
    unit = view.actor
    nearest = sorted(view.enemies, key=lambda enemy: distance(unit.footprint, enemy.footprint))
    worths: dict[Command, float] = {}
    targets = 0
    for enemy in nearest:
        before = len(worths)
        for index, weapon in enumerate(unit.weapons):
            for mode, aim in WAYS_TO_FIRE:
                if mode in weapon.modes and not view.objection(shot := Attack(enemy.id, index, mode, aim)):
                    plan: Any = view.preview(shot)
                    if worth := plan.odds.drop + plan.odds.damage / DAMAGE_TO_DROP:
                        worths[shot] = worth / max(1, unit.ap - view.after(shot).actor.ap)
        if (targets := targets + (len(worths) > before)) == MOST_TARGETS:
            break
    if worths:
        return max(worths, key=worths.__getitem__)
    empty = any(weapon.in_hand and weapon.rounds == 0 for weapon in unit.weapons)
    return _legal(view, ClearJam(), *([Reload()] if empty else []))


def _objectives(view: View) -> list[Objective]:
    return [row.objective for row in view.objectives if row.side == view.side and row.open]


def _has_ground_to_take(view: View) -> bool:
    return any(objective.area for objective in _objectives(view))


def _empty_frames(view: View) -> list[Unit]:
    if view.actor.carrier or not view.actor.can_pilot:
        return []
    crewed = {unit.carrier for unit in view.allies}
    return [unit for unit in view.allies if unit.kind == "frame" and unit.id not in crewed]


def _casualties(view: View) -> list[Unit]:
    """Return the fallen who are to be brought out, and whom nobody is dragging."""
    dragged = {unit.dragging for unit in view.allies}
    return [
        unit
        for objective in _objectives(view)
        for unit in view.units.values()
        if objective.kind == "rescue" and unit.side == view.side and unit.id not in dragged
        if not (unit.able or unit.dead) and unit.name.startswith(objective.target or "")
    ]


def _wanted_items(view: View) -> list[str]:
    return [each.item for each in _objectives(view) if each.item and not view.actor.holding(each.item)]


def _errands(view: View) -> Iterator[Command]:
    yield from (Board(frame.id) for frame in _empty_frames(view))
    yield from (Drag(unit.id) for unit in _casualties(view))
    yield from map(Take, _wanted_items(view))


def _places(view: View) -> list[Cell]:
    """Return the cells that the actor might make for."""
    wanted = _wanted_items(view)
    fetch = [unit.footprint.cell for unit in (*_empty_frames(view), *_casualties(view))]
    fetch += [item.cell for item in view.items if item.name in wanted]
    if fetch and view.actor.dragging is None:
        return fetch
    enemies = [each.footprint.cell for each in view.enemies] or [
        each.footprint.cell for each in view.last_seen
    ]
    for objective in _objectives(view):
        if objective.area and not (objective.kind == "eliminate" and enemies):
            return _free_cells(view, objective.area)
    return enemies or [row.objective.area.middle for row in view.objectives if row.objective.area]


def _free_cells(view: View, area: Area) -> list[Cell]:
    """Return the actor's own cell if that is in an area, and otherwise those in it that nobody stands on."""
    if area.touches(view.actor.footprint):
        return [view.actor.footprint.cell]
    taken = {unit.footprint.cell for unit in view.units.values() if not unit.dead}
    return [cell for cell in area.cells() if cell not in taken and view.route(cell)]
