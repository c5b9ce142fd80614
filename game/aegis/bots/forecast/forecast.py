"""This module puts a forecast together, and says what each of the actor's commands would do to it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.aegis.bots.forecast.coming_round import ComingRound
from game.aegis.bots.forecast.enemy_turns import EnemyTurns
from game.aegis.bots.forecast.enemy_view import Units
from game.aegis.bots.forecast.scripted_turn import ImaginedTurn
from game.aegis.plans.grenade_landing_and_risk import BlastPlan, smoke_cells_of
from game.aegis.plans.plan_types import AttackPlan, CarePlan, ConePlan
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.commands import Command, Treat
from game.engine.forecast import IndirectDanger, Threat
from game.engine.match_config import Opposition
from game.grid.cell_set import CellSet
from game.grid.footing import occupancy
from game.grid.terrain import Mask
from rules.aegis.combat.repeated_blows import standing_chance
from rules.aegis.combat.suppressing_fire import pin
from rules.aegis.health.injury import fall
from rules.aegis.terms import Payload
from rules.aegis.units.combatant import Combatant
from rules.cached_property import once

Dangers = Mapping[int, float]


class _Harms(NamedTuple):
    dangers: Dangers
    burns: Dangers


class AegisForecast:
    def __init__(self, view: AegisView, opposition: Opposition, enemies: EnemyTurns | None = None) -> None:
        self._view, self._opposition = view, opposition
        self._enemies = enemies or EnemyTurns(view, opposition)
        self.enemies = [unit.id for unit in self._enemies.enemies]
        self._threats: dict[int, Threat] = {}
        self._after: dict[Command, _Harms] = {}
        self._without: dict[frozenset[int], _Harms] = {}

    @once
    def _round(self) -> ComingRound:
        return ComingRound(self._view, self._enemies)

    @once
    def threats(self) -> list[Threat]:
        places = {id: place for place, id in enumerate(self._view.coming_turns)}
        return list(map(self.threat, sorted(self.enemies, key=lambda id: places.get(id, len(places)))))

    @once
    def attacks(self) -> list[Threat]:
        return [self.threat(id) for id, turn in self._round.turns.items() if turn.blows]

    def threat(self, enemy: int) -> Threat:
        if enemy not in self._threats:
            self._threats[enemy] = self._threat(self._view.units[enemy])
        return self._threats[enemy]

    def cells(self, enemy: int) -> Mask:
        return self._enemies.cells(enemy)

    def after(self, view: AegisView) -> "AegisForecast":
        return AegisForecast(view, self._opposition, self._enemies)

    def is_scripted(self, enemy: AegisUnit) -> bool:
        return self._enemies.is_scripted(enemy)

    @once
    def threatened(self) -> Mask:
        masks = [self.cells(id) for id in self.enemies]
        return np.asarray(np.logical_or.reduce([occupancy(self._view.terrain, ()), *masks]))

    @property
    def dangers(self) -> Dangers:
        return self._round.dangers

    @property
    def dangers_before_own_turn(self) -> Dangers:
        return {**self.dangers, **self._round.before_own_turn}

    @property
    def burns(self) -> Dangers:
        return self._round.burns

    @property
    def units(self) -> Units:
        return self._view.units

    def acts_before_attack(self, unit: int) -> bool:
        return unit in self._round.acting_unharmed

    def damage(self, unit: int) -> float:
        plans = (plan for turn in self._round.turns.values() for plan in turn.attacks)
        return sum(plan.odds.damage for plan in plans if plan.target.id == unit)

    def indirect_danger(self, unit: int) -> IndirectDanger:
        return self._round.indirect_danger(unit)

    def dangers_after(self, command: Command) -> Dangers:
        return self._harms_after(command).dangers

    def burns_after(self, command: Command) -> Dangers:
        return self._harms_after(command).burns

    def _harms_after(self, command: Command) -> _Harms:
        if command not in self._after:
            self._after[command] = self._work_out(command)
        return self._after[command]

    def _harms_in(self, view: AegisView, changed: Units | None = None) -> _Harms:
        if changed:
            view = view.changed(units={**view.units, **changed})
        coming = ComingRound(view, self._enemies)
        return _Harms(coming.dangers, coming.burns)

    def _threat(self, enemy: AegisUnit) -> Threat:
        view, cells, scripted = self._view, self.cells(enemy.id), self.is_scripted(enemy)
        turn = self._round.turns.get(enemy.id)
        if turn is None and scripted:
            turn = self._enemies.turn(view, view.units, enemy.id)
        turn = turn or ImaginedTurn()
        if turn.victim is None:
            return Threat(enemy.id, CellSet(cells), path=turn.path, scripted=scripted, intent=turn.intent)
        victim = view.units[turn.victim]
        reached = [victim, *self._enemies.targets(view.units, enemy)]
        cells = cells | occupancy(view.terrain, [unit.footprint for unit in reached])
        blows = tuple(blow for id, blow in turn.blows if id == victim.id)
        drop = max(0.0, 1 - standing_chance(view.book, victim.state.body, blows))
        others = frozenset(id for id, _ in turn.blows) - {victim.id}
        return Threat(
            enemy.id, CellSet(cells), victim.id, len(blows), drop, turn.path, scripted, others, turn.intent
        )

    def _work_out(self, command: Command) -> _Harms:
        view = self._view
        match plan := view.preview(command):
            case AttackPlan():
                return self._if_dropped({plan.target.id: plan.odds.drop})
            case ConePlan():
                gunner = {view.actor.id: replace(view.actor, state=plan.after, cone=plan.cone)}
                pinned, chance = _likeliest({unit.id: 1 - check.chance for unit, check in plan.checks})
                steady = self._harms_in(view, gunner)
                if not pinned:
                    return steady
                return _mixed(steady, self._harms_in(view, gunner | self._changed(pinned, pin)), chance)
            case BlastPlan() if plan.blast.payload is Payload.SMOKE:
                smoke = view.terrain.smoke.union(smoke_cells_of(view.terrain, plan.blast, plan.start))
                terrain = view.terrain.changed(view.terrain.changes._replace(smoke=smoke))
                return self._harms_in(view.changed(terrain=terrain))
            case BlastPlan():
                enemies = (risk for risk in plan.risks if self._enemies.is_enemy(risk.unit))
                later = self._if_dropped({risk.unit.id: risk.drop for risk in enemies})
                caught = {risk.unit.id: risk.drop for risk in plan.risks}
                dangers = {id: 1 - (1 - each) * (1 - caught.get(id, 0)) for id, each in later.dangers.items()}
                return later._replace(dangers=dangers)
            case CarePlan() if isinstance(command, Treat) and command.target in self.dangers:
                spared = self.indirect_danger(command.target).collapse * (
                    plan.check.chance if plan.check else 1
                )
                return _Harms(
                    {**self.dangers, command.target: self.dangers[command.target] - spared}, self.burns
                )
        return self._harms_in(view.after(command))

    def _if_dropped(self, chances: Mapping[int, float]) -> _Harms:
        now = _Harms(self.dangers, self.burns)
        dropped, chance = _likeliest({id: p for id, p in chances.items() if id in self._round.turns})
        if not dropped:
            return now
        if dropped not in self._without:
            self._without[dropped] = self._harms_in(self._view, self._changed(dropped, fall))
        return _mixed(now, self._without[dropped], chance)

    def _changed(self, ids: frozenset[int], change: Callable[[Combatant], Combatant]) -> dict[int, AegisUnit]:
        units = self._view.units
        return {id: replace(units[id], state=change(units[id].state)) for id in ids}


def _likeliest(chances: Mapping[int, float]) -> tuple[frozenset[int], float]:
    """Treat several chances as one: of the likeliest units all together, with the same number expected."""
    least = max(chances.values(), default=0) / 2
    ids = frozenset(id for id, chance in chances.items() if chance > least)
    return ids, min(1, sum(chances.values()) / len(ids)) if ids else 0


def _mixed(usual: _Harms, other: _Harms, chance: float) -> _Harms:
    def mix(one: Dangers, two: Dangers) -> Dangers:
        return {id: each + chance * (two[id] - each) for id, each in one.items()}

    return _Harms(*map(mix, usual, other))
