"""Smoke, fire, haze and cracks that linger on the board, and the bursts that leave them."""

from game.ui.board.elements.cracks import draw_cracks
from game.ui.board.elements.eruption import draw_eruption
from game.ui.board.elements.explosion import draw_explosion
from game.ui.board.elements.flames import draw_flames
from game.ui.board.elements.haze import draw_haze
from game.ui.board.elements.pulse import draw_pulse
from game.ui.board.elements.smoke import draw_smoke
from game.ui.board.elements.splash import draw_splash

__all__ = [
    "draw_cracks",
    "draw_eruption",
    "draw_explosion",
    "draw_flames",
    "draw_haze",
    "draw_pulse",
    "draw_smoke",
    "draw_splash",
]
