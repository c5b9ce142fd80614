"""These structs give the shape of the tables that price and muster a skirmish's forces. None is the SRD's."""

from rules.aegis.schema.tables import Row
from rules.terms import Light


class UnitCosts(Row, frozen=True):
    points: dict[str, int]
    """The keys are the ids of ready-made units."""


class Faction(Row, frozen=True):
    """A faction is a kind of unit, and what a force of that kind is usually made of."""

    name: str
    band: str
    """This is what such a force is called."""
    core: tuple[str, ...]
    spare: tuple[str, ...]


class PriceCurve(Row, frozen=True):
    """Points are `scale` times firepower and toughness, each in hundreds and raised to its power."""

    scale: float
    firepower: float
    toughness: float


class PricingRules(Row, frozen=True):
    """These numbers price a unit that costs.toml doesn't list."""

    metres: float
    harder: int
    """This is added to the TN of the attack that measures firepower."""
    melee: float
    """This share of a melee weapon's firepower counts."""
    dr: float
    """A point of DR is worth this many HP."""
    least: int
    character: PriceCurve
    frame: PriceCurve


class SkirmishRules(Row, frozen=True):
    budgets: tuple[int, ...]
    usual_budget: int
    rounds: int
    hold_rounds: int
    break_through_one_in: int
    sight: dict[Light, float]
    options: dict[str, str]
    gunner: str
    crews: dict[str, str]
    factions: dict[str, Faction]
    """The keys are values of `Sheet.kind`."""
    worth: PricingRules
