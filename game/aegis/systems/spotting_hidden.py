"""A unit looks for the hidden as its turn starts, and whenever it searches.

Never while it moves: a secret roll would then show itself by refusing an undo.
"""

from game.aegis.commands import Search
from game.aegis.context import AegisContext, AegisSystem
from game.aegis.events import Checked
from game.aegis.light_and_hazards import light_at
from game.aegis.unit import AegisUnit
from game.engine.components import Cloud
from game.engine.system import runs_on
from game.engine.systems.fog_of_war import reveal
from game.engine.triggers import BattlePhase
from game.grid.cells import distance
from game.grid.line_of_sight import sees
from rules.aegis.movement import stealth
from rules.aegis.units.combatant import Stance


class DetectionSystem(AegisSystem):
    @runs_on(BattlePhase.TURN_START, Search)
    def search(self, context: AegisContext) -> None:
        seeker = context.units.actor
        if not seeker.watching:
            return
        for hider in context.units.where(Stance, lambda stance: stance.hidden):
            if (
                hider.takes_room
                and hider.side != seeker.side
                and distance(seeker.footprint, hider.footprint) <= seeker.sight
                and sees(context.field.terrain, seeker.footprint, hider.footprint)
            ):
                _roll_to_detect(context, seeker, hider)


def _roll_to_detect(context: AegisContext, seeker: AegisUnit, hider: AegisUnit) -> None:
    book, clouds = context.book, context.world.all(Cloud)
    light = light_at(book, context.scenario, context.field.terrain.map, clouds, hider.footprint)
    metres = distance(seeker.footprint, hider.footprint)
    check = stealth.detection_check(book, seeker.state, hider.state, light, metres)
    roll = check.roll(context.dice.secret)
    event = Checked(seeker.id, check.purpose, roll, check.chance, check)
    context.log.emit_to(event, [seeker.side] if roll.success else [])
    if roll.success:
        reveal(context, hider.id)
