"""Gathers what the rules need to know about an attack: range, line, cover and who is nearby."""

from game.battle.commands import Attack
from game.battle.plans.plan import AttackPlan
from game.battle.unit import Unit
from game.battle.view import View
from game.grid.cells import adjacent, distance
from game.grid.sight import Line, line, sees
from game.grid.terrain import Terrain
from rules.aegis import attack, chimera
from rules.aegis.book import Book
from rules.aegis.terms import Cover
from rules.names import RuleError

COVER = {Line.CLEAR: Cover.NONE, Line.LOWER_HALF_HIDDEN: Cover.PARTIAL, Line.LEANING: Cover.FULL}


def within_reach(book: Book, terrain: Terrain, a: Unit, b: Unit) -> bool:
    """Near enough to strike or to treat, with no wall or cliff between."""
    here, there = a.footprint, b.footprint
    return (
        attack.melee_reach(book, adjacent(here, there), distance(here, there), max(here.size, there.size) > 1)
        and abs(terrain.level(here.cell) - terrain.level(there.cell)) <= book.core.rulings.climb
        and sees(terrain, here, there)
    )


def enemy(view: View, id: int) -> Unit:
    target = view.units.get(id)
    if target is None:
        raise RuleError("No such target in sight")
    if target.side == view.side:
        raise RuleError("Not an enemy")
    if target.dead:
        raise RuleError("Already dead")
    return target


def cover_from(view: View, viewer: Unit, target: Unit) -> Cover | None:
    """The target's cover against the viewer, or None if there is no line between them."""
    terrain = COVER.get(line(view.terrain, viewer.footprint, target.footprint))
    return terrain and attack.cover_of(target.state, terrain)


def plan_attack(view: View, command: Attack) -> AttackPlan:
    book, unit, target = view.book, view.actor, enemy(view, command.target)
    index = unit.state.loadout.ready if command.weapon is None else command.weapon
    after = attack.commit(book, unit.state, index, command.mode, command.aim is not None)
    weapon = unit.state.loadout.weapons[index].weapon
    cover: Cover | None = Cover.NONE
    friend = None
    if not weapon.melee:
        cover = cover_from(view, unit, target)
        engaged = (ally for ally in view.allies if ally is not unit and target.able)
        friend = next((ally.id for ally in engaged if within_reach(book, view.terrain, ally, target)), None)
    elif not within_reach(book, view.terrain, unit, target):
        raise RuleError("Not within reach")
    if cover is None:
        raise RuleError("No line of sight")
    metres = distance(unit.footprint, target.footprint)
    situation = attack.Situation(metres, cover, friend is not None, chimera.joins_mob(unit.id, target.state))
    return AttackPlan(
        after=after,
        ap=unit.state.turn.ap - after.turn.ap,
        book=book,
        target=target,
        attack=attack.declare(book, unit.state, target.state, weapon, situation, command.mode, command.aim),
        situation=situation,
        friend=friend,
    )
