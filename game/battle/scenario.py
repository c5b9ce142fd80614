"""What a battle starts from."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.grid.cells import Area, Cell
from game.grid.maps import Map
from rules.aegis.tables import Sheet

MAX_UNITS = 200
Count = Annotated[int, Meta(ge=1, le=MAX_UNITS)]
Rounds = Annotated[int, Meta(ge=1, le=999)]
Name = Annotated[str, Meta(min_length=1, max_length=80)]
Prose = Annotated[str, Meta(max_length=2000)]


class Entry(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, rename="kebab"):
    pass


class Controller(StrEnum):
    PERSON = "person"
    CHIMERA = "chimera"
    GREEDY = "greedy"
    RANDOM = "random"


class Goal(StrEnum):
    ELIMINATE = "eliminate"
    REACH = "reach"
    HOLD = "hold"
    SURVIVE = "survive"
    EXTRACT = "extract"


class Victory(StrEnum):
    ALL = "all"
    ANY = "any"


class RulesetName(StrEnum):
    AEGIS = "aegis"


class Force(Entry, frozen=True):
    """One unit, or several alike that take the free cells nearest to `at`."""

    unit: str
    at: Cell
    name: Name | None = None
    count: Count = 1
    size: Annotated[int, Meta(ge=1, le=7)] = 1
    hidden: bool = False


class Wave(Entry, frozen=True):
    """Reinforcements, due at the start of `round`, or once the objective `after` is met if that is sooner."""

    units: Annotated[tuple[Force, ...], Meta(min_length=1)]
    round: Rounds | None = None
    after: str | None = None
    warning: Prose = ""


class Objective(Entry, frozen=True):
    kind: Goal
    id: str = ""
    label: Prose = ""
    place: Prose = ""
    area: Area | None = None
    count: Count = 1
    rounds: Rounds = 1
    after: str | None = None

    @property
    def title(self) -> str:
        return self.label or DEFAULT_LABELS[self.kind].format(place=self.place or "the marked ground")


DEFAULT_LABELS = {
    Goal.ELIMINATE: "Drop every enemy",
    Goal.REACH: "Reach {place}",
    Goal.HOLD: "Hold {place}",
    Goal.SURVIVE: "Survive",
    Goal.EXTRACT: "Get out at {place}",
}


class Side(Entry, frozen=True):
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
    """Where its bots look, in turn, when they know of no enemy."""

    @property
    def title(self) -> str:
        return self.name or self.id.capitalize()

    @property
    def forces(self) -> list[Force]:
        return [*self.units, *(force for wave in self.waves for force in wave.units)]


class Scenario(Entry, frozen=True):
    name: Name
    map: str
    sides: Annotated[tuple[Side, ...], Meta(min_length=2, max_length=4)]
    format: int = 1
    ruleset: RulesetName = RulesetName.AEGIS
    summary: Prose = ""
    briefing: Prose = ""
    threat: Annotated[int, Meta(ge=1, le=4)] = 1
    minutes: Rounds | None = None
    rounds: Rounds = 20
    sight: Annotated[float, Meta(ge=2, le=1000)] | None = None
    options: dict[str, str | int] = {}

    @property
    def solo(self) -> bool:
        return sum(side.controller is Controller.PERSON for side in self.sides) < 2

    def as_told_to(self, id: str) -> "Scenario":
        sides = (side if side.id == id else replace(side, units=(), waves=(), hunt=()) for side in self.sides)
        return replace(self, sides=tuple(sides))

    def side(self, id: str) -> Side:
        return next(side for side in self.sides if side.id == id)


class Setup(Struct, frozen=True):
    """A scenario with everything that it names, so that it stands alone in a replay."""

    scenario: Scenario
    map: Map
    sheets: dict[str, Sheet]
    options: dict[str, str] = {}
