"""This package paints the picture behind the title screen: a squad and its RIG on a ridge at dusk."""

from game.render.title_backdrop.backdrop import Backdrop as Backdrop
from game.render.title_backdrop.logo import weathered as weathered
