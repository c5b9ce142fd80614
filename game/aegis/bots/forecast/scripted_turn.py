"""This module plays one Chimera's turn by its script, and rolls no dice."""

from types import MappingProxyType
from typing import NamedTuple

from msgspec.structs import replace

from game.aegis.bots.chimera.scripts import Script
from game.aegis.bots.forecast.enemy_view import Units, is_noticed, view_of
from game.aegis.bots.forecast.imagined_units import having_acted, mobbed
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
    turn, theirs = _TurnSoFar(enemy), view_of(view, units, enemy, sightings)
    for _ in range(MAX_COMMANDS):
        if not (theirs.enemies or theirs.last_known or turn.enemy.course or prey(theirs)):
            break  # Where it would search depends on what only its side remembers.
        command = script.next_command(theirs, memory, difficulty)
        if isinstance(command, EndTurn):
            break
        before = turn.enemy
        turn.add(theirs, _halted(theirs, units, command) if isinstance(command, Move) else command)
        if script.repeats and isinstance(command, Attack) and not memory.driven_off:
            turn.repeat_attack(script.repeats[difficulty])
            break
        if (turn.enemy.footprint, turn.enemy.watching) == (before.footprint, before.watching):
            theirs = theirs.changed(units={**theirs.units, **turn.changed})
        else:
            theirs = view_of(view, {**units, **turn.changed}, turn.enemy, sightings)
    turn.blows += _rending(view, units, turn.enemy)
    return turn.finished()


class _TurnSoFar:
    def __init__(self, enemy: AegisUnit) -> None:
        self.enemy = enemy
        self.blows: list[tuple[int, Blow]] = []
        self.changed = {enemy.id: enemy}
        self._attacks: list[AttackPlan] = []
        self._path, self._intent, self._area = [enemy.footprint.cell], Intent.ATTACK, frozenset[Cell]()

    def add(self, view: AegisView, command: Command) -> None:
        """Add a command that the enemy gives from its own view."""
        enemy, cell = self.enemy, self.enemy.footprint.cell
        if isinstance(command, Move):
            cell = command.to
            self._path += () if self.blows else view.preview(command).path[1:]
        elif isinstance(command, Attack):
            self._add_attack(view, view.preview(command))
        else:
            self.blows += _blows(view, command)
            self._intent = INTENTS.get(type(command), self._intent)
            self._area |= _area(view, command)
        if isinstance(command, Tread):
            path = view.preview(command).path
            self._path += path[1:]
            enemy, cell = replace(enemy, course=None), path[-1]
        state = view.preview(command).after or enemy.state
        self.enemy = self.changed[enemy.id] = having_acted(enemy, state, cell)

    def _add_attack(self, view: AegisView, plan: AttackPlan) -> None:
        self._attacks.append(plan)
        self.blows.append((plan.target.id, attack_blow(view.book, plan.attack, plan.target.state)))
        if not suppressed(view, self.enemy):
            self.changed[plan.target.id] = mobbed(plan.target, self.enemy)

    def repeat_attack(self, most: int) -> None:
        """Make the last attack again, until the turn has had so many or its AP run out."""
        turn = self.enemy.state.turn
        more = min(most - turn.attacks, turn.ap // self._attacks[-1].ap)
        self.blows += self.blows[-1:] * more
        self._attacks += self._attacks[-1:] * more

    def finished(self) -> ImaginedTurn:
        path = tuple(self._path) if len(self._path) > 1 else ()
        return ImaginedTurn(
            tuple(self.blows), path, self.changed, self._intent, tuple(self._attacks), self._area
        )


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
    """Return the blows of any command but a move or an attack."""
    book, actor = view.book, view.actor
    match command:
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
