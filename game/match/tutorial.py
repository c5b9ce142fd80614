"""A tutorial knows which of a scenario's lessons is next, which orders serve it, and when it is done."""

from enum import Enum, auto

from msgspec.structs import replace

from game.engine import commands
from game.engine.card_and_action_types import Action
from game.engine.commands import Attack, Command, IllegalCommand, Move, Pointed
from game.engine.plans import Route
from game.engine.scenario import Lesson, LessonTask
from game.engine.unit import Unit
from game.engine.view import View
from game.grid.cells import Area, Cell, Footprint
from game.match.click_planner import ClickPreview, Planner
from game.match.match import Match
from game.match.selection import MOVE
from rules.terms import Pace

SECONDS_TO_READ_ODDS = 1.0
"""Seconds for which the odds must be on show to count as looked at."""
PACES = {LessonTask.WALK: Pace.WALK, LessonTask.RUN: Pace.RUN, LessonTask.SPRINT: Pace.SPRINT}
ORDERS: dict[LessonTask, type[Command]] = {
    **dict.fromkeys(PACES, Move),
    LessonTask.END_TURN: commands.EndTurn,
    LessonTask.TAKE_COVER: commands.TakeCover,
}
"""The tasks that are done by giving one order."""
SHOOTING = (LessonTask.WEIGH, LessonTask.ATTACK, LessonTask.DROP)
ALWAYS_ALLOWED = (
    commands.EndTurn | commands.Answer | commands.Reload | commands.Stand | commands.Place | commands.Ready
)
SINGLE_SHOT = Attack(target=0).mode
NOT_YET = "Not yet: this lesson comes first"


class Obstacle(Enum):
    """What keeps a lesson from being done now."""

    NEEDS_NEXT_TURN = auto()
    NEEDS_RELOAD = auto()
    IMPOSSIBLE = auto()


