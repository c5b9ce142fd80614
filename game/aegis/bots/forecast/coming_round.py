"""This module plays the enemies' turns in order, and adds up each unit's chance of being dropped.

The main line is the one in which nobody drops. Wherever somebody might, another line goes on without them,
so that a pack which has brought down one victim is seen to turn on the next.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Self

from msgspec.structs import replace

from game.aegis.bots.forecast.enemy_turns import EnemyTurns
from game.aegis.bots.forecast.imagined_units import at_start_of_turn, fallen, thrown_out
from game.aegis.bots.forecast.scripted_turn import ImaginedTurn
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.forecast import IndirectDanger, Intent
from game.grid.cells import distance
from game.grid.terrain import Terrain
from rules.aegis.combat.repeated_blows import NEGLIGIBLE, Blows, CriticalCheck, standing_chance
from rules.aegis.health import contamination, injury
from rules.aegis.terms import BodyType, Location
from rules.cached_property import once

MAX_LINES = 6
MAX_SCRIPT_RUNS = 16
"""Lines other than the main one share what it leaves of this many turns that are worked out in full."""
WORTH_RETHINKING = 0.02


@dataclass
class _Line:
    """This is one way that the round may go."""

    chance: float
    units: dict[int, AegisUnit]
    down: frozenset[int] = frozenset()
    taken: dict[int, Blows] = field(default_factory=dict)
    """Each unit has stood up to these so far."""

    def without(self, unit: AegisUnit, chance: float, terrain: Terrain) -> Self:
        units = {**self.units, unit.id: fallen(unit)}
        if unit.crew:
            units.update((each.id, each) for each in thrown_out(terrain, self.units, unit))
        return type(self)(chance, units, self.down | {unit.id}, dict(self.taken))


def _redirected(turn: ImaginedTurn, line: _Line, targets: list[AegisUnit]) -> ImaginedTurn:
    """Guess at a turn whose victim is down: the same blows fall on whoever is nearest to them."""
    place = line.units[turn.victim or 0].footprint
    nearest = min(targets, key=lambda unit: distance(unit.footprint, place))
    return ImaginedTurn(tuple([(nearest.id, blow) for _, blow in turn.blows]))


class ComingRound:
    def __init__(self, view: AegisView, enemies: EnemyTurns) -> None:
        self._view, self._enemies = view, enemies
        self.turns: dict[int, ImaginedTurn] = {}
        """These are the turns of the main line, for the enemies that have anyone in reach."""
        ours = [unit for unit in view.units.values() if not enemies.is_enemy(unit) and unit.able]
        self.dangers = {unit.id: 0.0 for unit in ours}
        self.before_own_turn: dict[int, float] = {}
        self.acting_unharmed: set[int] = set()
        """These have a turn before the first blow of the main line falls on them."""
        self._collapses: dict[int, float] = defaultdict(float)
        self._after_falls: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        """Of each unit's danger, so much comes once each other unit is down."""
        self._lines = [_Line(1, dict(view.units))]
        self._runs_left = MAX_SCRIPT_RUNS - len(enemies.enemies)
        for id in view.coming_turns:
            if id is None:
                self._begin_round()
            elif id in self.dangers:
                self._pass_turn(id)
            elif enemies.is_enemy(view.units[id]) and view.units[id].able:
                self._play(id)
        if view.active in self.dangers:
            self._note_danger_so_far(view.active)

    @once
    def burns(self) -> dict[int, float]:
        """Return each unit's chance of being burnt by the sprays of the main line."""
        book, burns = self._view.book, dict.fromkeys(self.dangers, 0.0)
        acid = book.contaminants[contamination.ACID]
        for id in (id for turn in self.turns.values() if turn.intent is Intent.SPRAY for id, _ in turn.blows):
            if id in burns and not contamination.immunity(who := self._view.units[id].state, acid):
                burns[id] = 1 - (1 - burns[id]) * contamination.exposure_check(book, who, acid).chance
        return burns

    @once
    def damages(self) -> dict[int, float]:
        """Return the mean damage to each unit of the main line's attacks that take a roll."""
        damages = dict.fromkeys(self.dangers, 0.0)
        for plan in (plan for turn in self.turns.values() for plan in turn.attacks):
            if plan.target.id in damages:
                damages[plan.target.id] += plan.odds.damage
        return damages

    def indirect_danger(self, id: int) -> IndirectDanger:
        falls = self._after_falls.get(id, {})
        return IndirectDanger(self._collapses.get(id, 0), max(falls, key=falls.__getitem__, default=None))

    def _note_danger_so_far(self, id: int) -> None:
        """Note a unit's danger as its turn comes. A vehicle's turn is its driver's."""
        unit = self._view.units[id]
        for each in {id, id if unit.passenger else unit.mover} & self.dangers.keys():
            self.before_own_turn[each] = self.dangers[each]
            if all(victim != each for turn in self.turns.values() for victim, _ in turn.blows):
                self.acting_unharmed.add(each)

    def _pass_turn(self, id: int) -> None:
        """Have one of our units take a turn in which it does nothing."""
        self._note_danger_so_far(id)
        for line in self._lines:
            if id not in line.down:
                line.units[id] = at_start_of_turn(self._view.book, line.units[id])

    def _begin_round(self) -> None:
        for line in self._lines:
            for id, unit in line.units.items():
                if unit.state.stance.mobbed_by:
                    line.units[id] = replace(unit, state=unit.state.with_stance(mobbed_by=()))
        for id in self.dangers:
            who = self._view.units[id].state
            hurt = not who.body[Location.TORSO].first or any(id in line.taken for line in self._lines)
            if hurt and who.body.build is BodyType.FLESH and not who.body.sealed:
                check = CriticalCheck(injury.critical_check(self._view.book, who).chance)
                self._merge([each for line in self._lines for each in self._suffer(line, id, (check,))])

    def _play(self, id: int) -> None:
        main, *others = self._lines
        if not any(self._enemies.targets(main.units, main.units[id])):
            return
        self.turns[id] = self._enemies.turn(self._view, main.units, id)
        known, lines = [self.turns[id]], []
        for line in (main, *others):
            turn = self._turn_in(line, id, known)
            for each, unit in turn.changed.items():
                if each not in line.down:
                    line.units[each] = unit
            by_victim: dict[int, Blows] = defaultdict(tuple)
            for victim, blow in turn.blows:
                by_victim[victim] += (blow,)
            branches = [line]
            for victim, blows in by_victim.items():
                branches = [each for branch in branches for each in self._suffer(branch, victim, blows)]
            lines += branches
        self._merge(lines)

    def _turn_in(self, line: _Line, id: int, known: list[ImaginedTurn]) -> ImaginedTurn:
        """Return an enemy's turn in one line. One from another line serves if its victim is still up."""
        for turn in known:
            if turn.victim not in line.down:
                return turn
        if not (targets := list(self._enemies.targets(line.units, line.units[id]))):
            return ImaginedTurn()
        if line.chance < WORTH_RETHINKING or self._runs_left <= 0:
            return _redirected(known[0], line, targets)
        self._runs_left -= 1
        turn = self._enemies.turn(self._view, line.units, id)
        if turn.blows:
            known.append(turn)
        return turn

    def _suffer(self, line: _Line, id: int, blows: Blows) -> list[_Line]:
        """Return a line in which a unit stands up to some blows, and then one in which it is dropped."""
        if id in line.down:
            return [line]
        book, body, taken = self._view.book, self._view.units[id].state.body, line.taken.get(id, ())
        before = standing_chance(book, body, taken)
        drops = line.chance * (1 - standing_chance(book, body, taken + blows) / before) if before else 0
        line.taken[id] = taken + blows
        line.chance -= drops
        if id in self.dangers:
            self.dangers[id] += drops
        if drops <= NEGLIGIBLE:
            return [line]
        if not taken and isinstance(blows[0], CriticalCheck):
            self._collapses[id] += drops
        else:
            for earlier in line.down:
                self._after_falls[id][earlier] += drops
        return [line, line.without(self._view.units[id], drops, self._view.terrain)]

    def _merge(self, lines: list[_Line]) -> None:
        """Join the lines in which the same units are down, as the likeliest of them has it."""
        merged: dict[frozenset[int], _Line] = {}
        for line in sorted(lines, key=lambda line: -line.chance):
            if merged.setdefault(line.down, line) is not line:
                merged[line.down].chance += line.chance
        main = merged.pop(frozenset())
        self._lines = [main, *sorted(merged.values(), key=lambda line: -line.chance)[: MAX_LINES - 1]]
