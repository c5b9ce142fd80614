"""The picture behind the title screen: a squad and its RIG on a ridge at dusk."""

from game.ui.backdrop.logo import weathered as weathered
from game.ui.backdrop.scene import Backdrop as Backdrop
