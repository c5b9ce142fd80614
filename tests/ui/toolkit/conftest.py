import pytest

from game.ui.toolkit.window import Screen
from tests.support.player import Player


class OnePanel(Screen):
    """One panel at the window's corner, built from `value`."""

    def __init__(self, window, builder, value):
        super().__init__(window)
        self.builder, self.value = builder, value

    def set(self, value):
        self.value = value

    def _panel(self, value):
        return self.builder(value, self.set)

    def draw(self, screen):
        self.begin(screen)
        self.layer.place_at(self.layer.build(self._panel, self.value), (0, 0))
        self.layer.draw(screen, self.pointer)


@pytest.fixture
def show():
    """Show the widget of `builder(value, set_value)` at a scale of 1, and return the player."""

    def show_panel(builder, value=None):
        player = Player((1920, 1080))
        player.window.show(OnePanel(player.window, builder, value))
        player.send()
        return player

    return show_panel
