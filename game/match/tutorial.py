"""A tutorial knows which of a scenario's lessons is next, which orders serve it, and when it is done."""

import math
from collections.abc import Mapping, Sequence
from enum import Enum, auto

from msgspec.structs import replace

from game.engine import commands
from game.engine.card_and_action_types import Action
from game.engine.commands import Attack, Command, IllegalCommand, Move, Pointed
from game.engine.events import Attacked
from game.engine.plans import Route
from game.engine.scenario import Lesson, LessonTask
from game.engine.unit import Unit
from game.engine.view import View
from game.grid.cells import Area, Cell, Footprint, distance
from game.match.click_planner import ClickPreview, Planner
from game.match.lesson_tasks import (
    BUTTON_PRESSES,
    DONE_BY_RESULT,
    MOVING,
    PACES,
    POINTED,
    SHARED_ORDERS,
    SHOOTING,
    TABLE_ROWS,
    OrderTest,
)
from game.match.match import Match
from game.match.selection import MOVE

SECONDS_TO_READ = 1.0
"""Seconds for which the odds, or the whole card, must be on show to count as looked at."""
CONE_AIM_METRES = 5
"""A cone counts as aimed at an enemy that is within this many metres of its cell."""
ALWAYS_ALLOWED = (
    commands.EndTurn | commands.Answer | commands.Reload | commands.Stand | commands.Place | commands.Ready
)
NOT_YET = "Not yet: this lesson comes first"


class Obstacle(Enum):
    """What keeps a lesson from being done now."""

    NEEDS_NEXT_TURN = auto()
    NEEDS_RELOAD = auto()
    WAITING = auto()
    """It is another unit's lesson, or what it is about is on its way. The turn ends by itself."""
    IMPOSSIBLE = auto()


