"""This package draws the smoke, fire, haze and cracks on the board, and the bursts that leave them."""

from game.ui.board.area_effects.cracks import draw_cracks as draw_cracks
from game.ui.board.area_effects.eruption import draw_eruption as draw_eruption
from game.ui.board.area_effects.explosion import draw_explosion as draw_explosion
from game.ui.board.area_effects.flames import draw_flames as draw_flames
from game.ui.board.area_effects.haze import draw_haze as draw_haze
from game.ui.board.area_effects.pulse import draw_pulse as draw_pulse
from game.ui.board.area_effects.smoke import draw_smoke as draw_smoke
from game.ui.board.area_effects.splash import draw_splash as draw_splash
