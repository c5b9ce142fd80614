"""A forecast says what the enemies in sight will do next, from what one side knows."""

from collections.abc import Hashable, Mapping
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol

from game.engine.commands import Command
from game.engine.unit import Unit
from game.grid.cell_set import CellSet
from game.grid.cells import Cell
from game.grid.terrain import Mask

WORTH_A_WARNING = 0.05
"""A chance of harm, or a rise in one, is pointed out if it is at least this."""


class Intent(Enum):
    ATTACK = auto()
    SPRAY = auto()
    UNDERMINE = auto()
    """It attacks nobody yet, and will burst out in a later turn from where it stops."""


class IndirectDanger(NamedTuple):
    """These may drop a unit that nobody is making for."""

    collapse: float = 0
    """This is the chance that the wounds which it already has drop it."""
    after: int | None = None
    """Most of the rest comes once this unit has fallen."""


class Threat(NamedTuple):
    """This is what one enemy will do on its next turn if nothing changes, or else the best that it could."""

    enemy: int
    cells: CellSet
    """It could attack someone in any of these."""
    victim: int | None = None
    """This is the first unit that it attacks."""
    attacks: int = 0
    drop: float = 0
    """This is the chance that its own attacks drop that unit."""
    path: tuple[Cell, ...] = ()
    """This is its way to the victim, or with no victim to where it stops. It is empty if it stays put."""
    scripted: bool = False
    """It follows a script. Otherwise it thinks, and may do something else."""
    also_caught: frozenset[int] = frozenset()
    """It strikes these as well as its victim, as a spray does."""
    intent: Intent = Intent.ATTACK
    area: frozenset[Cell] = frozenset()
    """It will spray or undermine this ground."""


class Forecast(Hashable, Protocol):
    """Each part is worked out when it is first asked for, and then kept."""

    @property
    def units(self) -> Mapping[int, Unit]:
        """Return the units as it found them. Look its ids up here, as a later view may have lost some."""
        ...

    @property
    def enemies(self) -> list[int]:
        """Return the ids of the enemies in sight."""
        ...

    def cells(self, enemy: int) -> Mask:
        """Return the cells that an enemy could attack, which is quicker than its whole threat."""
        ...

    def threat(self, enemy: int) -> Threat: ...

    @property
    def attacks(self) -> list[Threat]:
        """Return only the threats that have a victim, which is quicker than all of them."""
        ...

    @property
    def threats(self) -> list[Threat]:
        """Return a threat for each enemy in sight, in the order in which they will act."""
        ...

    @property
    def threatened(self) -> Mask:
        """Return the cells that any of them could attack."""
        ...

    @property
    def dangers(self) -> Mapping[int, float]:
        """Return, for each unit that they are against, its chance of being down once they have all acted."""
        ...

    @property
    def dangers_before_own_turn(self) -> Mapping[int, float]:
        """Return the part of each danger that comes before the unit's own next turn."""
        ...

    @property
    def burns(self) -> Mapping[int, float]:
        """Return, for the same units, the chance that a spray burns each."""
        ...

    @property
    def damages(self) -> Mapping[int, float]:
        """Return, for the same units, the mean damage of the scripted attacks that take a roll."""
        ...

    def acts_before_attack(self, unit: int) -> bool:
        """Return whether a unit has a turn before the first blow falls on it."""
        ...

    def indirect_danger(self, unit: int) -> IndirectDanger: ...

    def after(self, view: Any) -> "Forecast":
        """Return the forecast for a view that the actor's own moves would lead to, or for a friend's turn."""
        ...

    def dangers_after(self, command: Command) -> Mapping[int, float]:
        """Return the `dangers` if the actor plays a command, over all that might come of it.

        Raise IllegalCommand.
        """
        ...

    def burns_after(self, command: Command) -> Mapping[int, float]:
        """Return the `burns` if the actor plays a command. Raise IllegalCommand."""
        ...

    def damages_after(self, command: Command) -> Mapping[int, float]:
        """Return the `damages` if the actor plays a command. Raise IllegalCommand."""
        ...


def attacks_on(id: int, forecast: Forecast) -> list[Threat]:
    return [each for each in forecast.attacks if each.victim == id or id in each.also_caught]


def undermining(forecast: Forecast) -> list[Threat]:
    """Return the threats of the Burrowers that will dig in on their next turn."""
    underground = (forecast.threat(id) for id in forecast.enemies if forecast.units[id].burrowed)
    return [each for each in underground if each.scripted and each.intent is Intent.UNDERMINE]


def may_collapse(forecast: Forecast, unit: int) -> bool:
    """Return whether most of a unit's danger is from the wounds that it already has."""
    return 2 * forecast.indirect_danger(unit).collapse > forecast.dangers[unit]
