"""This module puts a forecast together, and says what each of the actor's commands would do to it."""

from collections.abc import Callable, Mapping
from operator import attrgetter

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
Measure = Callable[[ComingRound], Dangers]
DANGERS, BURNS, DAMAGES = attrgetter("dangers"), attrgetter("burns"), attrgetter("damages")


class AegisForecast:
    def __init__(self, view: AegisView, opposition: Opposition, enemies: EnemyTurns | None = None) -> None:
        self._view, self._opposition = view, opposition
        self._enemies = enemies or EnemyTurns(view, opposition)
        self.enemies = [unit.id for unit in self._enemies.enemies]
        self._threats: dict[int, Threat] = {}
        self._after: dict[tuple[Command, Measure], Dangers] = {}
        self._without: dict[frozenset[int], ComingRound] = {}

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
        # The enemies' reach was found with the actor out of the way, so it doesn't hold for another actor.
        return AegisForecast(
            view, self._opposition, self._enemies if view.active == self._view.active else None
        )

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
    def damages(self) -> Dangers:
        return self._round.damages

    @property
    def units(self) -> Units:
        return self._view.units

    def acts_before_attack(self, unit: int) -> bool:
        return unit in self._round.acting_unharmed

    def indirect_danger(self, unit: int) -> IndirectDanger:
        return self._round.indirect_danger(unit)

    def dangers_after(self, command: Command) -> Dangers:
        return self._measured_after(command, DANGERS)

    def burns_after(self, command: Command) -> Dangers:
        return self._measured_after(command, BURNS)

    def damages_after(self, command: Command) -> Dangers:
        return self._measured_after(command, DAMAGES)

    def _measured_after(self, command: Command, measure: Measure) -> Dangers:
        if (command, measure) not in self._after:
            self._after[command, measure] = self._work_out(command, measure)
        return self._after[command, measure]

    def _round_in(self, view: AegisView, changed: Units | None = None) -> ComingRound:
        if changed:
            view = view.changed(units={**view.units, **changed})
        return ComingRound(view, self._enemies)

    @once
    def _large_units(self) -> Units:
        return {id: unit for id, unit in self._view.units.items() if unit.footprint.size > 1}

    def _threat(self, enemy: AegisUnit) -> Threat:
        view, cells, scripted = self._view, self.cells(enemy.id), self.is_scripted(enemy)
        turn = self._round.turns.get(enemy.id)
        if turn is None and scripted:
            turn = self._enemies.turn(view, view.units, enemy.id)
        turn = turn or ImaginedTurn()
        threat = Threat(
            enemy.id, CellSet(cells), path=turn.path, scripted=scripted, intent=turn.intent, area=turn.area
        )
        if turn.victim is None:
            return threat
        victim = view.units[turn.victim]
        # Whatever is larger than a cell can be struck from outside the cells of its reach.
        reached = [victim, *self._enemies.targets(self._large_units, enemy)]
        cells = cells | occupancy(view.terrain, [unit.footprint for unit in reached])
        blows = tuple(blow for id, blow in turn.blows if id == victim.id)
        drop = max(0.0, 1 - standing_chance(view.book, victim.state.body, blows))
        others = frozenset(id for id, _ in turn.blows) - {victim.id}
        return threat._replace(
            cells=CellSet(cells), victim=victim.id, attacks=len(blows), drop=drop, also_caught=others
        )

    def _work_out(self, command: Command, measure: Measure) -> Dangers:
        view = self._view
        match plan := view.preview(command):
            case AttackPlan():
                return self._if_dropped({plan.target.id: plan.odds.drop}, measure)
            case ConePlan():
                gunner = {view.actor.id: replace(view.actor, state=plan.after, cone=plan.cone)}
                pinned, chance = _likeliest({unit.id: 1 - check.chance for unit, check in plan.checks})
                steady = measure(self._round_in(view, gunner))
                if not pinned:
                    return steady
                shaken = self._round_in(view, gunner | self._changed(pinned, pin))
                return _mixed(steady, measure(shaken), chance)
            case BlastPlan() if plan.blast.payload is Payload.SMOKE:
                smoke = view.terrain.smoke.union(smoke_cells_of(view.terrain, plan.blast, plan.start))
                terrain = view.terrain.changed(view.terrain.changes._replace(smoke=smoke))
                return measure(self._round_in(view.changed(terrain=terrain)))
            case BlastPlan():
                return self._after_blast(plan, measure)
            case CarePlan() if isinstance(command, Treat) and command.target in self.dangers:
                now, success = measure(self._round), plan.check.chance if plan.check else 1
                spared = self.indirect_danger(command.target).collapse * success if measure is DANGERS else 0
                return {**now, command.target: now[command.target] - spared}
        return measure(self._round_in(view.after(command)))

    def _after_blast(self, plan: BlastPlan, measure: Measure) -> Dangers:
        """Return the harm once a blast has thinned the enemy, with what it does to friends itself."""
        enemies = (risk for risk in plan.risks if self._enemies.is_enemy(risk.unit))
        later = dict(self._if_dropped({risk.unit.id: risk.drop for risk in enemies}, measure))
        for risk in (each for each in plan.risks if each.unit.id in later):
            if measure is DANGERS:
                later[risk.unit.id] = 1 - (1 - later[risk.unit.id]) * (1 - risk.drop)
            elif measure is DAMAGES:
                later[risk.unit.id] += risk.damage
        return later

    def _if_dropped(self, chances: Mapping[int, float], measure: Measure) -> Dangers:
        now = measure(self._round)
        dropped, chance = _likeliest({id: p for id, p in chances.items() if id in self._round.turns})
        if not dropped:
            return now
        if dropped not in self._without:
            self._without[dropped] = self._round_in(self._view, self._changed(dropped, fall))
        return _mixed(now, measure(self._without[dropped]), chance)

    def _changed(self, ids: frozenset[int], change: Callable[[Combatant], Combatant]) -> dict[int, AegisUnit]:
        units = self._view.units
        return {id: replace(units[id], state=change(units[id].state)) for id in ids}


def _likeliest(chances: Mapping[int, float]) -> tuple[frozenset[int], float]:
    """Treat several chances as one: of the likeliest units all together, with the same number expected."""
    least = max(chances.values(), default=0) / 2
    ids = frozenset(id for id, chance in chances.items() if chance > least)
    return ids, min(1, sum(chances.values()) / len(ids)) if ids else 0


def _mixed(usual: Dangers, other: Dangers, chance: float) -> Dangers:
    return {id: each + chance * (other[id] - each) for id, each in usual.items()}
