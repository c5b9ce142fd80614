"""A toy third game, made of nothing but the engine: children throw snowballs until one side is too cold."""

from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

from game.engine.bots.bot import Bot
from game.engine.bots.random_bot import RandomBot
from game.engine.commands import EndTurn, SharedCommand, Targeted, types_by_class
from game.engine.components import Clock, Entity, Identity
from game.engine.context import BattleContext, System
from game.engine.display import Action, ActionGroup
from game.engine.events import Appeared, Event, Retellable, Retold, RoundBegan, SharedEvent, TurnBegan
from game.engine.plans import Plan
from game.engine.ruleset import BattleRules, Ruleset, StoredTypes
from game.engine.scenario import Controller
from game.engine.systems.arrivals import ArrivalSystem
from game.engine.systems.objectives import ConcessionSystem, ObjectiveSystem
from game.engine.systems.sight import SightSystem
from game.engine.systems.staging import DeploymentSystem
from game.engine.triggers import BattlePhase, PlannedCommand
from game.engine.unit import Unit
from game.engine.unit_loader import UnitLoader
from game.engine.view import RulesetQueries, View
from game.grid.cells import Footprint
from game.grid.terrain import Terrain
from rules.names import RuleError
from rules.options import catalogue


class Child(Struct, frozen=True):
    """A unit as a file would describe it."""

    name: str
    warmth: int
    kind = "character"
    machine = False
    gear = ()


class Book:
    ruleset = "snowballs"

    def __init__(self):
        self.units = {"child": Child("Child", 8)}

    def bulk(self, child):
        return 1, None

    def likeness(self, child):
        return "rifleman", 1


class Pelt(Targeted, frozen=True, tag="pelt"):
    target: int


class Pelted(Event, frozen=True, tag="pelted"):
    unit: int
    target: int
    chill: int


class Warmth(Struct, frozen=True):
    left: int


class SnowEntity(Entity, frozen=True):
    heat: Warmth | None = None
    """The stored key is the field's name, whatever the class is called."""


SnowCommand = SharedCommand | Pelt
SnowEvent = SharedEvent | Appeared[str] | Retold[Retellable | Appeared[str]] | Pelted


class SnowUnit(Unit, frozen=True, kw_only=True):
    warmth: int
    dead = prone = machine = False
    dragging = None

    @property
    def able(self):
        return self.warmth > 0

    acts = able

    @property
    def aspect(self):
        return self.id, self.footprint, self.able


@dataclass(frozen=True, eq=False)
class SnowView(View[SnowUnit]):
    def moves(self):
        return []


class SnowContext(BattleContext[SnowUnit]):
    VIEW = SnowView
    ENTITY = SnowEntity

    def _open(self):
        self.book = Book()
        return Terrain.of(self.setup.map)

    def _assemble(self, id):
        get = self.world.get
        return SnowUnit(id, get(id, Identity), get(id, Footprint), warmth=get(id, Warmth).left)

    def enlist(self, id, force):
        self.put(id, Warmth(self.listing(force.unit).warmth))

    def finds_within(self, seeker):
        return 0


class PeltSystem(System):
    def process(self, context, trigger):
        match trigger:
            case PlannedCommand(Pelt(target)):
                id = context.actor.id
                chill = context.dice(id).roll(6, "Chill")
                context.put(target, Warmth(context.unit(target).warmth - chill))
                context.emit(Pelted(id, target, chill), id, target)


class TurnSystem(System):
    """Each child does one thing a round, in the order of the scenario."""

    def process(self, context, trigger):
        match trigger:
            case BattlePhase.BATTLE_START | BattlePhase.ROUND_END:
                context.coming.append(BattlePhase.ROUND_START)
            case BattlePhase.ROUND_START:
                order, round = tuple(unit.id for unit in context.units()), context.clock.round + 1
                context.change(context.field, Clock, round=round, order=order, waiting=order)
                context.emit(RoundBegan(round))
                self._next_turn(context)
            case PlannedCommand(Pelt() | EndTurn()) if not context.outcome:
                self._next_turn(context)

    def _next_turn(self, context):
        active, *waiting = [id for id in context.clock.waiting if context.fighting(id)] or [None]
        context.change(context.field, Clock, active=active, waiting=tuple(waiting))
        if active is None:
            context.coming.append(BattlePhase.ROUND_END)
        else:
            context.emit(TurnBegan(active, 1, ()), active)


def plan(view, command):
    if command not in view.legal_commands():
        raise RuleError("Not an action in this game")
    return Plan()


def actions(view):
    throws = tuple(Pelt(enemy.id) for enemy in view.enemies)
    return [
        Action("pelt", "Pelt", "throw", "", ActionGroup.MAIN, commands=throws),
        Action("end-turn", "Wait", "end-turn", "", ActionGroup.MAIN, commands=(EndTurn(),)),
    ]


class Bully(Bot):
    """Pelts whoever is coldest."""

    def act(self, view):
        return Pelt(min(view.enemies, key=lambda enemy: enemy.warmth).id) if view.enemies else EndTurn()


class SnowLoader(UnitLoader):
    TITLE = "Snowballs"
    LISTING = Child
    FOREIGN = ()

    def __init__(self, rules):
        self.book = Book()


class Snowballs(Ruleset):
    name = Book.ruleset
    title = SnowLoader.TITLE
    options = catalogue()
    unit_loader = SnowLoader
    forces = None
    stored_types = StoredTypes(Child, SnowCommand, SnowEvent, SnowEntity)

    @cached_property
    def bots(self):
        return {Controller.GREEDY: Bully, Controller.RANDOM: RandomBot}

    @cached_property
    def battle(self):
        shared = ArrivalSystem, DeploymentSystem, ConcessionSystem
        systems = *shared, PeltSystem, SightSystem, ObjectiveSystem, TurnSystem
        queries = RulesetQueries(plan, actions, None, None, None, None, types_by_class(SnowCommand))
        return BattleRules(SnowContext, systems, queries)