class Tutorial:
    def __init__(self, match: Match, throw_command: type[Pointed] | None = None) -> None:
        self._match = match
        self._orders = ORDERS | {LessonTask.THROW: throw_command} if throw_command else ORDERS
        scenario = match.config.setup.scenario
        self._lessons = scenario.lessons if match.config.people == [scenario.sides[0].id] else ()
        self._odds_shown_since: float | None = None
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

    def is_asked_for(self, view: View, preview: ClickPreview) -> bool:
        """Return whether what is being previewed is what the lesson asks for."""
        if (lesson := self.lesson) is None:
            return False
        if preview.area or lesson.task in (*ORDERS, LessonTask.THROW):
            return self._accepts(preview.command)
        return not preview.move and preview.focus is not None and preview.focus.target in self.targets(view)

    def targets(self, view: View) -> list[Unit]:
        """Return the enemies that the lesson is about."""
        area = self.lesson.area if self.lesson and self.lesson.task is not LessonTask.PLAY else None
        return [unit for unit in view.enemies if area is None or area.touches(unit.footprint)]

    def objection(self, action: Action) -> str | None:
        """Return why an action may not be selected now, if it may not."""
        order = action.aimed or action.pointed
        return None if order is None or self._serves(order) else NOT_YET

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
        if not self._serves(command):
            raise IllegalCommand(NOT_YET)
        match command:
            case Move(to=cell) if not _within(lesson.area, cell):
                raise IllegalCommand("That is outside the marked ground")
            case Move() if (
                isinstance(plan := view.preview(command), Route) and plan.pace is not PACES[lesson.task]
            ):
                raise IllegalCommand(f"That is no {lesson.task}. Press Move to change the pace")
            case Pointed() if not _within(lesson.area, command.at):
                raise IllegalCommand("That is outside the marked ground")
            case Attack(target=target) if all(unit.id != target for unit in self.targets(view)):
                raise IllegalCommand("Leave that one for now")
            case Attack() if lesson.task is LessonTask.WEIGH:
                raise IllegalCommand("Look at the odds first")

    def record(self, command: Command) -> None:
        """Move on if a command that has been carried out is the one that the lesson asked for."""
        if self.lesson and type(command) is self._orders.get(self.lesson.task):
            self._match.lesson += 1

    def advance_if_done(
        self, view: View, preview: ClickPreview, inspected: int | None, now: float
    ) -> LessonTask | None:
        """Move on if the battle, or what the player has on screen, has done the task. Return it if so."""
        task, targets = self.lesson.task if self.lesson else None, self.targets(view)
        if task is not LessonTask.WEIGH or not self.is_asked_for(view, preview):
            self._odds_shown_since = None
        elif self._odds_shown_since is None:
            self._odds_shown_since = now
        done = (
            (self._odds_shown_since is not None and now - self._odds_shown_since >= SECONDS_TO_READ_ODDS)
            or (task is LessonTask.ATTACK and any(unit.wounded for unit in targets))
            or (task is LessonTask.INSPECT and any(unit.id == inspected for unit in targets))
        )
        if done:
            self._match.lesson += 1
        while self.lesson and self.obstacle(view) is Obstacle.IMPOSSIBLE:
            self._match.lesson += 1
        return task if done else None

    def restrict_selection(self, view: View, planner: Planner) -> None:
        """Drop whatever is selected that doesn't serve the lesson."""
        lesson = self.lesson
        if lesson is None or lesson.task is LessonTask.PLAY:
            planner.only_targets = None
            return
        aimed = lesson.task in (*SHOOTING, LessonTask.THROW)
        planner.only_targets = frozenset(unit.id for unit in self.targets(view) if aimed)
        if planner.target not in planner.only_targets:
            planner.target = None
        if planner.pace:
            planner.pace = PACES.get(lesson.task)
        barred = [action.id for action in view.actions if self.objection(action)]
        if planner.selected in barred:
            planner.selected = MOVE
        if planner.last_attack and planner.last_attack.action in barred:
            planner.last_attack = None

    def _serves(self, command: Command) -> bool:
        """Return whether a command is the right kind of order, wherever it is aimed."""
        if self.lesson is None or self.lesson.task is LessonTask.PLAY or isinstance(command, ALWAYS_ALLOWED):
            return True
        task = self.lesson.task
        if task is LessonTask.DROP:
            return isinstance(command, Attack | commands.TakeCover)
        if task in SHOOTING:
            return isinstance(command, Attack) and command.mode == SINGLE_SHOT and not command.aim
        return type(command) is self._orders.get(task)

    def obstacle(self, view: View) -> Obstacle | None:
        asked = view, self._match.lesson
        if self._cached_obstacle[0] != asked:
            self._cached_obstacle = asked, self._find_obstacle(view)
        return self._cached_obstacle[1]

    def _find_obstacle(self, view: View) -> Obstacle | None:
        assert self.lesson is not None
        later, reload = view.next_turn(), commands.Reload()
        if self._feasible(view):
            return None
        if self._feasible(later):
            return Obstacle.NEEDS_NEXT_TURN
        if not later.objection(reload) and self._feasible(later.after(reload).next_turn()):
            return Obstacle.NEEDS_NEXT_TURN if view.objection(reload) else Obstacle.NEEDS_RELOAD
        return None if self.lesson.task is LessonTask.PLAY else Obstacle.IMPOSSIBLE

    def _feasible(self, view: View) -> bool:
        assert self.lesson is not None
        task, area, targets = self.lesson.task, self.lesson.area, self.targets(view)
        orders: list[Command]
        if task in PACES:
            orders = [each for each in view.moves() if each.pace is PACES[task] and _within(area, each.to)]
        elif task is LessonTask.THROW:
            cells = list(area.cells()) if area else [unit.footprint.cell for unit in targets]
            held = [
                action.pointed for action in view.actions if action.pointed and self._serves(action.pointed)
            ]
            orders = [replace(each, at=cell) for each in held for cell in cells]
        elif task in (*SHOOTING, LessonTask.PLAY):
            orders = [Attack(unit.id) for unit in targets]
        elif task is LessonTask.TAKE_COVER:
            orders = [commands.TakeCover()]
        else:
            return bool(targets) or (task is LessonTask.END_TURN and area is None)
        return any(not view.objection(order) for order in orders)


def _within(area: Area | None, cell: Cell) -> bool:
    return area is None or area.touches(Footprint(*cell))
