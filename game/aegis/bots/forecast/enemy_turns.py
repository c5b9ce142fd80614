"""This module works out what one enemy could reach on its next turn, and what it will do."""

from collections.abc import Iterator

from game.aegis.bots.chimera.script_helpers import close_and_attack
from game.aegis.bots.chimera.scripts import Script, script_for
from game.aegis.bots.forecast.attack_reach import attackable_cells
from game.aegis.bots.forecast.best_shot import Shot, best_shot
from game.aegis.bots.forecast.enemy_view import Units, sightings_of
from game.aegis.bots.forecast.imagined_units import at_start_of_turn
from game.aegis.bots.forecast.scripted_turn import ImaginedTurn, scripted_turn
from game.aegis.bots.navigation import is_parked_convoy, prey
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.match_config import Difficulty, Opposition
from game.engine.scenario import Controller
from game.grid.footing import occupancy
from game.grid.terrain import Mask

NO_LIMIT = 99
ALL_OUT = Script(
    lambda view, memory, difficulty: close_and_attack(view, prey(view), NO_LIMIT, NO_LIMIT),
    dict.fromkeys(Difficulty, NO_LIMIT),
)
"""An enemy who thinks, and has no gun in hand, could at worst do this."""


class EnemyTurns:
    """It is made for one view, and also serves each that a command of the actor's could lead to."""

    def __init__(self, view: AegisView, opposition: Opposition) -> None:
        self._view, self._difficulty, self._scripted = view, opposition.difficulty, opposition.scripted_sides
        if self._scripted is None:
            sides = view.scenario.sides
            self._scripted = tuple(side.id for side in sides if side.controller is Controller.CHIMERA)
        self.enemies = [unit for unit in view.units.values() if self.is_enemy(unit) and unit.able]
        self._sightings = sightings_of(view, self.enemies)
        self._cells: dict[int, Mask] = {}
        self._shots: dict[object, Shot] = {}

    def is_enemy(self, unit: AegisUnit) -> bool:
        """Say whether a unit is forecast. In the view of everything, only those that follow scripts are."""
        return unit.side != self._view.side if self._view.side else self.is_scripted(unit)

    def is_scripted(self, unit: AegisUnit) -> bool:
        assert self._scripted is not None
        return unit.side in self._scripted and script_for(unit) is not None

    def cells(self, id: int) -> Mask:
        """Return the cells that an enemy could attack. The actor is taken to be out of its way."""
        if id not in self._cells:
            view, enemy = self._view, self._view.units[id]
            if enemy.dormant or not enemy.acts:
                self._cells[id] = occupancy(view.terrain, ())
            else:
                others = (unit for unit in view.units.values() if unit.side != enemy.side and unit.standing)
                blockers = [unit for unit in others if unit.id != view.active and not unit.hidden]
                closing_ap = self._script(enemy).closing_ap[self._difficulty]
                self._cells[id] = attackable_cells(view, self._with_ap(enemy), closing_ap, blockers)
        return self._cells[id]

    def can_reach(self, id: int, target: AegisUnit) -> bool:
        x, y, size, _ = target.footprint
        if size == 1:
            return bool(self.cells(id).item(y, x))
        # Something large can be struck from a cell farther off.
        return bool(self.cells(id)[max(0, y - 1) : y + size + 1, max(0, x - 1) : x + size + 1].any())

    def targets(self, units: Units, enemy: AegisUnit) -> Iterator[AegisUnit]:
        """Yield the units that are within an enemy's reach."""
        for unit in [each for each in units.values() if each.side != enemy.side and not each.hidden]:
            if (unit.threat or is_parked_convoy(self._view, unit)) and self.can_reach(enemy.id, unit):
                yield unit

    def turn(self, view: AegisView, units: Units, id: int) -> ImaginedTurn:
        """Return an enemy's turn, with the units as the earlier turns have left them."""
        enemy = self._with_ap(units[id])
        if enemy.dormant or not enemy.acts or view.outcome:
            return ImaginedTurn()
        if self.is_scripted(enemy) or enemy.state.loadout.in_hand.weapon.melee:
            return scripted_turn(view, units, enemy, self._script(enemy), self._difficulty, self._sightings)
        shots = (self._shot(view, enemy, target) for target in self.targets(units, enemy))
        return max(shots, key=lambda shot: shot[:2], default=Shot(0, 0, ImaginedTurn())).turn

    def _script(self, enemy: AegisUnit) -> Script:
        # Whoever plays them, a Behemoth keeps to its course and a Burrower must come up first.
        committed = self.is_scripted(enemy) or enemy.behemoth or enemy.burrowed
        return (script_for(enemy) if committed else None) or ALL_OUT

    def _with_ap(self, enemy: AegisUnit) -> AegisUnit:
        if enemy.id == self._view.active:
            return enemy
        return at_start_of_turn(self._view.book, enemy)

    def _shot(self, view: AegisView, enemy: AegisUnit, target: AegisUnit) -> Shot:
        key = view.terrain, enemy.id, enemy.state, target.id, target.footprint, target.state
        if key not in self._shots:
            self._shots[key] = best_shot(view, enemy, target)
        return self._shots[key]
