"""This module checks the range of each number in the data files."""

import math
from typing import Any

from game.aegis.house_rules.key_paths import Findings, KeyPath, entries

DEFAULT_RANGE = 0, 1000
CHECKS = (
    "cascade",
    "damage-control",
    "disorientation",
    "dodge",
    "field",
    "ground-pull",
    "hiding",
    "pressure",
    "ram",
    "severance",
    "stability",
    "strain",
    "surge",
    "system",
    "territorial",
)
"""Their `-tn` is a whole Target Number, where the others' is a modifier."""
MATCHUP_SHARES = ("*cover", "moving", "spare-shot", "wounded", "quality", "initiative", "advantage")
LIMITS: tuple[tuple[tuple[float, float], tuple[str, ...]], ...] = (
    ((0, math.inf), ("core/bands/*", "core/loads/kg")),
    ((2, 20), ("core/checks/die",)),
    ((0, 100), ("core/checks/untrained",)),
    ((1, 100), ("core/checks/*", "contaminants/*tn", *(f"*/{each}-tn" for each in CHECKS))),
    ((-20, 20), ("*/rolls", *(f"equipment/*/drug/{each}/ap" for each in ("high", "mild", "full")))),
    ((1, 100), ("equipment/*/drug/*", "career/*-tn", "career/treatment/week")),
    ((0, 10_000), ("career/creation/budget",)),
    ((0, 1), ("career/rulings/resale", "career/rulings/refill")),
    ((0, 4), ("core/fire-modes/*/bullets",)),
    ((1, 4), ("core/rulings/kick-dice",)),
    ((1, 1000), ("machinery/lace/severe-bleed",)),
    ((1, 20), ("core/throwing/scatter-die", "machinery/vehicles/skid-die", "machinery/rulings/crash-die")),
    ((1, 100), ("weapons/*/die", "weapons/*/penetration/face")),
    ((0, 100), ("*/die",)),
    ((1, 7), ("chimera/*/size", "platforms/*/size", "vehicles/*/size")),
    ((0.05, 1), ("*/anatomy/*/pace",)),
    ((0.1, 50), ("*/height",)),
    ((1, 100), ("chimera/*/home", "core/paces/*/metres", "machinery/rulings/speeds/*")),
    ((0, 30), ("*/core", "*/outer", "core/throwing/dive")),
    ((0, 50), ("platforms/*/dr", "chimera/*/natural-dr", "vehicles/*/capacity", "weapons/*/spares")),
    (
        (1, 30),
        (
            "chimera/*/attributes/*",
            "core/attributes/baseline",
            "core/cards/juvenile-attributes",
            "core/rulings/climb",
            "core/rulings/difficult-ground",
            "vehicles/*/integrity",
            *(f"platforms/*/{each}" for each in ("strength", "agility", "fortitude", "awareness")),
        ),
    ),
    ((1, 360), ("core/suppression/arc", "machinery/rulings/swipe-arc")),
    # A bot would walk for ever into a neighbour that it can't see.
    ((2, 1000), ("skirmish/sight/*", "core/rulings/smoke-hides")),
    ((0.1, 100), ("core/pools/*",)),
    ((1, 999), ("skirmish/*rounds",)),
    ((0, 5), ("skirmish/worth/*/firepower", "skirmish/worth/*/toughness")),
    ((0, 1), tuple(f"skirmish/worth/matchup/{each}" for each in MATCHUP_SHARES)),
    ((1, 999), ("skirmish/worth/matchup/turns",)),
    ((0.1, 10), ("skirmish/worth/matchup/lone-frame",)),
    ((0.01, 5), tuple(f"skirmish/worth/matchup/{each}" for each in ("arm", "sensors", "gun-arm"))),
    ((1, 10_000), ("costs/points/*", "skirmish/*budget*")),
    (
        (0.05, 1),
        ("core/wounds/broken-leg-distance", "core/rulings/drag-pace", "machinery/*/restored", "*/slowed"),
    ),
    (
        (0, 1),
        (
            "core/rulings/powered-assist",
            "core/rulings/ventral-dr",
            "machinery/*/thresholds",
            "machinery/frames/*capsule",
        ),
    ),
    # What costs no AP could be done for ever.
    ((1, 20), ("core/ap/*", "core/paces/*/ap", "core/fire-modes/*/ap", "*/minimum-ap")),
    (
        (1, 20),
        ("*/burrow-ap", "*/shift-ap", "*/jump-ap", "*/mount-ap", "*/board-ap", "*/driving-ap", "*/ram-ap"),
    ),
    ((-20, 20), ("machinery/frames/reactor-ap",)),
    ((0, 20), ("*/ap", "*-ap")),
    (
        (1, 1000),
        (
            "*/integrity",
            "*/load-times",
            "core/fire-modes/*/rounds",
            "core/throwing/cloud-rounds",
            "machinery/behemoth/vitality",
            "machinery/frames/quad-load",
            "skirmish/break-through-one-in",
        ),
    ),
    (
        (-100, 100),
        (
            "*-mod",
            "*-tn",
            "weapons/*/bands",
            "exos/*/boosts",
            "contaminants/*/bonuses/*",
            "core/fire-modes/*/tn",
            "machinery/frames/quirks/*",
            "machinery/frames/*-degraded",
        ),
    ),
    ((-1000, 1000), ("talents/*/xp", "talents/*/amount")),
)
"""The first that fits a place holds there."""


def check_ranges(tables: dict[str, dict[str, Any]]) -> Findings:
    for table, data in tables.items():
        for place, value, _ in entries(KeyPath(table), data):
            if isinstance(value, int | float) and not isinstance(value, bool):
                least, most = next(
                    (span for span, patterns in LIMITS if place.fits(*patterns)), DEFAULT_RANGE
                )
                if not least <= value <= most:
                    yield place, f"{str(value)[:20]} is not between {least} and {most}"
