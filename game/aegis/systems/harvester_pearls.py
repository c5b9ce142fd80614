"""A dead Harvester spills its pearls (SRD §19)."""

from itertools import cycle

from game.aegis.components import RemainsLeft, dropped_gear
from game.aegis.context import AegisContext, AegisSystem
from game.aegis.unit import AegisUnit
from game.engine.system import runs_on_change
from rules.aegis.chimera import form_abilities
from rules.aegis.units.body import Body, Life


class PearlSystem(AegisSystem):
    @runs_on_change(Body)
    def spill_pearls(self, context: AegisContext) -> None:
        for id, body in context.units.query(Body):
            if body.life is Life.DEAD and context.world.find(id, RemainsLeft) is None:
                _leave_pearls(context, context.units[id])


def _leave_pearls(context: AegisContext, unit: AegisUnit) -> None:
    context.world.put(unit.id, RemainsLeft())
    pearls = form_abilities.pearl_yield(context.book, unit.state)
    for item, cell in zip(pearls, cycle(unit.footprint.cells())):
        context.world.create(dropped_gear(item, cell))
    if pearls:
        context.log.announce(unit.id, "spills its pearls")
