"""The planner holds what the player has selected, and works out what a click would do."""

import math
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import product
from typing import Generic

from msgspec.structs import replace
from typing_extensions import TypeVar

from game.engine.card_and_action_types import Action, ActionGroup
from game.engine.commands import Attack, Command, IllegalCommand, Move, Pointed, Targeted
from game.engine.plans import Plan, Route, TargetedPlan
from game.engine.unit import Unit
from game.engine.view import View
from game.grid.cells import Cell, distance
from game.grid.line_of_sight import sheltered
from rules.terms import Pace

V = TypeVar("V", bound=View, default=View, covariant=True)
MOVE = "move"


class Shelter(Enum):
    """How well a move would leave the mover protected."""

    EXPOSED = auto()
    COVERED = auto()
    UNTHREATENED = auto()


@dataclass(frozen=True, eq=False)
class Shot:
    """The selected attack on one enemy."""

    target: Unit
    metres: float
    label: str
    plan: TargetedPlan | None
    objection: str | None
    """Why it can't be made now. If there is a plan as well, that is how it would stand next turn."""
    command: Command | None = None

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
    cover: str = ""
    """How the mover would stand at the end of the move."""
    shelter: Shelter = Shelter.UNTHREATENED
    shots: list[Shot] = field(default_factory=list)
    focus: Shot | None = None
    area: Plan | None = None
    warnings: tuple[str, ...] = ()
    """What the mover would meet on the way, or at the end of it."""


