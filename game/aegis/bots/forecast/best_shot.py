"""This module finds the best that an enemy who thinks could do with the gun in its hand."""

from typing import NamedTuple

from msgspec import structs

from game.aegis.bots.forecast.attack_reach import firing_posts
from game.aegis.bots.forecast.scripted_turn import ImaginedTurn
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.commands import Attack
from game.grid.line_of_sight import SightLine, line
from rules.aegis.combat.repeated_blows import attack_blow, standing_chance


class Shot(NamedTuple):
    drop: float
    damage: float
    turn: ImaginedTurn


def best_shot(view: AegisView, enemy: AegisUnit, target: AegisUnit) -> Shot:
    """Return the best fire that an enemy with fresh AP has on a unit: from where it is, or after a run."""
    here, *others = firing_posts(view, enemy)
    shots = _shots(view, enemy, target)
    lines = {post: line(view.terrain, post, target.footprint) for post in others}
    if lines and lines[post := min(lines, key=lines.__getitem__)] < line(
        view.terrain, here, target.footprint
    ):
        state = enemy.state.with_turn(ap=view.book.core.ap.attack, run_ap=1)
        shots += _shots(view, structs.replace(enemy, footprint=post, state=state), target)
    return max(shots, key=lambda shot: shot[:2], default=Shot(0, 0, ImaginedTurn()))


def _shots(view: AegisView, shooter: AegisUnit, target: AegisUnit) -> list[Shot]:
    if line(view.terrain, shooter.footprint, target.footprint) is SightLine.BLOCKED:
        return []
    units = {**view.units, shooter.id: shooter, target.id: target}
    theirs = view.changed(side=shooter.side, units=units, active=shooter.id, decision=None, deploying=())
    shots = []
    for mode in shooter.state.loadout.in_hand.weapon.modes:
        if not theirs.objection(command := Attack(target.id, mode=mode)):
            plan = theirs.preview(command)
            times = shooter.state.turn.ap // max(1, plan.ap)
            blow = attack_blow(view.book, plan.attack, target.state)
            drop = 1 - standing_chance(view.book, target.state.body, (blow,) * times)
            shots.append(Shot(drop, plan.odds.damage * times, ImaginedTurn(((target.id, blow),) * times)))
    return shots
