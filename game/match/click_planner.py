"""The planner works out what a click would do, given what the player has selected."""

import dataclasses
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import product
from typing import Generic, NamedTuple

from msgspec.structs import replace
from typing_extensions import TypeVar

from game.engine.card_and_action_types import Action
from game.engine.commands import Attack, Command, IllegalCommand, Move, Pointed
from game.engine.forecast import Forecast
from game.engine.plans import Plan, Route, TargetedPlan
from game.engine.unit import Unit
from game.engine.view import View
from game.grid.cells import Cell, distance
from game.grid.line_of_sight import sheltered
from game.match.attack_choice import (
    AttackChoice,
    action_for,
    choice_of,
    command_on,
    weigh,
)
from game.match.countermeasure_search import Steps
from game.match.countermeasures import Countermeasures
from game.match.selection import MOVE, Selection
from game.match.squad_moves import SquadMove, plan_squad_move
from game.match.ways import Way, way_for_click
from rules.terms import Pace

V = TypeVar("V", bound=View, default=View, covariant=True)
MOST_SHOTS_AFTER_A_MOVE = 6
"""A move's preview has the odds against so many of the nearest enemies, and against the chosen one."""


class Shelter(Enum):
    """How well a move would leave the mover protected."""

    EXPOSED = auto()
    COVERED = auto()
    UNTHREATENED = auto()


class TableSubject(NamedTuple):
    """What the table of attacks is about."""

    there: View
    """The view from where the attack would be made."""
    target: int
    choice: AttackChoice


@dataclass(frozen=True, eq=False)
class Shot:
    """The selected attack on one enemy."""

    target: Unit
    metres: float
    label: str
    plan: TargetedPlan | None
    objection: str | None
    """Why it can't be made now. If there is a plan as well, that is how it would stand next turn."""
    command: Command | None
    subject: TableSubject

    @property
    def chance(self) -> float:
        return self.plan.chance if self.plan else 0


@dataclass(frozen=True, eq=False)
class ClickPreview:
    command: Command | None = None
    """What a click would do."""
    objection: str | None = None
    cell: Cell | None = None
    move: Route | None = None
    there: View | None = None
    """The view with the mover at the end of that."""
    cover: str = ""
    """How the mover would stand at the end of the move."""
    shelter: Shelter = Shelter.UNTHREATENED
    shots: list[Shot] = field(default_factory=list)
    focus: Shot | None = None
    area: Plan | None = None
    warnings: tuple[str, ...] = ()
    """What the mover would meet on the way, or at the end of it."""
    area_row: TableSubject | None = None
    """This is set if the `area` is that of a row of the table of attacks."""
    way: Way | None = None
    """This takes the place of a command for a move of several legs or turns. `move` is this turn's part."""
    squad: SquadMove | None = None
    leads_on: bool = False
    """Whether the move is the first of two steps that are offered together."""

    @property
    def intent(self) -> Command | None:
        """Return the command, or for a standing order a move to its cell, which tells it from any other."""
        order = self.way or self.squad
        return Move(order.to) if order else self.command

    @property
    def table(self) -> TableSubject | None:
        return self.focus.subject if self.focus else self.area_row