class Tutorial:
    def __init__(self, match: Match, own_orders: Mapping[LessonTask, OrderTest]) -> None:
        """Take the tests for the tasks that only this game has."""
        self._match = match
        self._orders = {**SHARED_ORDERS, **own_orders}
        scenario = match.config.setup.scenario
        self._lessons = scenario.lessons if match.config.people == [scenario.sides[0].id] else ()
        self._reading_since: float | None = None
        self._order_given = False
        """Whether the lesson's order has been given, and only waits on a question that it has raised."""
        self._first_rounds: dict[int, int] = {}
        """The round in which each lesson came up."""
        self._cached_obstacle: tuple[object, Obstacle | None] = None, None

    @property
    def lesson(self) -> Lesson | None:
        return None if self._match.overseen else next(iter(self._lessons[self._match.lesson :]), None)

    @property
    def strict(self) -> bool:
        """Return whether only the orders that serve the lesson are taken."""
        return self.lesson is not None and self.lesson.task is not LessonTask.PLAY

    @property
    def progress(self) -> tuple[int, int]:
        """Return how many lessons are done, and how many there are."""
        return self._match.lesson, len(self._lessons)

    @property
    def is_being_read(self) -> bool:
        """Return whether the odds or the card that the lesson asks for are on show."""
        return self._reading_since is not None

    def is_asked_for(self, view: View, preview: ClickPreview) -> bool:
        """Return whether what is being previewed is what the lesson asks for."""
        if (lesson := self.lesson) is None:
            return False
        if lesson.task in TABLE_ROWS:
            return preview.focus is not None and self._accepts(preview.focus.command)
        if preview.area or lesson.task in (*MOVING, *POINTED, *BUTTON_PRESSES):
            return self._accepts(preview.command)
        return not preview.move and preview.focus is not None and preview.focus.target in self.targets(view)

    def targets(self, view: View) -> list[Unit]:
        """Return the enemies that the lesson is about."""
        area = self.lesson.area if self.lesson and self.lesson.task is not LessonTask.PLAY else None
        return [unit for unit in view.enemies if area is None or area.touches(unit.footprint)]

    def action(self, view: View) -> Action | None:
        """Return the button, or the row of the table of attacks, that the lesson asks for."""
        for action in view.actions:
            order = action.aimed or action.pointed or next(iter(action.commands), None)
            if order and not action.reason and self._is_wanted(view, order):
                return action
        return None

    def safe_cells(self, view: View) -> list[Cell]:
        """Return where the actor can move that no enemy in sight could attack, the nearest first."""
        cells = {move.to for move in view.moves() if not self._is_threatened(view, move.to)}
        return sorted(cells, key=lambda cell: (math.dist(cell, view.actor.footprint.cell), cell))

    def objection(self, view: View, action: Action) -> str | None:
        """Return why an action may not be selected now, if it may not."""
        order = action.aimed or action.pointed
        return None if order is None or self._serves(view, order) else NOT_YET

    def _accepts(self, command: Command | None) -> bool:
        try:
            if command:
                self.check(command)
        except IllegalCommand:
            return False
        return command is not None

    def check(self, command: Command) -> None:
        """Raise IllegalCommand for a command that doesn't serve the lesson."""
        lesson, view = self.lesson, self._match.player
        if lesson is None or view is None or lesson.task is LessonTask.PLAY:
            return
        if not self._serves(view, command):
            if isinstance(command, Attack) and lesson.task in TABLE_ROWS:
                raise IllegalCommand("That is another attack. Choose the ringed row of the table")
            raise IllegalCommand(NOT_YET)
        match command:
            case Move():
                self._check_move(lesson, view, command)
            case Pointed(at=cell) if lesson.task is LessonTask.SUPPRESS:
                gaps = (distance(Footprint(*cell), unit.footprint) for unit in self.targets(view))
                if min(gaps, default=math.inf) > CONE_AIM_METRES:
                    raise IllegalCommand("Aim the cone at the enemy")
            case Pointed(at=cell) if not _within(lesson.area, Footprint(*cell)):
                raise IllegalCommand("That is outside the marked ground")
            case Attack(target=target) if all(unit.id != target for unit in self.targets(view)):
                raise IllegalCommand("Leave that one for now")
            case Attack() if lesson.task is LessonTask.WEIGH:
                raise IllegalCommand("Look at the odds first")

    def _check_move(self, lesson: Lesson, view: View, move: Move) -> None:
        if not _within(lesson.area, _place(view, move.to)):
            raise IllegalCommand("That is outside the marked ground")
        if lesson.task is LessonTask.EVADE and self._is_threatened(view, move.to):
            raise IllegalCommand("That cell is hatched: you could still be attacked there")
        plan = view.preview(move)
        if lesson.task in PACES and isinstance(plan, Route) and plan.pace is not PACES[lesson.task]:
            raise IllegalCommand(f"That is no {lesson.task}. Press Move to change the pace")

    def record(self, view: View, command: Command) -> None:
        """Move on if a command that has been carried out from a view is the one that the lesson asked for."""
        if self.lesson and self.lesson.task not in DONE_BY_RESULT and self._is_wanted(view, command):
            self._order_given = self.lesson.task is not LessonTask.SIGNAL or bool(view.signals)
        if self._order_given and not self._match.view.decision:
            self._order_given = False
            self._match.lesson += 1

    def advance_if_done(
        self, view: View, preview: ClickPreview, inspected: int | None, card_is_whole: bool, now: float
    ) -> LessonTask | None:
        """Move on if the battle, or what the player has on screen, has done the task. Return it if so."""
        task, targets = self.lesson.task if self.lesson else None, self.targets(view)
        reading = (task is LessonTask.WEIGH and self.is_asked_for(view, preview)) or (
            task is LessonTask.READ_CARD and card_is_whole and all(each.id != inspected for each in targets)
        )
        if not reading:
            self._reading_since = None
        elif self._reading_since is None:
            self._reading_since = now
        done = (
            (self._reading_since is not None and now - self._reading_since >= SECONDS_TO_READ)
            or (task is LessonTask.ATTACK and any(unit.wounded for unit in targets))
            or (task is LessonTask.INSPECT and any(unit.id == inspected for unit in targets))
        )
        if done:
            self._match.lesson += 1
            self._reading_since = None
        self._pass_over_impossible(view)
        return task if done else None

    def is_waiting(self, view: View) -> bool:
        """Return whether the lesson has no use for this turn, which is then to end unasked."""
        self._pass_over_impossible(view)
        return self.strict and self.obstacle(view) is Obstacle.WAITING

    def _pass_over_impossible(self, view: View) -> None:
        while self.lesson and self.obstacle(view) is Obstacle.IMPOSSIBLE:
            self._match.lesson += 1

    def restrict_selection(self, view: View, planner: Planner) -> None:
        """Drop whatever is selected that doesn't serve the lesson."""
        lesson = self.lesson
        if lesson is None or lesson.task is LessonTask.PLAY:
            planner.only_targets = planner.move_objection = None
            return
        planner.move_objection = None if lesson.task in MOVING else NOT_YET
        aimed = lesson.task in (*SHOOTING, *POINTED)
        planner.only_targets = frozenset(unit.id for unit in self.targets(view) if aimed)
        if planner.target not in planner.only_targets:
            planner.target = None
        if planner.pace and (lesson.task in PACES or lesson.task not in MOVING):
            planner.pace = PACES.get(lesson.task)
        if lesson.task is LessonTask.HEAD_SHOT:
            planner.aim = view.aimable[0]
        barred = [action.id for action in view.actions if self.objection(view, action)]
        if planner.selected in barred:
            planner.selected = MOVE
        if planner.last_attack and planner.last_attack.action in barred:
            planner.last_attack = None

    def _serves(self, view: View, command: Command) -> bool:
        """Return whether a command may be given, wherever it is aimed."""
        return not self.strict or isinstance(command, ALWAYS_ALLOWED) or self._is_wanted(view, command)

    def _is_wanted(self, view: View, command: Command) -> bool:
        """Return whether a command is the kind of order that the lesson asks for, from the unit it asks."""
        test = self._orders.get(self.lesson.task) if self.lesson else None
        return test is not None and view.my_turn and self._is_pupil(view, view.actor) and test(view, command)

    def _is_pupil(self, view: View, unit: Unit) -> bool:
        """Return whether the lesson is for a unit. One for a pilot is for their Frame as well."""
        name = self.lesson.unit if self.lesson else None
        crew = (view.units[id] for id, _ in unit.crew)
        return name is None or any(each.identity.group == name for each in (unit, *crew))

    def _is_threatened(self, view: View, cell: Cell) -> bool:
        forecast = view.forecast(self._match.config.opposition)
        return forecast is not None and bool(forecast.threatened[cell[1], cell[0]])

    def obstacle(self, view: View) -> Obstacle | None:
        asked = view, self._match.lesson
        if self._cached_obstacle[0] != asked:
            self._cached_obstacle = asked, self._find_obstacle(view)
        return self._cached_obstacle[1]

    def _find_obstacle(self, view: View) -> Obstacle | None:
        assert self.lesson is not None
        task, first_round = self.lesson.task, self._first_rounds.setdefault(self._match.lesson, view.round)
        if task is not LessonTask.PLAY and not self._is_pupil(view, view.actor):
            can_act = any(unit.acts and self._is_pupil(view, unit) for unit in view.allies)
            return Obstacle.WAITING if can_act else Obstacle.IMPOSSIBLE
        if task is LessonTask.SIGNAL and not view.signals:
            return Obstacle.WAITING if view.round == first_round else Obstacle.IMPOSSIBLE
        if task in (*TABLE_ROWS, LessonTask.FIRE, LessonTask.SUPPRESS) and view.signals and not view.enemies:
            return Obstacle.WAITING
        later, reload = view.next_turn(), commands.Reload()
        if self._feasible(view):
            return None
        if self._feasible(later):
            return Obstacle.NEEDS_NEXT_TURN
        if not later.objection(reload) and self._feasible(later.after(reload).next_turn()):
            return Obstacle.NEEDS_NEXT_TURN if view.objection(reload) else Obstacle.NEEDS_RELOAD
        return None if task is LessonTask.PLAY else Obstacle.IMPOSSIBLE

    def _feasible(self, view: View) -> bool:
        assert self.lesson is not None
        match self.lesson.task:
            case LessonTask.INSPECT:
                return bool(self.targets(view))
            case LessonTask.END_TURN:
                return self.lesson.area is None or bool(self.targets(view))
            case LessonTask.READ_CARD | LessonTask.SIGNAL:
                return True
            case LessonTask.BE_ATTACKED:
                forecast = view.forecast(self._match.config.opposition)
                return bool(forecast and forecast.attacks) and not self._has_been_attacked(view)
            case LessonTask.EVADE if not self._is_threatened(view, view.actor.footprint.cell):
                return False
        return any(not view.objection(order) for order in self._orders_to_try(self.lesson, view))

    def _has_been_attacked(self, view: View) -> bool:
        own = {unit.id for unit in view.units.values() if unit.side == view.side}
        history = self._match.battle.history(view.side)
        return any(isinstance(event, Attacked) and event.target in own for event in history)

    def _orders_to_try(self, lesson: Lesson, view: View) -> Sequence[Command]:
        """Return orders that would do a lesson's task, if they are legal."""
        task, area, targets = lesson.task, lesson.area, self.targets(view)
        if task in MOVING:
            cells = self.safe_cells(view) if task is LessonTask.EVADE else None
            moves = view.moves() if cells is None else map(Move, cells)
            paced = (each for each in moves if each.pace is PACES.get(task, each.pace))
            return [each for each in paced if _within(area, _place(view, each.to))]
        if task in POINTED:
            marked = area and task is LessonTask.THROW and list(area.cells())
            held = [
                each.pointed for each in view.actions if each.pointed and self._serves(view, each.pointed)
            ]
            cells = marked or [unit.footprint.cell for unit in targets]
            return [replace(each, at=cell) for each in held for cell in cells]
        if task in TABLE_ROWS:
            rows = [each.aimed for each in view.actions if each.aimed and self._serves(view, each.aimed)]
            return [replace(each, target=unit.id) for each in rows for unit in targets]
        if task in BUTTON_PRESSES:
            return [
                each for action in view.actions for each in action.commands if self._is_wanted(view, each)
            ]
        return [Attack(unit.id) for unit in targets]


def _place(view: View, cell: Cell) -> Footprint:
    return view.units[view.actor.mover].footprint.at(cell)


def _within(area: Area | None, place: Footprint) -> bool:
    return area is None or area.touches(place)
