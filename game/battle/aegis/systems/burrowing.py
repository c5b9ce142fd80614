"""A Burrower's tremors, its Emergence Surge, and the ground that it leaves (SRD §19)."""

from game.battle.aegis.plans.territory import holds_position
from game.battle.aegis.surroundings import UNDERMINED, amid
from game.battle.aegis.systems.clouds import lay
from game.battle.aegis.systems.lace import attempt
from game.battle.aegis.systems.movement import thrust_aside
from game.battle.aegis.systems.wounds import inflict
from game.battle.aegis.table import AegisSystem, AegisTable
from game.battle.aegis.unit import AegisUnit
from game.battle.commands import Burrow, Emerge, Undermine
from game.battle.components import Cloud, CloudKind
from game.battle.events import Blasted, Tunnelled
from game.battle.moments import Boundary, Moment, Order
from game.battle.systems.noticing import demolish, report_blast
from game.battle.systems.sight import look
from game.grid.areas import around
from game.grid.cells import distance
from rules.aegis import chimera, injury
from rules.aegis.terms import Build

SURGE = "Emergence Surge"


class Burrowing(AegisSystem):
    def process(self, table: AegisTable, moment: Moment) -> None:
        match moment:
            case Boundary.TURN_START:
                _find_footing(table, table.actor)
            case Order(Burrow()):
                table.emit(Tunnelled(table.actor.id, burrowed=True), table.actor.id)
            case Order(Undermine()):
                _loosen(table, table.actor, CloudKind.TREMOR)
            case Order(Emerge()):
                _surge(table, table.actor)


def _find_footing(table: AegisTable, unit: AegisUnit) -> None:
    if amid(table.all(Cloud), unit.footprint, *UNDERMINED):
        check = chimera.ground_pull_check(table.book, unit.state, holds_position(unit, None))
        if check and not attempt(table, unit.id, check).success:
            table.store(unit.id, chimera.pulled(table.book, table.actor.state))
            table.announce(unit.id, f"loses {table.book.core.cards.ground_pull_ap} AP to Ground Pull")


def _loosen(table: AegisTable, unit: AegisUnit, kind: CloudKind) -> None:
    terrain = table.terrain
    cells = around(terrain, unit.footprint, table.book.core.cards.surge.core)
    lay(table, kind, unit.footprint.cell, (cell for cell in cells if terrain.diggable[cell[::-1]]), unit.id)


def _surge(table: AegisTable, burrower: AegisUnit) -> None:
    book, surge = table.book, table.book.core.cards.surge
    near = [
        (unit.id, metres)
        for unit in table.units()
        if unit.id != burrower.id
        and unit.takes_room
        and (metres := distance(unit.footprint, burrower.footprint)) <= surge.core
    ]
    demolish(table, [cell for cell in burrower.footprint.cells() if cell in table.terrain.wrecks])
    look(table)
    table.emit(Tunnelled(burrower.id, burrowed=False), burrower.id)
    report_blast(table, Blasted(SURGE, burrower.footprint, surge, 0), [burrower.id, *(id for id, _ in near)])
    _loosen(table, burrower, CloudKind.CRACKS)
    for id, metres in near:
        if not metres:
            hit = chimera.surge_hit(book, table.dice(burrower.id), burrower.state, table.unit(id).state)
            inflict(table, id, hit, SURGE)
            thrust_aside(table, id)
        unit = table.unit(id)
        upright = unit.able and not unit.prone and unit.state.body.build is Build.FLESH
        check = chimera.surge_check(book, unit.state, holds_position(unit, burrower.footprint))
        if upright and not table.roll(id, check).success:
            table.store(id, injury.knock_down(unit.state))
            table.announce(id, "is knocked prone")
