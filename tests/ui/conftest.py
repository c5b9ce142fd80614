import pytest

from game.ui.seating import Seating
from tests.field import setup
from tests.player import Player


@pytest.fixture
def seat():
    """Opens a drawn battle in the window, with people on every side."""
    players = []

    def open_battle(drawing, *, size=(1280, 720), secrets=False, seed=0, **details):
        players.append(Player.seated(Seating.of(setup(drawing, **details), secrets=secrets, seed=seed), size))
        return players[-1]

    yield open_battle
    for player in players:
        player.leave()
