"""This module gathers what the rules need to know about an attack or a spell."""

import numpy as np

from game.aetherfall.commands import Cast, TakeAim
from game.aetherfall.plans.move_plans import Reach
from game.aetherfall.plans.plan_types import AttackPlan, CastPlan
from game.aetherfall.unit import AetherfallUnit
from game.aetherfall.view import AetherfallView
from game.engine.commands import Attack
from game.grid.cells import Cell, Footprint, distance
from game.grid.line_of_sight import SightLine, line, sees
from rules.aetherfall import attack, casting
from rules.aetherfall.terms import Band, Cover, Subject
from rules.names import RuleError

COVER = {
    SightLine.CLEAR: Cover.NONE,
    SightLine.LOWER_HALF_HIDDEN: Cover.PARTIAL,
    SightLine.LEANING: Cover.HEAVY,
}


def cover_from(view: AetherfallView, viewer: AetherfallUnit, target: AetherfallUnit) -> Cover | None:
    """Return the target's cover against the viewer, or None with no line between them."""
    cover = COVER.get(line(view.terrain, viewer.footprint, target.footprint))
    return Cover.HEAVY if cover is Cover.PARTIAL and target.state.stance.taking_cover else cover


def is_close(view: AetherfallView, here: Footprint, there: Footprint) -> bool:
    """Say whether two places are near enough to strike or to tend, with no wall or cliff between."""
    ground, terrain = view.book.core.ground, view.terrain
    return (
        distance(here, there) <= ground.close
        and abs(terrain.level(here.cell) - terrain.level(there.cell)) <= ground.ledge
        and sees(terrain, here, there)
    )


def require_living_target(view: AetherfallView, id: int) -> AetherfallUnit:
    if id not in view.units:
        raise RuleError("No such target in sight")
    if view.units[id].dead:
        raise RuleError("Already dead")
    return view.units[id]


def _enemy(view: AetherfallView, id: int) -> AetherfallUnit:
    target = require_living_target(view, id)
    if target.side == view.side:
        raise RuleError("Not an enemy")
    if not target.able:
        raise RuleError("Already down")
    return target


def plan_attack(view: AetherfallView, unit: AetherfallUnit, command: Attack | TakeAim) -> AttackPlan:
    book, target, aimed = view.book, _enemy(view, command.target), isinstance(command, TakeAim)
    order = command if isinstance(command, Attack) else Attack(command.target)
    if order != Attack(order.target, order.weapon, thrown=order.thrown):
        raise RuleError("Not a way of attacking in this game")
    index = unit.state.loadout.ready if order.weapon is None else order.weapon
    weapon = attack.require_ready(book, unit.state, index, aimed, order.thrown)
    hand_to_hand = attack.reach_of(weapon, order.thrown) is Band.CLOSE
    step = _step_into_reach(view, unit, target) if hand_to_hand else ()
    here = unit.footprint.at(step[-1]) if step else unit.footprint
    cover = Cover.NONE if hand_to_hand else cover_from(view, unit, target)
    if cover is None:
        raise RuleError("No line of sight")
    melee = weapon.melee and not order.thrown
    engaged = (each for each in view.allies if each.id != unit.id and each.acts and not melee)
    friend = next((each.id for each in engaged if is_close(view, each.footprint, target.footprint)), None)
    situation = attack.Situation(
        distance(here, target.footprint),
        Cover.NONE if melee else cover,
        friend is not None,
        view.balance,
    )
    declared = attack.declare(book, unit.state, target.state, weapon, situation, aimed, order.thrown)
    return AttackPlan(
        counts=declared.counts,
        label="Aimed shot" if aimed else "Throw" if order.thrown else weapon.name,
        book=book,
        target=target,
        attack=declared,
        situation=situation,
        index=index,
        thrown=order.thrown,
        step=step,
        friend=friend,
    )


def _step_into_reach(view: AetherfallView, unit: AetherfallUnit, target: AetherfallUnit) -> tuple[Cell, ...]:
    """Return the shortest path that brings a blow within reach. Raises RuleError."""
    ground = view.book.core.ground
    if is_close(view, unit.footprint, target.footprint):
        return ()
    if not unit.prone and distance(unit.footprint, target.footprint) <= ground.close + ground.step:
        reach = Reach(view.book, view.terrain, unit, list(view.units.values()))
        field = reach.paths(ground.step)
        rows, columns = np.nonzero(np.isfinite(field.metres[0]) & reach.stops)
        for _, x, y in sorted(
            zip(field.metres[0, rows, columns], columns.tolist(), rows.tolist(), strict=True)
        ):
            if is_close(view, unit.footprint.at((x, y)), target.footprint):
                return tuple(field.path((x, y)))
    raise RuleError("Not within reach")


def plan_cast(view: AetherfallView, unit: AetherfallUnit, command: Cast) -> CastPlan:
    book, spell = view.book, view.book.spells[command.spell]
    casting.require_castable(unit.state, spell)
    target = (
        _enemy(view, command.target)
        if spell.subject is Subject.ENEMY
        else require_living_target(view, command.target)
    )
    if spell.subject is Subject.SELF and target.id != unit.id:
        raise RuleError("Only on the caster")
    if spell.subject is Subject.FRIEND and (target.side != unit.side or target.machine):
        raise RuleError("Only on a friend")
    if target.id != unit.id:
        if attack.band(book, distance(unit.footprint, target.footprint)).beyond(spell.reach):
            raise RuleError("Not within reach" if spell.reach is Band.CLOSE else "Out of range")
        if not sees(view.terrain, unit.footprint, target.footprint):
            raise RuleError("No line of sight")
    return CastPlan(
        counts=casting.casting_time(unit.state, spell),
        label=spell.name,
        book=book,
        target=target,
        spell=spell,
        check=casting.casting_roll(book, unit.state, view.balance),
        wild=unit.state.character.wild,
    )
