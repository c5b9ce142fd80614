"""This module plays one Chimera's turn by its script, and rolls no dice."""

from types import MappingProxyType
from typing import NamedTuple

from msgspec.structs import replace

from game.aegis.bots.chimera.scripts import Script
from game.aegis.bots.forecast.enemy_view import Units, is_noticed, view_of
from game.aegis.bots.navigation import prey
from game.aegis.commands import Emerge, Rend, Spray, Swipe, Tread, Undermine
from game.aegis.light_and_hazards import loosened_cells
from game.aegis.plans.attack_plans import suppressed, within_reach
from game.aegis.plans.plan_types import AttackPlan, ContestPlan
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.bots.bot import Memory
from game.engine.commands import Attack, Command, EndTurn, Move
from game.engine.components import Sighting
from game.engine.forecast import Intent
from game.engine.match_config import Difficulty
from game.grid.areas import blast_cells
from game.grid.cells import Cell, Footprint, distance
from rules.aegis.book import Book
from rules.aegis.chimera import form_abilities
from rules.aegis.combat.odds import location_chances
from rules.aegis.combat.repeated_blows import Blow, attack_blow, plain_blow, unrolled_blow
from rules.aegis.terms import Location
from rules.dice import SeededDice

MAX_COMMANDS = 10
INTENTS: dict[type[Command], Intent] = {Spray: Intent.SPRAY, Undermine: Intent.UNDERMINE}


class ImaginedTurn(NamedTuple):
    blows: tuple[tuple[int, Blow], ...] = ()
    """Each has the id of its victim."""
    path: tuple[Cell, ...] = ()
    changed: Units = MappingProxyType({})
    """These units are as the turn leaves them, but for their wounds."""
    intent: Intent = Intent.ATTACK
    attacks: tuple[AttackPlan, ...] = ()
    area: frozenset[Cell] = frozenset()

    @property
    def victim(self) -> int | None:
        return self.blows[0][0] if self.blows else None


def scripted_turn(
    view: AegisView,
    units: Units,
    enemy: AegisUnit,
    script: Script,
    difficulty: Difficulty,
    sightings: tuple[Sighting, ...],
) -> ImaginedTurn:
    """Play out the turn of an enemy that has just been given its AP, or is part of the way through them."""
    # Whether it has been to a lure is a secret. Taking it that it has errs toward a warning.
    memory: Memory = Memory(
        SeededDice(0, "forecast"),
        lured=[enemy.id],
        led_to_exits=[(enemy.id, each.cell) for each in view.things],
    )
    blows: list[tuple[int, Blow]] = []
    attacks: list[AttackPlan] = []
    changed: dict[int, AegisUnit] = {}
    path, intent, area = [enemy.footprint.cell], Intent.ATTACK, frozenset[Cell]()
    theirs = view_of(view, units, enemy, sightings)
    for _ in range(MAX_COMMANDS):
        if not (theirs.enemies or theirs.last_known or enemy.course or prey(theirs)):
            break  # Where it would search depends on what only its side remembers.
        command = script.next_command(theirs, memory, difficulty)
        if isinstance(command, EndTurn):
            break
        if isinstance(command, Move):
            command = _halted(theirs, units, command)
            path += () if blows else theirs.preview(command).path[1:]
        elif isinstance(command, Tread):
            path += theirs.preview(command).path[1:]
        elif isinstance(command, Attack) and not suppressed(theirs, enemy):
            target = theirs.units[command.target]
            changed[target.id] = replace(
                target, state=form_abilities.mob(enemy.id, enemy.state, target.state)
            )
        blows += _blows(theirs, command)
        if isinstance(command, Attack):
            attacks.append(theirs.preview(command))
        intent, area = INTENTS.get(type(command), intent), area | _area(theirs, command)
        before, enemy = enemy, _after(theirs, command)
        if script.repeats and isinstance(command, Attack) and not memory.driven_off:
            turn, cost = enemy.state.turn, theirs.preview(command).ap
            more = min(script.repeats[difficulty] - turn.attacks, turn.ap // cost)
            blows += blows[-1:] * more
            attacks += attacks[-1:] * more
            break
        if (enemy.footprint, enemy.watching) == (before.footprint, before.watching):
            theirs = theirs.changed(units={**theirs.units, **changed, enemy.id: enemy})
        else:
            theirs = view_of(view, {**units, **changed}, enemy, sightings)
    blows += _rending(view, units, enemy)
    return ImaginedTurn(
        tuple(blows),
        tuple(path) if len(path) > 1 else (),
        {**changed, enemy.id: enemy},
        intent,
        tuple(attacks),
        area,
    )


def _after(view: AegisView, command: Command) -> AegisUnit:
    unit, state = view.actor, view.preview(command).after or view.actor.state
    if isinstance(command, Move):
        return replace(unit, state=state, footprint=unit.footprint.at(command.to))
    if isinstance(command, Tread):
        return replace(
            unit, state=state, footprint=unit.footprint.at(view.preview(command).path[-1]), course=None
        )
    return replace(unit, state=state)


def _area(view: AegisView, command: Command) -> frozenset[Cell]:
    match command:
        case Spray(at):
            return blast_cells(view.terrain, at, view.preview(command).blast.radius)
        case Undermine():
            return loosened_cells(view.book, view.terrain, view.actor.footprint)
    return frozenset()


def _halted(view: AegisView, units: Units, move: Move) -> Move:
    """Cut a move short where it would first see someone new, as a real one is."""
    mover = view.actor
    unseen = [unit for id, unit in units.items() if id not in view.units and unit.able and not unit.hidden]
    for cell in view.preview(move).path[1:-1] if unseen else ():
        there = [replace(mover, footprint=mover.footprint.at(cell))]
        if any(is_noticed(view, there, unit) for unit in unseen) and not view.objection(
            shorter := Move(cell, move.pace)
        ):
            return shorter
    return move


def _blows(view: AegisView, command: Command) -> list[tuple[int, Blow]]:
    book, actor = view.book, view.actor
    match command:
        case Attack(target):
            return [(target, attack_blow(book, view.preview(command).attack, view.units[target].state))]
        case Rend(target) if isinstance(plan := view.preview(command), ContestPlan):
            return [(target, _rend(book, actor, plan.chance))]
        case Spray(at):
            risks = (risk for risk in view.preview(command).risks if risk.unit in view.enemies)
            nearest_first = sorted(risks, key=lambda risk: distance(risk.unit.footprint, Footprint(*at)))
            return [(risk.unit.id, plain_blow(risk.drop)) for risk in nearest_first]
        case Tread() | Swipe():
            struck = view.preview(command).odds
            return [(unit.id, plain_blow(odds.drop)) for unit, odds in struck if unit in view.enemies]
        case Emerge():
            above = (unit for unit in view.enemies if not distance(unit.footprint, actor.footprint))
            locations = location_chances(book, actor.state.stance.choice)
            return [
                (
                    unit.id,
                    unrolled_blow(form_abilities.surge_damage(book, actor.state, unit.state), locations),
                )
                for unit in above
            ]
    return []


def _rending(view: AegisView, units: Units, holder: AegisUnit) -> list[tuple[int, Blow]]:
    """Return the blow on whoever it already holds, which falls as its turn ends."""
    return [
        (unit.id, _rend(view.book, holder, 1))
        for unit in units.values()
        if unit.held_by == holder.id and within_reach(view.book, view.terrain, holder, unit)
    ]


def _rend(book: Book, holder: AegisUnit, chance: float) -> Blow:
    return unrolled_blow(form_abilities.rend_damage(book, holder.state), {Location.TORSO: chance})