class Planner:
    """The selection lasts for one unit's turn."""

    def __init__(self) -> None:
        self.selected = MOVE
        self.pace: Pace | None = None
        self.aim: str | None = None
        """The part of an enemy that an aimed attack is for."""
        self.target: int | None = None
        self.menu_group: ActionGroup | None = None
        """The group of actions that is open above the bar."""
        self.only_targets: frozenset[int] | None = None
        """The only enemies whose odds are shown unasked, and that are stepped through. None means all."""
        self._last: tuple[object, ClickPreview] | None = None

    def select(self, view: View, action: Action) -> None:
        """Select an action. Selecting it again steps through its paces, or its locations."""
        self._keep_aim_legal(view)
        again, self.selected = self.selected == action.id, action.id
        if action.pace:
            self.selected, self.pace = MOVE, None if self.pace is action.pace else action.pace
        elif self.pace not in (paces := [None, *view.paces]):
            self.pace = None
        elif again and action.id == MOVE:
            self.pace = paces[(paces.index(self.pace) + 1) % len(paces)]
        elif again and self.aiming(view):
            locations = view.aimable
            self.aim = locations[(locations.index(self.aim) + 1) % len(locations)]
        self._retarget(view)

    def select_from(self, view: View, group: str) -> Action:
        """Select and return the next of a group's actions that can be taken, or else return its first."""
        self._keep_aim_legal(view)
        members = [action for action in view.actions if action.group == group]
        ids = [action.id for action in members]
        start = ids.index(self.selected) + 1 if self.selected in ids else 0
        chosen = next(
            (action for action in members[start:] + members[:start] if not action.reason), members[0]
        )
        self.selected = self.selected if chosen.reason else chosen.id
        self._retarget(view)
        return chosen

    def targets(self, view: View) -> list[Unit]:
        """Return the units that the selected action can be aimed at."""
        ids = next((action.targets for action in view.actions if action.id == self.selected), None)
        return view.enemies if ids is None else [view.units[id] for id in ids]

    def _retarget(self, view: View) -> None:
        """Drop a target that the action can't have, and aim at the actor one that can have no other."""
        ids = [each.id for each in self.targets(view)]
        self.target = view.active if ids == [view.active] else self.target if self.target in ids else None

    def _keep_aim_legal(self, view: View) -> None:
        if self.aim not in (locations := view.aimable):
            self.aim = locations[0] if locations else None

    def pointing(self, view: View) -> Pointed | None:
        """Return the selected action's command, if it is one that is aimed at a cell."""
        return next((action.pointed for action in view.actions if action.id == self.selected), None)

    def drop_stale_selection(self, view: View) -> None:
        """Deselect whatever the last command has ruled out."""
        if all(action.id != self.selected or action.reason for action in view.actions):
            self.selected = MOVE
        if self.pace not in view.paces:
            self.pace = None
        self._keep_aim_legal(view)
        if all(each.id != self.target for each in self.targets(view)):
            self.target = None

    def lands_on(self, view: View, cell: Cell) -> bool:
        """Return whether a jump is selected that can end on a cell."""
        jumps = (Move(place, Pace.JUMP) for place in _places(view, cell) if self.pace is Pace.JUMP)
        return any(not view.objection(jump) for jump in jumps)

    def aiming(self, view: View) -> bool:
        """Return whether the selected attack is aimed at one part of its target."""
        chosen = [action.aimed for action in view.actions if action.id == self.selected]
        return any(isinstance(command, Attack) and command.aim for command in chosen)

    def next_target(self, view: View) -> Unit | None:
        """Target and return the next enemy in sight, the likeliest hit first."""
        ranked = [shot.target for shot in self._shots(view, view)]
        ids = [unit.id for unit in ranked]
        chosen = (
            ranked[(ids.index(self.target) + 1) % len(ids) if self.target in ids else 0] if ranked else None
        )
        self.target = chosen.id if chosen else None
        return chosen

    def preview(self, view: View, cell: Cell | None, unit: Unit | None) -> ClickPreview:
        """Return what a click on a cell or a unit would do."""
        asked = (view, cell, unit, self.selected, self.pace, self.aim, self.target, self.only_targets)
        if self._last is None or self._last[0] != asked:
            self._last = asked, self._preview(view, cell, unit)
        return self._last[1]

    def _preview(self, view: View, cell: Cell | None, unit: Unit | None) -> ClickPreview:
        objection, pointed = None, self.pointing(view)
        if unit and unit.side != view.side and self.selected == MOVE:
            first = next((action for action in view.actions if action.aimed or action.pointed), None)
            pointed = first.pointed if first else None
        if pointed:
            unit = unit or (view.units.get(self.target or 0) if cell is None else None)
            return _aimed_at(view, pointed, cell or (unit.footprint.cell if unit else None))
        if unit is None and cell is not None:
            for place in _places(view, cell):
                try:
                    return self._from_there(view, Move(place, self.pace))
                except IllegalCommand as error:
                    objection = objection or str(error)
        shots = self._shots(view, view)
        if unit is not None and (unit.side != view.side or unit in self.targets(view)):
            focus = self._shot(view, view, unit)
            return ClickPreview(focus.command, focus.objection, shots=shots, focus=focus)
        chosen = next((shot for shot in shots if shot.target.id == self.target), None)
        return ClickPreview(objection=objection, cell=cell if objection else None, shots=shots, focus=chosen)

    def _from_there(self, view: View, move: Move) -> ClickPreview:
        there = view.after(move)
        shots = self._shots(view, there)
        possible = [shot for shot in shots if shot.plan]
        focus = next(
            (shot for shot in shots if shot.target.id == self.target), possible[0] if possible else None
        )
        plan = view.preview(move)
        assert isinstance(plan, Route)
        cover, shelter = _cover(there)
        return ClickPreview(
            command=move,
            cell=move.to,
            move=plan,
            cover=cover,
            shelter=shelter,
            shots=shots,
            focus=focus,
            warnings=view.queries.warnings(there, plan.path[1:]),
        )

    def _shots(self, view: View, there: View) -> list[Shot]:
        armed = any(action.aimed for action in view.actions)
        enemies = [
            enemy
            for enemy in self.targets(view)
            if self.only_targets is None or enemy.id in self.only_targets
        ]
        shots = [self._shot(view, there, enemy) for enemy in enemies if armed]
        return sorted(shots, key=lambda shot: (shot.objection is not None, -shot.chance, shot.metres))

    def _shot(self, view: View, there: View, target: Unit) -> Shot:
        attacks = [action for action in view.actions if action.aimed]
        usual = next((each for each in attacks if each.targets is None), attacks[0])
        action = next((each for each in attacks if each.id == self.selected), usual)
        command = self._command(action, target)
        metres = distance(there.actor.footprint, there.units.get(target.id, target).footprint)
        if target.id not in view.units:
            return Shot(target, metres, action.label, None, "Your side can't see it")
        objection = there.objection(command)
        when = there.next_turn() if objection else there
        if objection and (lasting := when.objection(command)):
            return Shot(target, metres, action.label, None, lasting)
        plan = when.preview(command)
        assert isinstance(plan, TargetedPlan)
        return Shot(target, metres, action.label, plan, objection, None if objection else command)

    def _command(self, action: Action, target: Unit) -> Targeted:
        assert action.aimed is not None
        if isinstance(action.aimed, Attack) and action.aimed.aim:
            return replace(action.aimed, target=target.id, aim=self.aim or action.aimed.aim)
        return replace(action.aimed, target=target.id)


@dataclass(frozen=True)
class Planning(Generic[V]):
    """The state of a person's turn, for whatever draws it."""

    view: V
    planner: Planner
    preview: ClickPreview
    hovered_action: str | None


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
