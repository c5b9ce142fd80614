"""This module defines what a battle starts from."""

import sys
from collections.abc import Collection
from enum import StrEnum
from typing import Annotated, Any, Generic, NamedTuple, NewType

from msgspec import Meta, Struct
from msgspec.structs import force_setattr, replace
from typing_extensions import TypeVar

from game.grid.cells import PERSON_HEIGHT, Area, Cell, Footprint
from game.grid.maps import Map
from rules.house_rules import HouseRules
from rules.looks import Looks
from rules.rulebook import Rulebook, UnitDefinition
from rules.terms import Light

MAX_UNITS = 200
MAX_FIXTURES = 50
MAX_BONUSES = 2
HEIGHT_PER_CELL = 0.4
"""A creature gains this many metres of eye height for each cell that it is wider than a person."""
Radius = Annotated[float, Meta(ge=1, le=30)]
Count = Annotated[int, Meta(ge=1, le=MAX_UNITS)]
Rounds = Annotated[int, Meta(ge=1, le=999)]
Points = Annotated[int, Meta(ge=1, le=9999)]
Entrances = Annotated[tuple[Cell, ...], Meta(max_length=MAX_FIXTURES)]
Name = Annotated[str, Meta(min_length=1, max_length=80)]
OneLine = Annotated[str, Meta(max_length=200)]
Prose = Annotated[str, Meta(max_length=2000)]
RulesetName = NewType("RulesetName", str)
DEFAULT_RULESET = RulesetName("aegis")
"""This is the ruleset of a file that names none."""
EDITOR_SOURCE = "editor:"
"""This is the `source` of a setup that is being tried from the editor. Its battles earn nothing."""
ListingT = TypeVar("ListingT", bound=UnitDefinition, default=Any)


class FileTable(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, rename="kebab"):
    pass


class Controller(StrEnum):
    PERSON = "person"
    CHIMERA = "chimera"
    VETERAN = "veteran"
    GREEDY = "greedy"
    RANDOM = "random"


class Goal(StrEnum):
    ELIMINATE = "eliminate"
    REACH = "reach"
    HOLD = "hold"
    SURVIVE = "survive"
    EXTRACT = "extract"
    RETRIEVE = "retrieve"
    RESCUE = "rescue"


class GoalRules(NamedTuple):
    """This holds what a kind of objective takes, and how it is counted."""

    label: str
    area: bool = True
    target: bool = True
    timed: bool = False
    """It needs so many `rounds`, rather than a `count`."""
    leaving: bool = False
    """It is met by leaving the field."""


GOALS = {
    Goal.ELIMINATE: GoalRules("Drop {whom}", area=False),
    Goal.REACH: GoalRules("Reach {place}"),
    Goal.HOLD: GoalRules("Hold {place}", timed=True),
    Goal.SURVIVE: GoalRules("Survive", area=False, target=False, timed=True),
    Goal.EXTRACT: GoalRules("Get out at {place}", leaving=True),
    Goal.RETRIEVE: GoalRules("Carry out {item}", target=False, leaving=True),
    Goal.RESCUE: GoalRules("Get {whom} to {place}", leaving=True),
}


class Victory(StrEnum):
    ALL = "all"
    ANY = "any"


class Crew(FileTable, frozen=True):
    """These are one or more units that start aboard, in the first seats that are free."""

    unit: str
    name: Name | None = None
    count: Count = 1
    callsign: Name | None = None
    looks: Looks | None = None


class Force(FileTable, frozen=True):
    """This is one unit, or several alike that take the free cells nearest to `at`."""

    unit: str
    at: Cell
    name: Name | None = None
    count: Count = 1
    size: Annotated[int, Meta(ge=1, le=7)] | None = None
    """With None, the unit has its own size."""
    hidden: bool = False
    dormant: bool = False
    burrowed: bool = False
    casualty: bool = False
    dying: bool = False
    """A casualty is Stabilised unless this is set."""
    crew: tuple[Crew, ...] = ()
    callsign: Name | None = None
    looks: Looks | None = None
    """These two take the place of the unit's own."""

    @property
    def concealed(self) -> bool:
        """Say whether it starts hidden or underground."""
        return self.hidden or self.burrowed

    @property
    def riders(self) -> list["Force"]:
        """Return the crew of one machine."""
        return [
            Force(each.unit, self.at, each.name, each.count, callsign=each.callsign, looks=each.looks)
            for each in self.crew
        ]

    def footprint(self, book: Rulebook, sheet: UnitDefinition) -> Footprint:
        usual, height = book.bulk(sheet)
        size = self.size or usual
        return Footprint(*self.at, size, height or PERSON_HEIGHT + (size - 1) * HEIGHT_PER_CELL)