class Planner(Selection):
    def __init__(self, last_attack: AttackChoice | None = None) -> None:
        super().__init__(last_attack)
        self.only_targets: frozenset[int] | None = None
        """The only enemies whose odds are shown unasked, and that are stepped through. None means all."""
        self.one_move = False
        """Whether a click on the ground goes no farther than one move."""
        self.move_objection: str | None = None
        """Why the ground may not be clicked at all, so that no move is previewed."""
        self.squad: tuple[int, ...] = ()
        """The units that a click on the ground moves together, if any."""
        self._last: tuple[object, ClickPreview] | None = None

    def lands_on(self, view: View, cell: Cell) -> bool:
        """Return whether a jump is selected that can end on a cell."""
        jumps = (Move(place, Pace.JUMP) for place in _places(view, cell) if self.pace is Pace.JUMP)
        return any(not view.objection(jump) for jump in jumps)

    def next_target(self, view: View, forecast: Forecast | None = None) -> Unit | None:
        """Target and return the next enemy in sight: the most dangerous first, then the likeliest hit.

        Those at which there is no shot come last, the nearest first.
        """
        shots, attacks = self._shots(view, view), forecast.attacks if forecast else []
        dangers = forecast.dangers if forecast else {}
        worst = sorted(attacks, key=lambda each: (-dangers.get(each.victim or 0, 0), -each.drop))
        places = {each.enemy: place for place, each in enumerate(worst)}
        possible = [shot for shot in shots if shot.plan]
        possible.sort(key=lambda shot: (shot.objection is not None, places.get(shot.target.id, len(places))))
        ranked = [shot.target for shot in (*possible, *(shot for shot in shots if not shot.plan))]
        ids = [unit.id for unit in ranked]
        chosen = (
            ranked[(ids.index(self.target) + 1) % len(ids) if self.target in ids else 0] if ranked else None
        )
        self.target, self.pointed_at = chosen.id if chosen else None, None
        return chosen

    def preview(self, view: View, cell: Cell | None, unit: Unit | None) -> ClickPreview:
        """Return what a click on a cell or a unit would do."""
        return self._cached(self._preview, view, cell, unit)

    def preview_attack(self, view: View, target: Unit, action: Action, aim: str | None) -> ClickPreview:
        """Return what pressing a row of the table of attacks would do."""
        return self._cached(self._preview_attack, view, target, action, aim)

    def preview_steps(self, view: View, steps: Steps) -> ClickPreview:
        """Return the preview of the first of some commands. After a move, it has the odds of the next."""
        return self._cached(self._preview_steps, view, steps)

    def _preview_steps(self, view: View, steps: Steps) -> ClickPreview:
        first, last = steps[0], steps[-1]
        if isinstance(first, Pointed):
            return _aimed_at(view, first, first.at)
        preview, there = ClickPreview(first), view
        if isinstance(first, Move):
            there, plan = view.after(first), view.preview(first)
            assert isinstance(plan, Route)
            arrived = self._from_there(view, there, plan)
            preview = dataclasses.replace(arrived, command=first, cell=first.to, leads_on=len(steps) > 1)
        if isinstance(last, Attack) and (action := action_for(there, last)):
            return dataclasses.replace(
                preview, focus=_shot(view, there, view.units[last.target], action, last.aim)
            )
        return dataclasses.replace(preview, focus=None, shots=[]) if isinstance(last, Pointed) else preview

    def _cached(self, work_out: Callable[..., ClickPreview], *about: object) -> ClickPreview:
        selection = self.selected, self.pace, self.aim, self.last_attack, self.target, self.pointed_at
        asked = (about, selection, self.one_move, self.squad, self.only_targets, self.move_objection)
        if self._last is None or self._last[0] != asked:
            self._last = asked, work_out(*about)
        return self._last[1]

    def _preview_attack(self, view: View, target: Unit, action: Action, aim: str | None) -> ClickPreview:
        if action.pointed:
            area = _aimed_at(view, action.pointed, target.footprint.cell)
            return dataclasses.replace(area, area_row=TableSubject(view, target.id, choice_of(action, aim)))
        focus = _shot(view, view, target, action, aim)
        return ClickPreview(focus.command, focus.objection, shots=self._shots(view, view), focus=focus)

    def _preview(self, view: View, cell: Cell | None, unit: Unit | None) -> ClickPreview:
        objection, pointed = None, self.pointing(view)
        if unit and unit.side != view.side and self.selected == MOVE:
            first = next((action for action in view.actions if action.aimed or action.pointed), None)
            has_another = self.last_attack is not None and bool(self.attacks(view)[0].commands)
            pointed = first.pointed if first and not has_another else None
        if pointed:
            unit = unit or (view.units.get(self.target or 0) if cell is None else None)
            return _aimed_at(view, pointed, cell or (unit.footprint.cell if unit else None))
        if cell is not None and unit is None and self.move_objection:
            cell, objection = None, self.move_objection
        elif cell is not None and (unit is None or self.squad):
            try:
                return self._to_cell(view, cell)
            except IllegalCommand as error:
                objection = str(error)
        shots = self._shots(view, view)
        if unit is not None and (unit.side != view.side or unit in self.targets(view)):
            focus = self._best_shot(view, view, unit, self.attacks(view))
            return ClickPreview(focus.command, focus.objection, shots=shots, focus=focus)
        chosen = next((shot for shot in shots if shot.target.id == self.focused), None)
        return ClickPreview(objection=objection, cell=cell if objection else None, shots=shots, focus=chosen)

    def _to_cell(self, view: View, cell: Cell) -> ClickPreview:
        if self.squad:
            return ClickPreview(cell=cell, squad=plan_squad_move(view, self.squad, cell, self.pace))
        places = _places(view, cell)
        if not self.one_move and (way := way_for_click(view, places, self.pace)):
            return dataclasses.replace(self._from_there(view, way.there, way.this_turn), cell=way.to, way=way)
        moves = [Move(place, self.pace) for place in places]
        move = next((each for each in moves if not view.objection(each)), moves[0])
        plan = view.preview(move)
        assert isinstance(plan, Route)
        return dataclasses.replace(self._from_there(view, view.after(move), plan), command=move, cell=move.to)

    def _from_there(self, view: View, there: View, plan: Route | None) -> ClickPreview:
        shots = self._shots(view, there)
        possible = [shot for shot in shots if shot.plan]
        preferred = [
            *(shot for shot in shots if shot.target.id == self.target),
            *(shot for shot in possible if shot.target.id == self.pointed_at),
            *possible,
            *(shot for shot in shots if shot.target.id == self.pointed_at),
        ]
        cover, shelter = _cover(there)
        return ClickPreview(
            move=plan,
            there=there,
            cover=cover,
            shelter=shelter,
            shots=shots,
            focus=preferred[0] if preferred else None,
            warnings=view.queries.warnings(there, plan.path[1:]) if plan else (),
        )

    def _shots(self, view: View, there: View) -> list[Shot]:
        attacks = self.attacks(view)
        enemies = [
            enemy
            for enemy in self.targets(view)
            if self.only_targets is None or enemy.id in self.only_targets
        ]
        enemies.sort(key=lambda enemy: distance(there.actor.footprint, enemy.footprint))
        shots, left = [], math.inf if there is view else MOST_SHOTS_AFTER_A_MOVE
        for enemy in enemies if attacks else ():
            if left > 0 or enemy.id in (self.target, self.pointed_at):
                shots.append(self._best_shot(view, there, enemy, attacks))
                left -= shots[-1].plan is not None
        return sorted(shots, key=lambda shot: (shot.objection is not None, -shot.chance, shot.metres))

    def _best_shot(self, view: View, there: View, target: Unit, attacks: list[Action]) -> Shot:
        """Return the first of some attacks that can be made now, or else the first that could next turn."""
        legal = (each for each in attacks if not there.objection(command_on(each, self.aim, target)))
        if action := next(legal, None):
            return _shot(view, there, target, action, self.aim)
        first = _shot(view, there, target, attacks[0], self.aim)
        others = (_shot(view, there, target, action, self.aim) for action in attacks[1:])
        return first if first.plan else next((shot for shot in others if shot.plan), first)


