"""A unit as anyone who sees it knows it."""

from msgspec import Struct

from game.battle.components import Home, Identity
from game.grid.areas import Cone
from game.grid.cells import Footprint
from rules.aegis.combatant import Combatant, Life
from rules.aegis.terms import VITALS


class Unit(Struct, frozen=True):
    id: int
    identity: Identity
    footprint: Footprint
    state: Combatant
    """The ruleset's own record. Sight, objectives and drawing use the properties below instead."""
    held_by: int | None = None
    home: Home | None = None
    cone: Cone | None = None
    """Where it is laying down suppressing fire."""

    @property
    def name(self) -> str:
        return self.identity.name

    @property
    def side(self) -> str:
        return self.identity.side

    @property
    def able(self) -> bool:
        """Still in the fight."""
        return self.state.conscious

    @property
    def dead(self) -> bool:
        return self.state.body.life is Life.DEAD

    @property
    def hidden(self) -> bool:
        return self.state.stance.hidden

    @property
    def burrowed(self) -> bool:
        return self.state.stance.burrowed

    @property
    def dormant(self) -> bool:
        return self.state.stance.dormant

    @property
    def standing(self) -> bool:
        """In the fight and above ground: it bars an enemy's way, and can hold a place."""
        return self.able and not self.burrowed

    @property
    def takes_room(self) -> bool:
        return not self.dead and not self.burrowed

    @property
    def watching(self) -> bool:
        return self.standing and not self.dormant

    @property
    def prone(self) -> bool:
        return self.state.stance.prone

    @property
    def health(self) -> float:
        """From 1 to 0: what is left of the head or the torso, whichever is nearer to dropping it."""
        parts = [self.state.body[location] for location in VITALS]
        return min((part.first + part.second) / sum(part.full) for part in parts) * self.able
