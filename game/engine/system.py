"""A system is an esper processor whose methods each declare the triggers that they handle.

    class PoisonSystem(System[BattleContext]):
        @handles(Dose)
        def take_dose(self, context: BattleContext, command: Dose) -> None:
            context.world.put(context.units.actor.id, Poisoned(rounds=3))

        @runs_on(BattlePhase.ROUND_END)
        def wear_off(self, context: BattleContext) -> None:
            for id, poisoned, body in context.units.query(Poisoned, Body):
                ...

A ruleset lists its systems in the order that they run. A system's handlers run in the order that they are
written. All that a battle must remember is kept in components: a system holds no more than a cache.
"""

from collections.abc import Callable, Iterable
from types import UnionType
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar, overload

from game.engine.commands import Command
from game.engine.plans import Plan
from game.engine.triggers import Phase, PlannedCommand, Trigger
from game.engine.world import Processor, World


class _HasWorld(Protocol):
    @property
    def world(self) -> World: ...


ContextT = TypeVar("ContextT", bound=_HasWorld, contravariant=True)
SubjectT = TypeVar("SubjectT")
CommandT = TypeVar("CommandT", bound=Command)
PlanT = TypeVar("PlanT", bound=Plan)

_TriggerKind = tuple[Phase | type, ...]
"""This is a phase, an edit's class, or the classes of a command and of its plan."""
_Method = Callable[..., None]


class _Handler(NamedTuple):
    """This takes the place of a decorated method in its class."""

    method: _Method
    accepts: Callable[[_TriggerKind], bool]
    arguments: Callable[[Any], tuple[object, ...]]
    """This picks from a trigger what the method is passed after the context."""
    required_component: type | None = None
    watched_component: type | None = None


def _kind_of(trigger: Trigger) -> _TriggerKind:
    if isinstance(trigger, PlannedCommand):
        return type(trigger.command), type(trigger.plan)
    return (trigger,) if isinstance(trigger, Phase) else (type(trigger),)


def _matches(kind: _TriggerKind, wanted: Phase | type | UnionType) -> bool:
    if isinstance(wanted, Phase):
        return wanted in kind
    return any(isinstance(each, type) and issubclass(each, wanted) for each in kind)


def runs_on(*triggers: Phase | type | UnionType) -> Callable[[Callable[[Any, Any], None]], _Handler]:
    """Run a method on any of some phases, or classes of command, plan or edit. It is passed the context."""
    return lambda method: _Handler(
        method, lambda kind: any(_matches(kind, each) for each in triggers), lambda _: ()
    )


@overload
def handles(subject: type[SubjectT], /) -> Callable[[Callable[[Any, Any, SubjectT], None]], _Handler]: ...
@overload
def handles(
    command: type[CommandT], plan: type[PlanT], /
) -> Callable[[Callable[[Any, Any, CommandT, PlanT], None]], _Handler]: ...
def handles(*classes: type) -> Callable[[Any], _Handler]:
    """Run a method on one class of command, plan or edit, or on a command with a class of plan.

    It is passed the context, and then an instance of each class.
    """

    def arguments(trigger: Trigger) -> tuple[object, ...]:
        if not isinstance(trigger, PlannedCommand):
            return (trigger,)
        return tuple([trigger.plan if issubclass(each, Plan) else trigger.command for each in classes])

    return lambda method: _Handler(
        method, lambda kind: all(_matches(kind, each) for each in classes), arguments
    )


def runs_always(method: Callable[[Any, Any, Trigger], None]) -> _Handler:
    """Run a method on every trigger, for a rule that anything may set off. It is also passed the trigger."""
    return _Handler(method, lambda _: True, lambda trigger: (trigger,))


def runs_while_any(component: type) -> Callable[[Callable[[Any, Any, Trigger], None]], _Handler]:
    """Run a method as `runs_always` does, but only while some entity has a component."""
    return lambda method: runs_always(method)._replace(required_component=component)


def runs_on_change(component: type) -> Callable[[Callable[[Any, Any], None]], _Handler]:
    """Run a method on any trigger, if some entity's component of a class has changed since it last began."""
    return lambda method: _Handler(method, lambda _: True, lambda _: (), watched_component=component)


class System(Processor, Generic[ContextT]):
    RUNS_BEFORE_BATTLE: ClassVar[bool] = False
    """Only a system that sets this runs while the units are mustered and deployed."""
    _handlers: ClassVar[tuple[_Handler, ...]] = ()
    _handlers_by_kind: ClassVar[dict[_TriggerKind, list[_Handler]]] = {}

    def __init__(self) -> None:
        self._last_seen: dict[_Method, object] = {}

    def clear_cache(self) -> None:
        """Forget what was worked out, as the world has been put back to another moment."""
        self._last_seen.clear()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        members = {name: each for base in reversed(cls.__mro__) for name, each in vars(base).items()}
        cls._handlers = tuple(each for each in members.values() if isinstance(each, _Handler))
        cls._handlers_by_kind = {}

    @classmethod
    def handlers_for(cls, kind: _TriggerKind) -> list[_Handler]:
        if (found := cls._handlers_by_kind.get(kind)) is None:
            found = cls._handlers_by_kind[kind] = [each for each in cls._handlers if each.accepts(kind)]
        return found

    def process(self, context: ContextT, trigger: Trigger, handlers: Iterable[_Handler]) -> None:
        """Run the handlers that the schedule has picked for a trigger."""
        for method, _, arguments, required, watched in handlers:
            if required and not context.world.ids_with(required):
                continue
            if watched:
                rows: object = context.world.query(watched)
                if rows is self._last_seen.get(method):
                    continue
                self._last_seen[method] = rows
            method(self, context, *arguments(trigger))


class Schedule(Generic[ContextT]):
    """This runs, in order, only those of some systems that handle a trigger. esper would run them all."""

    def __init__(self, systems: Iterable[System[ContextT]]) -> None:
        self._systems = tuple(systems)
        self._by_kind: dict[_TriggerKind, list[tuple[System[ContextT], list[_Handler]]]] = {}

    def run(self, context: ContextT, trigger: Trigger) -> None:
        kind = _kind_of(trigger)
        if (interested := self._by_kind.get(kind)) is None:
            interested = self._by_kind[kind] = [
                (system, handlers) for system in self._systems if (handlers := system.handlers_for(kind))
            ]
        for system, handlers in interested:
            system.process(context, trigger, handlers)
