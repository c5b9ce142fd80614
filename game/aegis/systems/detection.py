"""A unit looks for the hidden as its turn starts, and whenever it searches.

Never while it moves: a secret roll would then show itself by refusing an undo.
"""

from game.aegis.commands import Search
from game.aegis.context import AegisContext, AegisSystem
from game.aegis.events import Checked
from game.aegis.surroundings import light_at
from game.engine.components import Cloud
from game.engine.triggers import BattlePhase, PlannedCommand, Trigger
from game.grid.cells import distance
from game.grid.sight import sees
from rules.aegis.actions import stealth


class DetectionSystem(AegisSystem):
    def process(self, context: AegisContext, trigger: Trigger) -> None:
        if trigger is not BattlePhase.TURN_START and not (
            isinstance(trigger, PlannedCommand) and trigger.command == Search()
        ):
            return
        seeker = context.actor
        for hider in context.units():
            if (
                hider.hidden
                and seeker.watching
                and hider.takes_room
                and distance(seeker.footprint, hider.footprint) <= seeker.sight
                and hider.side != seeker.side
                and sees(context.terrain, seeker.footprint, hider.footprint)
            ):
                check = stealth.detection_check(
                    context.book,
                    seeker.state,
                    hider.state,
                    light_at(
                        context.book,
                        context.scenario,
                        context.terrain.map,
                        context.all(Cloud),
                        hider.footprint,
                    ),
                    distance(seeker.footprint, hider.footprint),
                )
                roll = check.roll(context.secret_dice)
                event = Checked(seeker.id, check.purpose, roll, check.chance, check)
                context.tell(event, [seeker.side] if roll.success else [])
                if roll.success:
                    context.reveal(hider.id)
