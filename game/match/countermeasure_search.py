"""This module tries the actor's likely options against the danger to one unit."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from game.engine.card_and_action_types import LEAST_PERCENT, ActionGroup, percent
from game.engine.commands import Attack, Command, GoProne, Move, Stand, TakeCover, Treat
from game.engine.forecast import WORTH_A_WARNING, Forecast, Threat, attacks_on
from game.engine.unit import Unit
from game.engine.view import View
from game.grid.areas import NEXT_CELL, cells_within
from game.grid.cells import Cell
from game.grid.line_of_sight import viewshed
from game.grid.pathfinding import HEADINGS
from game.grid.terrain import Mask
from game.match.attack_choice import command_on
from game.match.attack_rows import most_harmed
from game.match.unseen_enemies import guarded_cells

MOST_SHOWN, MOST_ATTACKERS, MOST_SHOT_AT, CELLS_TRIED = 3, 3, 8, 2
LEAST_GAIN = 0.03
"""An option is listed if it takes away this share of the risk."""
CARELESS = 0.1
"""A grenade that has this chance of catching a friend is not offered."""
STANCES = TakeCover(), GoProne()

Steps = tuple[Command, ...]


class Harm(Enum):
    DOWN = auto()
    BURN = auto()
    DAMAGE = auto()
    """It will be hurt but hardly dropped. This is measured in points, and each other harm as a chance."""
    COLLAPSE = auto()
    """It may be dropped by the wounds that it already has, which no attack prevents."""

    def in_words(self, risk: float) -> str:
        return f"{risk:.0f}" if self is Harm.DAMAGE else percent(risk)

    def risks(self, forecast: Forecast) -> Mapping[int, float]:
        if self is Harm.DAMAGE:
            return forecast.damages
        return forecast.burns if self is Harm.BURN else forecast.dangers

    def risks_after(self, forecast: Forecast, command: Command) -> Mapping[int, float]:
        if self is Harm.DAMAGE:
            return forecast.damages_after(command)
        return forecast.burns_after(command) if self is Harm.BURN else forecast.dangers_after(command)


LEAST_RISKS = {Harm.DOWN: 0.015, Harm.BURN: 0.015, Harm.DAMAGE: 2}
"""A unit needs help from these risks up, and the first kind comes first."""


class Countermeasure(NamedTuple):
    steps: Steps
    risk: float
    """This is the unit's risk afterwards."""
    total: float
    """This is then the sum of the whole side's risks."""
    worse_off: tuple[Unit, float] | None
    """It passes the danger to this friend, whose risk is then so much."""


class Danger(NamedTuple):
    unit: Unit
    harm: Harm
    threats: list[Threat]
    """These are the attacks on it, or on the friend whose fall exposes it. The worst comes first."""


def best_options(view: View, forecast: Forecast, danger: Danger) -> list[Countermeasure]:
    """Return the actor's best option of each kind, with the one that leaves the side best off first."""
    return _Search(view, forecast, danger).options()


