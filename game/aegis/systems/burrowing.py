"""A Burrower's tremors, its Emergence Surge, and the ground that it leaves (SRD §19)."""

from game.aegis.commands import Burrow, Emerge, Undermine
from game.aegis.context import AegisContext, AegisSystem
from game.aegis.events import Blasted, Tunnelled
from game.aegis.plans.territory import holds_position
from game.aegis.surroundings import UNDERMINED, amid
from game.aegis.systems.blast import report_blast
from game.aegis.systems.clouds import lay
from game.aegis.systems.lace import attempt
from game.aegis.systems.movement import thrust_aside
from game.aegis.systems.wounds import inflict
from game.aegis.unit import AegisUnit
from game.engine.components import Cloud, CloudKind
from game.engine.systems.ground_sight import demolish
from game.engine.systems.sight import look
from game.engine.triggers import BattlePhase, PlannedCommand, Trigger
from game.grid.areas import around
from game.grid.cells import distance
from rules.aegis.chimera import form_abilities
from rules.aegis.health import injury
from rules.aegis.terms import Build

SURGE = "Emergence Surge"


class BurrowingSystem(AegisSystem):
    def process(self, context: AegisContext, trigger: Trigger) -> None:
        match trigger:
            case BattlePhase.TURN_START:
                _find_footing(context, context.actor)
            case PlannedCommand(Burrow()):
                context.emit(Tunnelled(context.actor.id, burrowed=True), context.actor.id)
            case PlannedCommand(Undermine()):
                _loosen(context, context.actor, CloudKind.TREMOR)
            case PlannedCommand(Emerge()):
                _surge(context, context.actor)


def _find_footing(context: AegisContext, unit: AegisUnit) -> None:
    if amid(context.all(Cloud), unit.footprint, *UNDERMINED):
        check = form_abilities.ground_pull_check(context.book, unit.state, holds_position(unit, None))
        if check and not attempt(context, unit.id, check).success:
            context.store(unit.id, form_abilities.pulled(context.book, context.actor.state))
            context.announce(unit.id, f"loses {context.book.core.cards.ground_pull_ap} AP to Ground Pull")


def _loosen(context: AegisContext, unit: AegisUnit, kind: CloudKind) -> None:
    terrain = context.terrain
    cells = around(terrain, unit.footprint, context.book.core.cards.surge.core)
    lay(context, kind, unit.footprint.cell, (cell for cell in cells if terrain.diggable[cell[::-1]]), unit.id)


def _surge(context: AegisContext, burrower: AegisUnit) -> None:
    book, surge = context.book, context.book.core.cards.surge
    near = [
        (unit.id, metres)
        for unit in context.units()
        if unit.id != burrower.id
        and unit.takes_room
        and (metres := distance(unit.footprint, burrower.footprint)) <= surge.core
    ]
    demolish(context, [cell for cell in burrower.footprint.cells() if cell in context.terrain.wrecks])
    look(context)
    context.emit(Tunnelled(burrower.id, burrowed=False), burrower.id)
    report_blast(
        context, Blasted(SURGE, burrower.footprint, surge, 0), [burrower.id, *(id for id, _ in near)]
    )
    _loosen(context, burrower, CloudKind.CRACKS)
    for id, metres in near:
        if not metres:
            hit = form_abilities.surge_hit(
                book, context.dice(burrower.id), burrower.state, context.unit(id).state
            )
            inflict(context, id, hit, SURGE)
            thrust_aside(context, id)
        unit = context.unit(id)
        upright = unit.able and not unit.prone and unit.state.body.build is Build.FLESH
        check = form_abilities.surge_check(book, unit.state, holds_position(unit, burrower.footprint))
        if upright and not context.roll(id, check).success:
            context.store(id, injury.knock_down(unit.state))
            context.announce(id, "is knocked prone")
