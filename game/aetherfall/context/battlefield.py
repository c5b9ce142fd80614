"""An Aetherfall battlefield also has a timing track and an Aetheric balance."""

from game.aetherfall.components import Timing
from game.engine.context.battlefield import Battlefield


class AetherfallBattlefield(Battlefield):
    @property
    def timing(self) -> Timing:
        return self._world.find(self.entity, Timing) or Timing(0, self._scenario.baseline)
