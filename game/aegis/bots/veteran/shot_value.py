"""This module scores what a unit could deal, from each cell that it might attack from."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.aegis.bots.attack_candidates import attack_actions
from game.aegis.bots.forecast.forecast import AegisForecast
from game.aegis.bots.veteran import damage_value
from game.aegis.bots.veteran.candidate_cells import Cells, Scores, metres
from game.aegis.plans.attack_plans import COVER, attack_kind, within_reach
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.bots.personality import Personality
from game.engine.commands import Attack
from game.grid.cells import distance
from game.grid.line_of_sight import SightLine, lines_between
from rules.aegis.combat import attack, attack_costs
from rules.aegis.combat.odds import Odds, odds as exact_odds
from rules.aegis.combat.to_hit_modifiers import Situation, cover_of
from rules.aegis.terms import Location
from rules.aegis.units.combatant import Combatant
from rules.names import RuleError

ABOUT_TO_ATTACK = 0.15
MAX_TARGETS = 4


class ShotValue(NamedTuple):
    """This is one attack, made as often as some AP allow."""

    command: Attack
    ap: int
    after: Combatant
    worth: Scores


class _Target(NamedTuple):
    unit: AegisUnit
    kinds: NDArray[np.int64]
    """Each cell has an index into `situations`, or -1 with no line."""
    situations: list[Situation]
    touching: NDArray[np.bool_]


def target_worths(view: AegisView, forecast: AegisForecast) -> dict[int, float]:
    """Return the worth of dropping each enemy. One that is about to attack a friend comes first."""
    scripted = any(map(forecast.is_scripted, view.enemies))
    urgency = {
        threat.enemy: 1 + ABOUT_TO_ATTACK + threat.drop
        for threat in (forecast.attacks if scripted else ())
        if threat.scripted and view.units[threat.victim or 0].side == view.side
    }
    return {enemy.id: damage_value.worth(view, enemy) * urgency.get(enemy.id, 1) for enemy in view.enemies}


def shot_worth(
    personality: Personality, worth: float, target: AegisUnit, odds: Odds, times: int, emptied: float
) -> float:
    """Return the worth of attacking so many times. `emptied` is the share of a magazine that each fires."""
    dealt = worth * damage_value.repeated(damage_value.share(target.state.body, odds), times)
    return personality.aggression * dealt - personality.thrift * emptied * times


def emptied(before: Combatant, after: Combatant) -> float:
    pairs = zip(before.loadout.weapons, after.loadout.weapons, strict=False)
    return sum((old.rounds - new.rounds) / old.weapon.magazine for old, new in pairs if old.weapon.magazine)


def templates(view: AegisView) -> list[Attack]:
    """List each way that the actor can attack, with no target yet.

    It throws no knives, which it would lose.
    """
    ways = [each.aimed for each in attack_actions(view) if isinstance(each.aimed, Attack) and not each.reason]
    ways = [each for each in ways if not each.thrown]
    return [*ways, *(replace(each, aim=Location.TORSO) for each in ways if each.aim)]


class ShotEvaluator:
    def __init__(
        self, view: AegisView, personality: Personality, worths: dict[int, float], cells: Cells
    ) -> None:
        self._view, self._personality, self._worths = view, personality, worths
        self._templates = templates(view)
        here = view.actor.footprint
        nearest = sorted(view.enemies, key=lambda each: distance(here, each.footprint) / worths[each.id])
        targets = (
            self._target_from_cells(each, cells) for each in nearest[: 2 * MAX_TARGETS] if self._templates
        )
        self._targets = [each for each in targets if each.situations][:MAX_TARGETS]
        self._odds: dict[object, Odds | None] = {}

    def _target_from_cells(self, enemy: AegisUnit, cells: Cells) -> _Target:
        view, book = self._view, self._view.book
        here, there = view.actor.footprint, enemy.footprint
        lines, gaps = (
            lines_between(view.terrain, there, here, cells, from_one=False),
            metres(cells, there, here.size),
        )
        bands = np.searchsorted(list(book.core.bands.values()), gaps)
        classes = np.where(lines == SightLine.BLOCKED, -1, lines + len(SightLine) * bands)
        engaged = any(
            within_reach(book, view.terrain, ally, enemy)
            for ally in view.allies
            if ally.threat and ally.id != view.active
        )
        kinds = np.full(len(cells), -1)
        situations: list[Situation] = []
        for each in set(classes.tolist()) - {-1}:
            alike = classes == each
            kinds[alike] = len(situations)
            cover = cover_of(enemy.state, COVER[SightLine(each % len(SightLine))])
            gap = float(gaps[alike].max())
            situations.append(Situation(gap, cover, engaged, light=view.light(there), small=there.size == 1))
        return _Target(enemy, kinds, situations, (gaps < 1.5) & (lines != SightLine.BLOCKED))

    def volleys(self, state: Combatant, among: NDArray[np.bool_]) -> Iterator[ShotValue]:
        """Yield the attacks that the actor could make, as it would be on reaching any of some cells."""
        book = self._view.book
        for template in self._templates if self._targets else ():
            index = state.loadout.ready if template.weapon is None else template.weapon
            weapon, manner = state.loadout.weapons[index].weapon, attack_kind(book, state, template, None)
            paid = [state]
            try:
                while len(paid) <= 3:
                    paid.append(
                        attack_costs.pay_for_attack(
                            book, paid[-1], index, template.mode, bool(template.aim), manner
                        )
                    )
            except RuleError:
                if len(paid) == 1:
                    continue
            for target in self._targets:
                usable = among & (target.touching if weapon.melee else target.kinds >= 0)
                odds = {
                    kind: self._cached_odds(state, template, index, target, kind)
                    for kind in set(target.kinds[usable].tolist())
                }
                for times, after in enumerate(paid[1:], 1) if odds else ():
                    table, spent = np.full(len(target.situations) + 1, -np.inf), emptied(state, paid[1])
                    for kind, each in odds.items():
                        if each:
                            table[kind] = shot_worth(
                                self._personality,
                                self._worths[target.unit.id],
                                target.unit,
                                each,
                                times,
                                spent,
                            )
                    worth = np.where(usable, table[target.kinds], -np.inf)
                    yield ShotValue(
                        replace(template, target=target.unit.id), state.turn.ap - after.turn.ap, after, worth
                    )

    def _cached_odds(
        self, state: Combatant, template: Attack, index: int, target: _Target, kind: int
    ) -> Odds | None:
        key = template, target.unit.id, kind, state.turn.run_ap
        if key not in self._odds:
            book, weapon, victim = self._view.book, state.loadout.weapons[index].weapon, target.unit.state
            try:
                declared = attack.declare(
                    book, state, victim, weapon, target.situations[kind], template.mode, template.aim
                )
                self._odds[key] = exact_odds(book, declared, victim)
            except RuleError:
                self._odds[key] = None
        return self._odds[key]
