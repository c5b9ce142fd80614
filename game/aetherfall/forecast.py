"""Aetherfall's enemies all think, so its forecast is what each has declared, or else its best attack."""

import math
from collections.abc import Mapping

import numpy as np
from msgspec.structs import replace

from game.aetherfall.bots.position_value import bound_for, spell_rate
from game.aetherfall.unit import AetherfallUnit
from game.aetherfall.view import AetherfallView
from game.engine.commands import Attack, Command, Targeted
from game.engine.forecast import IndirectDanger, Threat
from game.engine.match_config import Opposition
from game.engine.unit import Unit
from game.grid.areas import cells_within
from game.grid.cell_set import CellSet
from game.grid.cells import Footprint
from game.grid.footing import occupancy
from game.grid.line_of_sight import viewshed
from game.grid.terrain import Mask
from rules.aetherfall.attack import Odds
from rules.cached_property import once


class AetherfallForecast:
    def __init__(self, view: AetherfallView, opposition: Opposition) -> None:
        self._view, self._opposition = view, opposition
        self._cells: dict[int, Mask] = {}
        self.enemies = [unit.id for unit in view.enemies] if view.side else []

    def cells(self, enemy: int) -> Mask:
        if enemy not in self._cells:
            self._cells[enemy] = self._find_cells(enemy)
        return self._cells[enemy]

    def _find_cells(self, enemy: int) -> Mask:
        view, unit = self._view, self._view.units[enemy]
        if not unit.acts:
            return occupancy(view.terrain, ())
        place, ground = bound_for(unit), view.book.core.ground
        seen = viewshed(view.terrain, place) & view.terrain.standable
        if not unit.strikes_with(None):
            return seen
        metres = ground.near if spell_rate(view, unit) else ground.close + ground.step
        near = (Footprint(*cell) for cell in cells_within(view.terrain, place, metres))
        return seen & occupancy(view.terrain, near)

    @once
    def threatened(self) -> Mask:
        masks = [occupancy(self._view.terrain, ()), *map(self.cells, self.enemies)]
        return np.asarray(np.logical_or.reduce(masks))

    def threat(self, enemy: int) -> Threat:
        victim, drop = self._best_attacks[enemy]
        return Threat(enemy, CellSet(self.cells(enemy)), victim, int(victim is not None), drop)

    @once
    def threats(self) -> list[Threat]:
        return list(map(self.threat, self.enemies))

    @once
    def attacks(self) -> list[Threat]:
        return [self.threat(id) for id in self.enemies if self._best_attacks[id][0] is not None]

    @once
    def dangers(self) -> Mapping[int, float]:
        attacks = self._best_attacks.values()
        return {
            unit.id: 1 - math.prod(1 - drop for victim, drop in attacks if victim == unit.id)
            for unit in self._view.allies
        }

    @property
    def dangers_before_own_turn(self) -> Mapping[int, float]:
        return self.dangers

    @property
    def units(self) -> Mapping[int, Unit]:
        return self._view.units

    @property
    def burns(self) -> Mapping[int, float]:
        return {}

    def burns_after(self, command: Command) -> Mapping[int, float]:
        return {}

    @property
    def damages(self) -> Mapping[int, float]:
        return {}

    def damages_after(self, command: Command) -> Mapping[int, float]:
        return {}

    def acts_before_attack(self, unit: int) -> bool:
        return False

    def indirect_danger(self, unit: int) -> IndirectDanger:
        return IndirectDanger()

    def after(self, view: AetherfallView) -> "AetherfallForecast":
        return AetherfallForecast(view, self._opposition)

    def dangers_after(self, command: Command) -> Mapping[int, float]:
        return self.after(self._view.after(command)).dangers

    @once
    def _best_attacks(self) -> dict[int, tuple[int | None, float]]:
        return {id: self._best_attack(self._view.units[id]) for id in self.enemies}

    def _best_attack(self, enemy: AetherfallUnit) -> tuple[int | None, float]:
        """Return an enemy's victim, and its chance to drop them with a weapon."""
        view, declared = self._view, enemy.token.command if enemy.token else None
        ours = [unit.id for unit in view.allies if unit.threat and enemy.acts]
        aimed_at = declared.target if isinstance(declared, Targeted) and declared.target in ours else None
        units = {**view.units, enemy.id: replace(enemy, footprint=bound_for(enemy), token=None)}
        theirs = view.changed(side=enemy.side, active=enemy.id, units=units, decision=None)
        attacks = [Attack(id) for id in ours] if aimed_at is None else [declared]
        legal = (each for each in attacks if isinstance(each, Attack) and not theirs.objection(each))
        best = max(((theirs.preview(each).odds, each.target) for each in legal), key=_worth, default=None)
        return (best[1], best[0].drop) if best else (aimed_at, 0)


def _worth(attack: tuple[Odds, int]) -> tuple[float, float]:
    return attack[0].drop, attack[0].damage
