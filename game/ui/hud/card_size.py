"""A unit's card is small until the player asks for all of it."""

from pygame import FRect

from game.ui.toolkit.canvas import Point
from game.ui.toolkit.layer import PanelLayer


class CardSize:
    def __init__(self) -> None:
        self.whole = False
        self.box = FRect()
        """The card was last placed here."""
        self.inspecting = False
        """Whether it is whole because its unit is being inspected, so that its key would change nothing."""
        self._kept_whole = False

    def toggle(self) -> None:
        self._kept_whole = not self._kept_whole

    def update(self, layer: PanelLayer, pointer: Point | None, inspecting: bool) -> None:
        """Decide this frame's size. The whole card covers the small one, so a hover doesn't flicker."""
        if layer.focus:
            pointed_at = self.box.collidepoint(layer.focus[1])
        else:
            pointed_at = pointer is not None and self.box.collidepoint(
                pointer[0] / layer.scale, pointer[1] / layer.scale
            )
        self.inspecting = inspecting
        self.whole = self._kept_whole or inspecting or pointed_at
