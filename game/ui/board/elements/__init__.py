"""Smoke, fire, haze and cracks that linger on the board, and the bursts that leave them."""

from game.ui.board.elements.cracks import draw_cracks as draw_cracks
from game.ui.board.elements.eruption import draw_eruption as draw_eruption
from game.ui.board.elements.explosion import draw_explosion as draw_explosion
from game.ui.board.elements.flames import draw_flames as draw_flames
from game.ui.board.elements.haze import draw_haze as draw_haze
from game.ui.board.elements.pulse import draw_pulse as draw_pulse
from game.ui.board.elements.smoke import draw_smoke as draw_smoke
from game.ui.board.elements.splash import draw_splash as draw_splash
