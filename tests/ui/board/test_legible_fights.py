"""In positions from real games, the fight can be read: nothing hides it, and no target goes unmarked."""

import pygame
import pytest

from game.ui.board.terrain import TerrainView
from tests.support import soaks
from tests.support.legibility import Measures, measure, positions, show
from tests.support.player import Player

SIZES = (1280, 720), (1920, 1080)
SCENARIOS = {
    "first-contact": 50,
    "kestrel-relay": 25,
    "market-day": 5,
    "last-water": 5,
    "claim-jumpers": 15,
    "stalker-in-the-stacks": 15,
    "undercut": 15,
    "pearl-harvest": 15,
    "wardens-ground": 10,
    "long-road": 15,
    "the-wall": 15,
    "alley-ambush": 15,
}
"""So many positions are taken from each, which makes 200."""


def measure_games(scenarios, every=3):
    """Measure each position at both sizes: as it opens, and again with the first target chosen."""
    measures = Measures()
    for size in SIZES:
        player = Player(size)
        for scenario, wanted in scenarios.items():
            for number, match in enumerate(positions(scenario, wanted, every)):
                name = f"{scenario} {number} at {size}"
                show(player, match)
                measure(player, measures, name)
                player.key(pygame.K_TAB)
                player.send(seconds=1)
                measure(player, measures, f"{name} with a target")
        player.leave()
    return measures


def test_a_few_fights_can_be_read(unpainted):
    measures = measure_games({"first-contact": 1}, every=16)
    assert measures.faults == []
    assert len(measures.covered) > 8 and measures.labels > 8 and measures.targets_seen >= 4


@pytest.mark.soak
def test_two_hundred_fights_can_be_read(monkeypatch):
    monkeypatch.setattr(TerrainView, "draw", lambda *_: None)
    measures = measure_games({name: soaks.sized(wanted, 2) for name, wanted in SCENARIOS.items()})
    print(
        f"{len(measures.covered)} figures, the worst {max(measures.covered):.0%} covered; "
        f"{measures.labels} labels; {measures.targets_seen} targets seen, {measures.targets_marked} marked"
    )
    assert measures.faults == []
