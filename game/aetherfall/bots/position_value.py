"""This module scores what a unit would deal and take, for each count, in each cell that it could move to."""

import numpy as np
from numpy.typing import NDArray

from game.aetherfall.bots import action_value
from game.aetherfall.plans.attack_and_spell_plans import COVER
from game.aetherfall.unit import AetherfallUnit
from game.aetherfall.view import AetherfallView
from game.engine.commands import Targeted
from game.grid.cells import Footprint
from game.grid.line_of_sight import SightLine, lines_between
from rules.aetherfall import attack, casting, wounds_and_exhaustion
from rules.aetherfall.tables import Weapon
from rules.aetherfall.terms import BANDS, Band, Cover, Subject
from rules.names import RuleError

Cells = NDArray[np.int64]
Scores = NDArray[np.float64]

SPELL_RATE = 1.8
"""A caster who never fails deals this many HP a count."""
OUT_OF_REACH_SHARE = 0.3
"""An enemy that would first have to move counts for this share of its rate."""


def staying(view: AetherfallView) -> tuple[Cells, Scores]:
    return np.array([view.actor.footprint.cell]), np.zeros(1)


def candidates(view: AetherfallView) -> tuple[Cells, Scores]:
    """Return the actor's cell, then each in reach that no ally is bound for, and the rough counts to each."""
    here, rules = view.actor.footprint, view.book.core
    if view.actor.prone:
        return staying(view)
    metres = view.reach.metres
    walking = np.minimum(np.ceil(metres / rules.ground.walk), rules.counts.sprint)
    crossing = rules.counts.vault * np.arange(len(metres))[:, None, None]
    counts = np.where(np.isfinite(metres) & view.reach.stops, walking + crossing, np.inf).min(axis=0)
    for ally in view.allies:
        if ally.token and ally.token.path:
            counts[ally.token.path[-1][::-1]] = np.inf
    rows, columns = np.nonzero(np.isfinite(counts))
    cells = np.vstack([here.cell, np.stack([columns, rows], axis=1)]).astype(np.int64)
    return cells, np.concatenate([[0], counts[rows, columns]])


def bound_for(unit: AetherfallUnit) -> Footprint:
    return unit.footprint.at(unit.token.path[-1]) if unit.token and unit.token.path else unit.footprint


def weapon_rate(
    view: AetherfallView,
    who: AetherfallUnit,
    weapon: Weapon,
    target: AetherfallUnit,
    band: Band,
    cover: Cover,
) -> float:
    """Return the HP a count that a weapon deals, allowing for reloads, and as if it were loaded now."""
    book, ground = view.book, view.book.core.ground
    metres = {Band.CLOSE: ground.close, Band.NEAR: ground.near, Band.FAR: ground.far}.get(
        band, ground.far + 1
    )
    try:
        declared = attack.declare(
            book, who.state, target.state, weapon, attack.Situation(metres, cover, net=view.balance)
        )
    except RuleError:
        return 0
    odds = attack.odds(book, declared, target.state)
    dealt = (
        action_value.harm_worth(view, target, odds.damage, odds.drop)
        if who.side == view.side
        else odds.damage
    )
    return dealt / (declared.counts + (weapon.reload or 0) * declared.rounds / max(1, weapon.shots))


def spell_rate(view: AetherfallView, who: AetherfallUnit) -> float:
    state, book = who.state, view.book
    harms = any(book.spells[name].subject is Subject.ENEMY for name in state.character.spells)
    if not harms or any(charm.silences for _, charm in state.charms):
        return 0
    return (
        SPELL_RATE
        * casting.casting_roll(book, state, view.balance).chance
        * wounds_and_exhaustion.ep(state)
        / wounds_and_exhaustion.full_ep(state)
    )


class PositionValue:
    def __init__(self, view: AetherfallView, cells: Cells) -> None:
        self._view, self._cells = view, cells

    def _rates(
        self, who: AetherfallUnit, weapon: Weapon, target: AetherfallUnit, spells: float, at: Footprint
    ) -> Scores:
        """Return the HP a count that `who` deals. One of the two is the actor, in each cell; one is `at`."""
        view, ground = self._view, self._view.book.core.ground
        lines = lines_between(
            view.terrain, at, view.actor.footprint, self._cells, from_one=who.id != view.active
        )
        metres = np.hypot(*(self._cells - at.cell).T)
        close = ground.close + ground.step * 0.7 * weapon.melee
        bands = np.searchsorted([close, ground.near, ground.far], metres)
        rates = np.zeros(len(metres))
        for band, line in set(zip(bands.tolist(), lines.tolist(), strict=True)):
            if line != SightLine.BLOCKED:
                there = BANDS[band]
                rate = weapon_rate(view, who, weapon, target, there, COVER[SightLine(line)])
                rates[(bands == band) & (lines == line)] = max(rate, spells * (not there.beyond(Band.NEAR)))
        return rates

    def offence(self, weapon: Weapon, spells: float) -> Scores:
        unit = self._view.actor
        rates = [self._rates(unit, weapon, each, spells, bound_for(each)) for each in self._view.enemies]
        return np.asarray(np.max(rates, axis=0)) if rates else np.zeros(len(self._cells))

    def danger(self, counts: Scores) -> tuple[Scores, Scores]:
        """Return its share of the harm in each count, and the harm on its way that each move escapes."""
        view, unit = self._view, self._view.actor
        each_count, escaped = np.zeros(len(counts)), np.zeros(len(counts))
        for enemy in (each for each in view.enemies if each.acts):
            weapon, spells, at = enemy.state.loadout.in_hand.weapon, spell_rate(view, enemy), bound_for(enemy)
            rates = self._rates(enemy, weapon, unit, spells, at)
            near = np.hypot(*(self._cells - at.cell).T) <= view.book.core.ground.sprint
            best = max(spells, weapon_rate(view, enemy, weapon, unit, Band.CLOSE, Cover.NONE))
            each_count += np.maximum(rates, OUT_OF_REACH_SHARE * best * near)
            if (
                (token := enemy.token)
                and isinstance(token.command, Targeted)
                and token.command.target == unit.id
            ):
                in_time = view.count + counts + unit.state.stance.delay < token.lands
                escaped += (rates[0] - rates) * (token.lands - token.started) * in_time
        return each_count / len([each for each in view.allies if each.acts]) ** 0.5, escaped