class _Search:
    def __init__(self, view: View, forecast: Forecast, danger: Danger) -> None:
        self._view, self._forecast, self._danger = view, forecast, danger
        self._unit, self._harm, threats = danger
        self._now = danger.harm.risks(forecast)
        self._attackers = [view.units[each.enemy] for each in threats]
        self._targets = [each for each in self._attackers if each.threat][:MOST_ATTACKERS]
        enemies = dict.fromkeys(each.enemy for each in (*threats, *forecast.attacks))
        self._shot_at = [view.units[id] for id in enemies if view.units[id].threat][:MOST_SHOT_AT]
        """Its own attackers come first. The fall of any other may leave fewer to turn on it."""
        self._attack_actions = [
            each for each in view.actions if each.aimed and each.menu_group is ActionGroup.ATTACK
        ]
        self._moved: dict[Command, tuple[View, Forecast]] = {}

    def options(self) -> list[Countermeasure]:
        if self._harm is Harm.COLLAPSE:
            return [*islice(self._treatments(), 1)]
        shots = self._best(chain(((attack,) for attack in self._attacks()), self._flanks()))
        kinds = [shots, *map(self._best, self._area_fire())]
        if self._harm is Harm.DOWN and self._forecast.indirect_danger(self._unit.id).collapse:
            kinds.append(self._best(each.steps for each in self._treatments()))
        if self._unit.id == self._view.actor.mover:
            kinds += [self._best(self._escapes()), self._best(self._stances()), self._stand_and_go()]
            if not any(kinds):
                kinds = [self._best(chain(self._escapes(), self._sidesteps()), at_any_cost=True)]
        found = sorted(filter(None, kinds), key=lambda each: each.total)
        return [each for each in found if not _has_needless_move(each, found)][:MOST_SHOWN]

    def _best(self, candidates: Iterable[Steps], at_any_cost: bool = False) -> Countermeasure | None:
        """Return the first candidate that leaves the side best off, of those that help the unit.

        Unless it may be `at_any_cost`, it leaves the side no worse off.
        """
        now, weighed = self._now[self._unit.id], map(self._weigh, candidates)
        most, words = (
            math.inf if at_any_cost else sum(self._now.values()) + LEAST_PERCENT,
            self._harm.in_words,
        )
        helpful = (
            each
            for each in weighed
            if each.risk < now * (1 - LEAST_GAIN) and words(each.risk) != words(now) and each.total <= most
        )
        ranked = sorted(helpful, key=lambda each: round(each.total, 2))
        return next((each for each in ranked if not self._risks_a_fall(each.steps)), None)

    def _risks_a_fall(self, steps: Steps) -> bool:
        """Say whether some steps escape a lesser harm by making it likelier that someone will be down."""
        if self._harm is Harm.DOWN:
            return False
        after = self._risks_after(steps, Harm.DOWN)[0]
        return sum(after.values()) >= sum(self._forecast.dangers.values()) + WORTH_A_WARNING

    def _risks_after(self, steps: Steps, harm: Harm) -> tuple[Mapping[int, float], Forecast | None]:
        """Return each unit's risk after some steps, with the forecast from there if the last is a move."""
        view, forecast = self._after(steps[0]) if len(steps) > 1 else (self._view, self._forecast)
        moved = forecast.after(view.after(steps[-1])) if isinstance(steps[-1], Move) else None
        return harm.risks(moved) if moved else harm.risks_after(forecast, steps[-1]), moved

    def _weigh(self, steps: Steps) -> Countermeasure:
        now, view = self._now, self._view
        after, moved = self._risks_after(steps, self._harm)
        worst = most_harmed(
            now, after, LEAST_RISKS[Harm.DAMAGE] if self._harm is Harm.DAMAGE else WORTH_A_WARNING
        )
        if worst is None and moved:
            worst = self._new_victim(moved)
        worse_off = None if worst is None else (view.units[worst], after[worst])
        return Countermeasure(steps, after[self._unit.id], sum(after.values()), worse_off)

    def _new_victim(self, later: Forecast) -> int | None:
        """Return a friend whom nobody is making for now, and somebody then would."""
        victims = (each.victim for each in later.attacks if each.victim is not None)
        friends = (id for id in victims if id in self._now and id != self._view.actor.mover)
        return next((id for id in friends if not attacks_on(id, self._forecast)), None)

    def _after(self, command: Command) -> tuple[View, Forecast]:
        if command not in self._moved:
            there = self._view.after(command)
            self._moved[command] = there, self._forecast.after(there)
        return self._moved[command]

    def _attacks(self) -> Iterator[Command]:
        ids = [each.id for each in self._shot_at]
        for action in self._attack_actions:
            yield from (each for each in action.commands if isinstance(each, Attack) and each.target in ids)

    def _flanks(self) -> Iterator[Steps]:
        """Yield attacks that follow one stride to the nearest place where an attacker is in sight."""
        view, reach = self._view, [ring.cells for ring in self._view.rings(None)]
        cones = [each for each in view.actions if each.pointed and not each.group]
        direct = {each.target for each in self._attacks() if isinstance(each, Attack)}
        for target in (each for each in self._targets if reach and each.id not in direct):
            cells = np.logical_or.reduce(reach) & viewshed(view.terrain, target.footprint)
            attacks = [command_on(action, None, target) for action in (*self._attack_actions, *cones)]
            for move in self._moves(_nearest_first(cells, view.actor.footprint.cell)):
                there = self._after(move)[0]
                if legal := [attack for attack in attacks if not there.objection(attack)]:
                    # The move comes first, so that it is listed alone if the attack adds nothing.
                    yield from ((move,), *((move, attack) for attack in legal))

    def _treatments(self) -> Iterator[Countermeasure]:
        """Yield treating the unit from here, and then after a move to its side."""
        view, unit, treat = self._view, self._unit, Treat(self._unit.id)
        beside = sorted(
            cells_within(view.terrain, unit.footprint, NEXT_CELL),
            key=partial(math.dist, view.actor.footprint.cell),
        )
        for before in ((), *((move,) for move in self._moves(beside))):
            there, forecast = self._after(before[0]) if before else (view, self._forecast)
            if not there.objection(treat):
                after = forecast.dangers_after(treat)
                yield Countermeasure((*before, treat), after[unit.id], sum(after.values()), None)

    def _area_fire(self) -> Iterator[list[Steps]]:
        """Yield the uses of each action that is aimed at the ground, such as Suppress or a grenade."""
        view = self._view
        for action in view.actions:
            if action.pointed and not action.reason:
                commands = (
                    command_on(action, None, each)
                    for each in (self._targets if action.group else self._shot_at)
                )
                legal = (each for each in commands if not view.objection(each))
                yield [(each,) for each in legal if view.preview(each).chance_to_hurt_friends < CARELESS]

    def _escapes(self) -> Iterator[Steps]:
        """Yield for each pace the nearest move out of all reach, or else the farthest from the attackers.

        It keeps out of the territory of an enemy that is out of sight.
        """
        view, threatened = self._view, self._forecast.threatened
        places = [each.footprint.cell for each in self._attackers]
        unguarded = ~guarded_cells(view)
        for ring in view.rings(None):
            reach = ring.cells & unguarded if (ring.cells & unguarded).any() else ring.cells
            cells = _nearest_first(reach & ~threatened, view.actor.footprint.cell) or sorted(
                _cells_of(reach), key=lambda cell: -min(math.dist(cell, each) for each in places)
            )
            yield from ((move,) for move in self._moves(cells)[:1])

    def _stand_and_go(self) -> Countermeasure | None:
        """Return the best move that an actor who is prone could make after standing up."""
        if self._view.objection(Stand()):
            return None
        there, forecast = self._after(Stand())
        moves = _Search(there, forecast, self._danger)._escapes()
        return self._best((Stand(), move) for (move,) in moves)

    def _sidesteps(self) -> Iterator[Steps]:
        """Yield the farthest of the cheapest moves each way, after which the enemy may choose another."""
        cells = [cell for ring in self._view.rings(None)[:1] for cell in _cells_of(ring.cells)]
        for dx, dy in HEADINGS:
            farthest = sorted(cells, key=lambda cell: -dx * cell[0] - dy * cell[1])
            yield from ((move,) for move in self._moves(farthest)[:1])

    def _moves(self, cells: Sequence[Cell]) -> list[Move]:
        """Return the first few legal moves to some cells, without any that ends in a hazard."""
        view = self._view
        legal = (Move(cell) for cell in cells if not view.objection(Move(cell)))
        return [move for move in islice(legal, CELLS_TRIED) if not view.queries.threats(self._after(move)[0])]

    def _stances(self) -> Iterator[Steps]:
        offered = (command for action in self._view.actions for command in action.commands[:1])
        return ((command,) for command in offered if command in STANCES)


def _has_needless_move(option: Countermeasure, others: list[Countermeasure]) -> bool:
    """Return whether an option moves first, to do what another does as well from where the actor is."""
    *before, last = option.steps
    return bool(before) and any(
        each.steps == (last,) and each.total <= option.total + LEAST_PERCENT for each in others
    )


def _cells_of(mask: Mask) -> list[Cell]:
    return [(x, y) for y, x in np.argwhere(mask).tolist()]


def _nearest_first(mask: Mask, to: Cell) -> list[Cell]:
    return sorted(_cells_of(mask), key=lambda cell: math.dist(cell, to))
