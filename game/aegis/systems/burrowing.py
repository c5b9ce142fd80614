"""This module plays a Burrower's tremors, its Emergence Surge, and the ground that it leaves (SRD §19)."""

from game.aegis.commands import Burrow, Emerge, Undermine
from game.aegis.context import AegisContext, AegisSystem
from game.aegis.events import Blasted, Tunnelled
from game.aegis.light_and_hazards import UNDERMINED, is_in_cloud, loosened_cells
from game.aegis.plans.warden_hold import holds_position
from game.aegis.systems.blast_resolution import report_blast
from game.aegis.systems.check_rolls import roll_check
from game.aegis.systems.moving_and_halting import thrust_aside
from game.aegis.systems.overclock_resolution import roll_with_overclock
from game.aegis.systems.smoke_and_fire_clouds import lay_cloud
from game.aegis.systems.wound_resolution import inflict
from game.aegis.unit import AegisUnit
from game.aegis.wound_causes import WoundCause, cause_text
from game.engine.components import Cloud, CloudKind
from game.engine.system import runs_on
from game.engine.systems.fog_of_war import update_sight
from game.engine.systems.ground_sight import demolish
from game.engine.triggers import BattlePhase
from game.grid.cells import distance
from rules.aegis.chimera import form_abilities
from rules.aegis.health import injury
from rules.aegis.terms import BodyType

SURGE = cause_text(WoundCause.SURGE)


class BurrowingSystem(AegisSystem):
    @runs_on(BattlePhase.TURN_START)
    def resist_ground_pull(self, context: AegisContext) -> None:
        unit = context.units.actor
        if is_in_cloud(context.world.all(Cloud), unit.footprint, *UNDERMINED):
            check = form_abilities.ground_pull_check(context.book, unit.state, holds_position(unit, None))
            if check and not roll_with_overclock(context, unit.id, check).success:
                context.units.store(
                    unit.id, form_abilities.after_ground_pull(context.book, context.units.actor.state)
                )
                lost = context.book.core.cards.ground_pull_ap
                context.log.announce(unit.id, f"loses {lost} AP to Ground Pull")

    @runs_on(Burrow)
    def burrow(self, context: AegisContext) -> None:
        id = context.units.actor.id
        context.log.emit(Tunnelled(id, burrowed=True), id)

    @runs_on(Undermine)
    def undermine(self, context: AegisContext) -> None:
        _loosen_ground(context, context.units.actor, CloudKind.TREMOR)

    @runs_on(Emerge)
    def emerge(self, context: AegisContext) -> None:
        _surge(context, context.units.actor)


def _loosen_ground(context: AegisContext, unit: AegisUnit, kind: CloudKind) -> None:
    cells = loosened_cells(context.book, context.field.terrain, unit.footprint)
    lay_cloud(context, kind, unit.footprint.cell, cells, unit.id)


def _surge(context: AegisContext, burrower: AegisUnit) -> None:
    book, surge = context.book, context.book.core.cards.surge
    near = [
        (unit.id, metres)
        for unit in context.units.on_field()
        if unit.id != burrower.id
        and unit.takes_room
        and (metres := distance(unit.footprint, burrower.footprint)) <= surge.core
    ]
    demolish(context, [cell for cell in burrower.footprint.cells() if cell in context.field.terrain.wrecks])
    update_sight(context)
    context.log.emit(Tunnelled(burrower.id, burrowed=False), burrower.id)
    report_blast(
        context, Blasted(SURGE, burrower.footprint, surge, 0), [burrower.id, *(id for id, _ in near)]
    )
    _loosen_ground(context, burrower, CloudKind.CRACKS)
    for id, metres in near:
        if not metres:
            hit = form_abilities.surge_hit(
                book, context.dice.for_unit(burrower.id), burrower.state, context.units[id].state
            )
            inflict(context, id, hit, SURGE)
            thrust_aside(context, id)
        unit = context.units[id]
        upright = unit.able and not unit.prone and unit.state.body.build is BodyType.FLESH
        check = form_abilities.surge_check(book, unit.state, holds_position(unit, burrower.footprint))
        if upright and not roll_check(context, id, check).success:
            context.units.store(id, injury.knock_down(unit.state))
            context.log.announce(id, "is knocked prone")
