import pytest

from tests.support.player import Player


@pytest.fixture
def player():
    yield (player := Player())
    player.leave()
