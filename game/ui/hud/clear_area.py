"""This module finds the part of the screen that the panels leave clear for a fight."""

from pygame import FRect

from game.render.theme import MARGIN
from game.ui.hud.odds_and_modifiers import PREVIEW_WIDTH
from game.ui.hud.unit_card import CARD_WIDTH
from game.ui.toolkit.layer import PanelLayer, scale_for

TOP_PANELS, BOTTOM_PANELS = 180, 180
"""This much is always kept for the turn order with a banner, and for the action bar with a row above it."""
GAP, SIDE_GAP = 8, 24
"""The wider gap keeps most of a figure at the side clear of the panel there, even at the closest zoom."""
LEAST_SHARE = 0.35
"""However many panels are open, this share of the screen's height is used."""


def clear_area(layer: PanelLayer, size: tuple[int, int]) -> FRect:
    """Return the pixels between the panels, allowing for those that come and go with the pointer."""
    scale = layer.scale if layer.placed else scale_for(size)
    left, right = (
        (MARGIN + CARD_WIDTH + SIDE_GAP) * scale,
        size[0] - (MARGIN + PREVIEW_WIDTH + SIDE_GAP) * scale,
    )
    top, bottom = TOP_PANELS * scale, size[1] - BOTTOM_PANELS * scale
    for box in layer.solids():
        if left < box.centerx < right:
            if box.centery < size[1] / 2:
                top = max(top, box.bottom + GAP * scale)
            else:
                bottom = min(bottom, box.top - GAP * scale)
    area = FRect(left, top, max(1, right - left), bottom - top)
    return area.inflate(0, max(0, LEAST_SHARE * size[1] - area.height))