@dataclass(frozen=True)
class Planning(Generic[V]):
    """The state of a person's turn, for whatever draws it."""

    view: V
    planner: Planner
    preview: ClickPreview
    hovered_action: str | None
    forecast: Forecast | None = None
    """The forecast from `view`. At an open table the board shows another, which previews no command."""
    countermeasures: Countermeasures | None = None

    @property
    def target_ids(self) -> set[int]:
        """Return the units that what is selected could be aimed at."""
        return {unit.id for unit in self.planner.targets(self.view)}

    @property
    def attackable_ids(self) -> set[int]:
        """Return the units that any attack could be made on now, the fallen included."""
        commands = (command for action in self.view.actions if action.aimed for command in action.commands)
        return {command.target for command in commands if isinstance(command, Attack)}


def _shot(view: View, there: View, target: Unit, action: Action, aim: str | None) -> Shot:
    command, subject = command_on(action, aim, target), TableSubject(there, target.id, choice_of(action, aim))
    metres = distance(there.actor.footprint, there.units.get(target.id, target).footprint)
    plan, objection = weigh(there, command) if target.id in view.units else (None, "Your side can't see it")
    assert plan is None or isinstance(plan, TargetedPlan)
    return Shot(target, metres, action.label, plan, objection, None if objection else command, subject)


def _places(view: View, cell: Cell) -> list[Cell]:
    """Return where a move to a cell may end: every place that covers it, the most central first."""
    size = view.units[view.actor.mover].footprint.size
    (x, y), middle = cell, (size - 1) // 2
    offsets = sorted(product(range(size), repeat=2), key=lambda offset: math.dist(offset, (middle, middle)))
    return [(x - dx, y - dy) for dx, dy in offsets]


def _aimed_at(view: View, template: Pointed, cell: Cell | None) -> ClickPreview:
    if cell is None:
        return ClickPreview()
    command = replace(template, at=cell)
    try:
        plan = view.preview(command)
    except IllegalCommand as error:
        return ClickPreview(objection=str(error), cell=cell)
    return ClickPreview(command, cell=cell, area=plan)


def _cover(there: View) -> tuple[str, Shelter]:
    """Return the actor's worst cover against any enemy in sight, in words and in kind."""
    covers = {there.queries.cover(there, enemy, there.actor) for enemy in there.enemies}
    if not covers:
        near = sheltered(there.terrain, there.actor.footprint)
        return ("Cover near", Shelter.COVERED) if near else ("Open ground", Shelter.UNTHREATENED)
    worst = min(filter(None, covers), key=lambda cover: (cover != "none", cover != "partial"), default=None)
    if worst is None:
        return "Out of sight", Shelter.UNTHREATENED
    return (
        ("Exposed", Shelter.EXPOSED) if worst == "none" else (f"{worst.capitalize()} cover", Shelter.COVERED)
    )
