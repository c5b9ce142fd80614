"""A unit looks for the hidden as its turn starts, and whenever it searches.

Never while it moves: a secret roll would then show itself by refusing an undo.
"""

from game.battle.aegis.surroundings import light_at
from game.battle.aegis.table import AegisSystem, AegisTable
from game.battle.commands import Search
from game.battle.components import Cloud
from game.battle.events import Checked
from game.battle.moments import Boundary, Moment, Order
from game.grid.cells import distance
from game.grid.sight import sees
from rules.aegis import stealth


class Detection(AegisSystem):
    def process(self, table: AegisTable, moment: Moment) -> None:
        if moment is not Boundary.TURN_START and not (
            isinstance(moment, Order) and moment.command == Search()
        ):
            return
        seeker = table.actor
        for hider in table.units():
            if (
                hider.hidden
                and seeker.watching
                and hider.takes_room
                and distance(seeker.footprint, hider.footprint) <= seeker.sight
                and hider.side != seeker.side
                and sees(table.terrain, seeker.footprint, hider.footprint)
            ):
                check = stealth.detection_check(
                    table.book,
                    seeker.state,
                    hider.state,
                    light_at(
                        table.book, table.scenario, table.terrain.map, table.all(Cloud), hider.footprint
                    ),
                    distance(seeker.footprint, hider.footprint),
                )
                roll = check.roll(table.secret_dice)
                event = Checked(seeker.id, check.purpose, roll, check.chance, check)
                table.tell(event, [seeker.side] if roll.success else [])
                if roll.success:
                    table.reveal(hider.id)
