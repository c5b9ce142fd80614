"""This module credits each harm in an Aetherfall battle to whoever dealt it."""

from game.aetherfall.events import Harmed
from game.engine.damage_record import DamageRecorder, Source
from game.engine.events import Event


class AetherfallDamageRecorder(DamageRecorder):
    def read(self, event: Event) -> None:
        if isinstance(event, Harmed) and event.harm.net:
            dealer = None if event.by is None or event.by == event.unit else self.sides[event.by]
            self.credit(Source(dealer, event.harm.cause), event.unit, event.harm.net)
