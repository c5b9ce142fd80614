"""A toy third game, made of nothing but the engine: children throw snowballs until one side is too cold."""

from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

from game.engine.bots.bot import Bot
from game.engine.bots.random_bot import RandomBot
from game.engine.card_and_action_types import Action, ActionGroup
from game.engine.commands import EndTurn, SharedCommand, Targeted, types_by_class
from game.engine.components import Entity, Identity
from game.engine.context import BattleContext
from game.engine.context.units import Units
from game.engine.context.view_builder import ViewBuilder
from game.engine.events import Appeared, Event, Retellable, Retold, RoundBegan, SharedEvent, TurnBegan
from game.engine.plans import Plan
from game.engine.ruleset import BattleRules, Ruleset, StoredTypes
from game.engine.scenario import Controller
from game.engine.system import System, handles, runs_on
from game.engine.systems.fog_of_war import SightSystem
from game.engine.systems.manual_placement import DeploymentSystem
from game.engine.systems.scoring_and_ending import ConcessionSystem, ObjectiveSystem
from game.engine.systems.waves_and_arrivals import ArrivalSystem
from game.engine.triggers import BattlePhase
from game.engine.unit import Unit
from game.engine.unit_loader import UnitLoader
from game.engine.view import RulesetQueries, View
from game.grid.cells import Footprint
from rules.names import RuleError
from rules.options import option_catalogue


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

    def miniature_and_scale(self, child):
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
    def sight_key(self):
        return self.id, self.footprint, self.able


@dataclass(frozen=True, eq=False)
class SnowView(View[SnowUnit]):
    def moves(self):
        return []


class SnowUnits(Units[SnowUnit]):
    def _assemble(self, id):
        get = self._world.get
        return SnowUnit(id, get(id, Identity), get(id, Footprint), warmth=get(id, Warmth).left)

    def add_components(self, id, force):
        self._world.put(id, Warmth(self.listing(force.unit).warmth))

    def finds_within(self, seeker):
        return 0


class SnowViewBuilder(ViewBuilder[SnowUnit, SnowView]):
    VIEW = SnowView


class SnowContext(BattleContext):
    ENTITY = SnowEntity
    UNITS = SnowUnits
    VIEWS = SnowViewBuilder

    def _open_book(self):
        return Book()


class PeltSystem(System):
    @handles(Pelt)
    def pelt(self, context, command):
        id, target = context.units.actor.id, command.target
        chill = context.dice.for_unit(id).roll(6, "Chill")
        context.world.put(target, Warmth(context.units[target].warmth - chill))
        context.log.emit(Pelted(id, target, chill), id, target)


class TurnSystem(System):
    """Each child does one thing a round, in the order of the scenario."""

    @runs_on(BattlePhase.BATTLE_START, BattlePhase.ROUND_END)
    def next_round(self, context):
        context.upcoming.append(BattlePhase.ROUND_START)

    @runs_on(BattlePhase.ROUND_START)
    def start_round(self, context):
        order, round = tuple(id for id, _ in context.units.query(Warmth)), context.field.clock.round + 1
        context.field.change_clock(round=round, order=order, waiting=order)
        context.log.emit(RoundBegan(round))

    @runs_on(BattlePhase.ROUND_START, Pelt, EndTurn)
    def next_turn(self, context):
        if context.field.outcome:
            return
        active, *waiting = [id for id in context.field.clock.waiting if context.units.is_fighting(id)] or [
            None
        ]
        context.field.change_clock(active=active, waiting=tuple(waiting))
        if active is None:
            context.upcoming.append(BattlePhase.ROUND_END)
        else:
            context.log.emit(TurnBegan(active, 1, ()), active)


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
    UNIT_TYPE = Child
    UNSUPPORTED_KEYS = ()

    def __init__(self, rules):
        self.book = Book()


class Snowballs(Ruleset):
    name = Book.ruleset
    title = "Snowballs"
    options = option_catalogue()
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