def arrival_order(force: Force) -> bool:
    """Return a sort key. The concealed come last, so that nobody else's place or number gives them away."""
    return force.concealed


def with_crews(forces: Collection[Force]) -> list[Force]:
    """Return some forces, followed by the crews of all their machines."""
    crews = (replace(each, count=each.count * force.count) for force in forces for each in force.riders)
    return [*forces, *crews]


class LureKind(StrEnum):
    LURE = "lure"
    TRIGGER = "trigger"


class Lure(FileTable, frozen=True):
    """A lure draws its side's Chimera. A trigger wakes them when an enemy comes near, and then is a lure."""

    at: Cell
    kind: LureKind = LureKind.LURE
    radius: Radius = 6


class Hazard(FileTable, frozen=True):
    source: str
    at: Cell
    radius: Radius


class Lamp(FileTable, frozen=True):
    at: Cell
    radius: Radius = 6


class Wave(FileTable, frozen=True):
    """A wave arrives at the start of `round`, or once the objective `after` is met if that is sooner."""

    units: Annotated[tuple[Force, ...], Meta(min_length=1)]
    round: Rounds | None = None
    after: str | None = None
    warning: Prose = ""


class DirectedUnit(FileTable, frozen=True):
    """This is a kind of unit that a director may send."""

    unit: str
    name: Name | None = None
    cost: Points = 1
    most: Count = MAX_UNITS
    """No more than this many come in one wave."""
    hidden: bool = False
    burrowed: bool = False
    entrances: Entrances = ()
    """With none, it uses the director's."""

    def force(self, at: Cell, count: int = 1) -> Force:
        return Force(self.unit, at, self.name, count, hidden=self.hidden, burrowed=self.burrowed)


class Director(FileTable, frozen=True):
    """A director spends a budget on waves that differ by seed, and answers what the enemy is seen to do."""

    units: Annotated[tuple[DirectedUnit, ...], Meta(min_length=1, max_length=12)]
    budget: Points
    entrances: Entrances = ()
    opening: Annotated[int, Meta(ge=0, le=9999)] = 0
    """This much of the budget is on the field from the start."""
    waves: Annotated[int, Meta(ge=1, le=30)] = 3
    rounds: tuple[Rounds, Rounds] = (2, 7)
    """The waves are spread from the first of these to the last."""

    def entrances_of(self, unit: DirectedUnit) -> tuple[Cell, ...]:
        return unit.entrances or self.entrances

    @property
    def most_units(self) -> int:
        return self.budget // min(each.cost for each in self.units)


class Objective(FileTable, frozen=True):
    kind: Goal
    id: str = ""
    label: Prose = ""
    place: Prose = ""
    area: Area | None = None
    count: Count = 1
    rounds: Rounds = 1
    after: str | None = None
    target: str | None = None
    """This is the name of those who count. With None, any creature does."""
    item: str | None = None

    @property
    def terms(self) -> GoalRules:
        return GOALS[self.kind]

    def counts(self, group: str, machine: bool) -> bool:
        return not machine if self.target is None else self.target == group

    @property
    def title(self) -> str:
        whom = self.target or ("every enemy" if self.kind is Goal.ELIMINATE else "the fallen")
        place = self.place or "the marked ground"
        return self.label or self.terms.label.format(place=place, whom=whom, item=self.item)


class BonusKind(StrEnum):
    QUICK = "quick"
    UNHARMED = "unharmed"
    ELIMINATE = "eliminate"
    RETRIEVE = "retrieve"
    EXTRACT = "extract"
    DESTROY_LURES = "destroy-lures"


