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


class MatchupRules(Row, frozen=True):
    """These numbers say how a fight usually goes. They are fitted to bouts between bots."""

    ranges: tuple[tuple[float, float], ...]
    """Each is a distance in metres, and the weight of the fighting at it."""
    closing: float
    """A person's melee counts in full within this many metres, and in proportion beyond."""
    frame_melee: float
    """A Frame closes fast, so its melee counts this many times over at any range."""
    cover: float
    """This share of the shots at a person meet full cover, or something as hard."""
    frame_cover: float
    moving: float
    """In this share of its turns a unit spends an AP on moving."""
    spare_shot: float
    """In this share of those, Snap Shot or Overwatch gives it another shot."""
    crowd: float
    """A blast is worth this many blasts on one person."""
    wounded: float
    """A location with its first pool gone costs its owner this share of what it could do."""
    arm: float
    """A person's arm has this weight beside the torso's 1. The next two weigh a Frame's head and gun arm."""
    sensors: float
    gun_arm: float
    finding: float
    """It takes this many turns to find the next target."""
    turns: float
    """A unit has at most this many turns of fighting before the battle ends."""
    quality: float
    """One unit is a match for the ratio of the two drop rates, raised to this power."""
    initiative: float
    """Each point of initiative adds this share, in a fight of one turn."""
    advantage: float
    """Each minor talent, quirk or kind of kit adds this share."""
    lone_frame: float
    """A Frame is a match for this many times the people that the drop rates say."""


class PricingRules(Row, frozen=True):
    """These numbers price a unit that costs.toml doesn't list.

    A person costs the most that they are worth against any of the `rivals`, and a Frame its mean
    worth against those that are Frames. Neither costs less than its curve or `least`.
    """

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
    rivals: tuple[tuple[str, ...], ...]
    """Each is a force of ready-made people or Frames."""
    markup: float
    """This multiplies what a character is worth against a rival."""
    frame_markup: float
    platform_most: float
    """A Frame no better than the dearest ready-made one on its platform costs at most this many times it."""
    platform_least: float
    """No Frame costs less than this share of the cheapest ready-made one on its platform."""
    best_fight: float
    """A Frame's worth lies this share of the way from its mean to that against its easiest rival."""
    pilot: float
    """This share of what its pilot is worth on foot is added to a Frame."""
    matchup: MatchupRules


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
