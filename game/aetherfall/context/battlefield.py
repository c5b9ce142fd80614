"""An Aetherfall battlefield also has a timing track and an Aetheric balance."""

from game.aetherfall.components import TimingTrack
from game.engine.context.battlefield import Battlefield


class AetherfallBattlefield(Battlefield):
    @property
    def timing(self) -> TimingTrack:
        return self._world.find(self.entity, TimingTrack) or TimingTrack(0, self._scenario.baseline)