BONUS_KEYS = {
    BonusKind.QUICK: ("rounds",),
    BonusKind.UNHARMED: ("count", "target"),
    BonusKind.ELIMINATE: ("count", "target"),
    BonusKind.RETRIEVE: ("count", "item"),
    BonusKind.EXTRACT: ("count", "target"),
    BonusKind.DESTROY_LURES: ("count",),
}
"""These are the keys that each kind of bonus takes, beside its `label`."""


class Bonus(FileTable, frozen=True):
    """A bonus goal raises the grade of a win, and has no part in who wins."""

    kind: BonusKind
    label: OneLine = ""
    count: Annotated[int, Meta(ge=0, le=MAX_UNITS)] | None = None
    rounds: Rounds | None = None
    target: str | None = None
    """This is the name of those who count. With None, any creature does."""
    item: str | None = None

    @property
    def is_limit(self) -> bool:
        """Say whether its number is one to stay within, rather than one to reach."""
        return self.kind in (BonusKind.QUICK, BonusKind.UNHARMED)

    @property
    def number(self) -> int:
        if self.count is not None:
            return self.count
        return self.rounds or (0 if self.is_limit else 1)

    def counts(self, group: str, machine: bool) -> bool:
        return not machine if self.target is None else self.target == group


class Side(FileTable, frozen=True):
    id: Name
    name: Prose = ""
    controller: Controller = Controller.PERSON
    units: tuple[Force, ...] = ()
    waves: tuple[Wave, ...] = ()
    objectives: Annotated[tuple[Objective, ...], Meta(min_length=1, max_length=6)] = (
        Objective(Goal.ELIMINATE),
    )
    victory: Victory = Victory.ALL
    hunt: tuple[Cell, ...] = ()
    """This says where its bots look, in turn, when they know of no enemy."""
    lures: Annotated[tuple[Lure, ...], Meta(max_length=MAX_FIXTURES)] = ()
    zone: Area | None = None
    """This says where it may place its units before the battle."""
    personality: str = ""
    """This is the personality of the veteran bot that plays it, if one does. If empty, it is the default."""
    director: Director | None = None
    bonuses: Annotated[tuple[Bonus, ...], Meta(max_length=MAX_BONUSES)] = ()

    @property
    def title(self) -> str:
        return self.name or self.id.capitalize()

    @property
    def possible_forces(self) -> list[Force]:
        """Return its forces, and one of each kind of unit that its director may send."""
        return [
            *self.forces,
            *(each.force((0, 0)) for each in (self.director.units if self.director else ())),
        ]

    @property
    def forces(self) -> list[Force]:
        """Return its forces, with those of its waves and every crew."""
        return with_crews([*self.units, *(force for wave in self.waves for force in wave.units)])

    def warns_of(self, wave: int) -> bool:
        """Say whether a wave, counted from 1, is announced to every side when it is due."""
        return wave > 0 and bool(self.director or self.waves[wave - 1].warning)


class LessonTask(StrEnum):
    WALK = "walk"
    RUN = "run"
    SPRINT = "sprint"
    END_TURN = "end-turn"
    TAKE_COVER = "take-cover"
    WEIGH = "weigh"
    """Look at the odds of a shot."""
    ATTACK = "attack"
    """Fire single shots until one wounds."""
    INSPECT = "inspect"
    """Look at an enemy's card."""
    DROP = "drop"
    THROW = "throw"
    MOVE = "move"
    """Move at any pace, on foot or in a machine."""
    EVADE = "evade"
    """Move to a cell that no enemy in sight could attack."""
    BE_ATTACKED = "be-attacked"
    READ_CARD = "read-card"
    """Look at the whole card of one of the side's own."""
    SIGNAL = "signal"
    """End a turn in which an arrival is signalled."""
    FIRE = "fire"
    """Make one attack of any kind."""
    BURST = "burst"
    HEAD_SHOT = "head-shot"
    BUILT_IN_GUN = "built-in-gun"
    SUPPRESS = "suppress"
    STABILISE = "stabilise"
    MOUNT = "mount"
    LINK = "link"
    OVERCLOCK = "overclock"
    DRIVER_SEAT = "driver-seat"
    GUNNER_SEAT = "gunner-seat"
    DISMOUNT = "dismount"
    PLAY = "play"
    """Anything goes, until the battle ends."""


