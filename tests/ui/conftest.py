import pytest
from msgspec.structs import replace

from game.engine.match_config import MatchConfig
from game.ui.board.terrain import TerrainView
from game.ui.board.thumbnails import Thumbnails
from tests.support.aegis_battle import setup
from tests.support.player import Player


@pytest.fixture
def seat():
    """Opens a drawn battle in the window, with people on every side."""
    players = []

    def open_battle(drawing, *, size=(1280, 720), secrets=False, seed=0, terms=None, **details):
        config = MatchConfig.of(setup(drawing, **details), secrets=secrets, seed=seed)
        players.append(Player.seated(replace(config, **terms or {}), size))
        return players[-1]

    yield open_battle
    for player in players:
        player.leave()


@pytest.fixture
def unpainted(monkeypatch):
    """Leaves out the ground, contours and thumbnails, which take most time, for tests that read no pixel."""
    monkeypatch.setattr(Thumbnails, "start", lambda _: None)
    monkeypatch.setattr(TerrainView, "draw", lambda *_: None)
    monkeypatch.setattr("game.ui.board.board_renderer.paint_contours", lambda *_: None)
