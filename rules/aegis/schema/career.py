"""These structs give the shape of data/career.toml: the numbers of creation and of downtime."""

from rules.aegis.schema.tables import DrugEffect, Row
from rules.aegis.terms import Availability


class Creation(Row, frozen=True):
    budget: int
    attribute_xp: int
    general_xp: int
    specialised_xp: int
    max_attribute: int
    max_rank: int
    expert_above: int
    most_expert: int
    most_returned: int
    prices: dict[Availability, int]


class Awards(Row, frozen=True):
    least: int
    most: int
    trigger: int
    milestone: int


class Dependency(Row, frozen=True):
    """This is one level of Dependency."""

    name: str
    tn: int = 0
    """This is the TN of the FOR check for going without."""


class Addiction(Row, frozen=True):
    levels: tuple[Dependency, ...]
    craving: DrugEffect
    shock: int
    clear_tn: int
    supervision_tn: int


class Treatment(Row, frozen=True):
    decon_tn: int
    hard_tn: int
    week: int
    recovers_to: int
    screened_to: int
    slow_from: int


class CareerRulings(Row, frozen=True):
    surgery_tn: int
    workshop_tn: int
    scavenge_tn: int
    scavenged: int
    staff_bonus: int
    buy_off_missions: int
    augmented_attribute: int
    scrip_per_xp: int
    resale: float
    pearls: int
    frame_resupply: int
    refill: float


class Career(Row, frozen=True):
    creation: Creation
    awards: Awards
    addiction: Addiction
    treatment: Treatment
    rulings: CareerRulings