class Lesson(FileTable, frozen=True):
    """Until its task is done, the window takes only the orders that serve it.

    Lessons are for the first side, and one that can no longer be done is passed over.
    """

    task: LessonTask
    title: Name
    text: Prose
    area: Area | None = None
    """This says where a move must end, or where the enemies that it is about are."""
    unit: Name | None = None
    """This names the force that is to do it. The turns of the side's other units end by themselves."""


class Scenario(FileTable, frozen=True):
    name: Name
    map: str
    sides: Annotated[tuple[Side, ...], Meta(min_length=2, max_length=4)]
    format: int = 1
    ruleset: RulesetName = DEFAULT_RULESET
    summary: Prose = ""
    briefing: Prose = ""
    threat: Annotated[int, Meta(ge=1, le=4)] = 1
    minutes: Rounds | None = None
    rounds: Rounds = 20
    sight: Annotated[float, Meta(ge=2, le=1000)] | None = None
    options: dict[str, str | int] = {}
    light: Light = Light.DAY
    lamps: Annotated[tuple[Lamp, ...], Meta(max_length=MAX_FIXTURES)] = ()
    hazards: Annotated[tuple[Hazard, ...], Meta(max_length=MAX_FIXTURES)] = ()
    lessons: Annotated[tuple[Lesson, ...], Meta(max_length=MAX_FIXTURES)] = ()
    seed: int | None = None
    """The window uses this seed, unless the player gives one."""
    baseline: Annotated[int, Meta(ge=-50, le=50)] = 0
    """In a game that has a balance, this is where that starts and what it drifts back to."""
    dilemma: OneLine = ""
    """This states the choice that the scenario turns on."""

    def __post_init__(self) -> None:
        # msgspec leaves a default out of a file only if it is the very same object.
        force_setattr(self, "ruleset", sys.intern(str(self.ruleset)))

    @property
    def solo(self) -> bool:
        return sum(side.controller is Controller.PERSON for side in self.sides) < 2

    def known_to(self, id: str) -> "Scenario":
        sides = (
            side if side.id == id else replace(side, units=(), waves=(), hunt=(), lures=(), director=None)
            for side in self.sides
        )
        return replace(self, sides=tuple(sides))

    def side(self, id: str) -> Side:
        return next(side for side in self.sides if side.id == id)


class Setup(Struct, Generic[ListingT], frozen=True):
    """This is a scenario with everything that it names, so that it stands alone in a replay."""

    scenario: Scenario
    map: Map
    sheets: dict[str, ListingT]
    options: dict[str, str] = {}
    rules: HouseRules = ()
    profiles: dict[str, ListingT] = {}
    """A game keeps its units here or in `sheets`, whichever its rulebook calls them. The other is empty."""
    source: str = ""
    """This is `shipped:` and the scenario's id, or else its file's name. It is empty if it had no file."""

    def listing(self, unit: str) -> UnitDefinition:
        """Return a unit's definition. Raises KeyError."""
        return self.sheets.get(unit) or self.profiles[unit]

    def name_of(self, force: Force) -> str:
        return force.name or self.listing(force.unit).name

    @property
    def common_names(self) -> set[str]:
        """Return the names of the units that a director could send several of. These always take a number."""
        directors = (side.director for side in self.scenario.sides if side.director)
        kinds = (kind for each in directors for kind in each.units if each.budget >= 2 * kind.cost)
        return {self.name_of(kind.force((0, 0))) for kind in kinds}

    def is_numbered(self, side: Side, force: Force, wave: int, earlier: Collection[str]) -> bool:
        """Say whether a unit's name takes a number, given the names of those that its side has fielded.

        Namesakes that are yet to come or that start concealed don't count, as the number would betray them.
        """
        name = self.name_of(force)
        arriving = side.waves[wave - 1].units if wave else side.units
        evident = [each for each in arriving if force.concealed or not each.concealed]
        namesakes = sum(each.count for each in with_crews(evident) if self.name_of(each) == name)
        return namesakes > 1 or name in earlier or name in self.common_names
