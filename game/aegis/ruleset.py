"""This module presents Ash & Aegis as a `Ruleset`.

Each part is imported on first use, as the board and the bots load numba.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from game.aegis.list_command_rows import table_rows
from game.aegis.unit_loading import AegisUnitLoader
from game.engine.forces_protocol import Forces
from game.engine.house_rules_protocol import HouseRuleReader
from game.engine.odds_query import OddsQuery, OddsReport
from game.engine.ruleset import BattleRules, ListedTable, Row, Ruleset, StoredTypes, TapeMeasure
from game.engine.scenario import DEFAULT_RULESET, Controller
from rules.aegis.book import open_book
from rules.aegis.options import OPTIONS
from rules.aegis.schema.sheet import Sheet
from rules.aegis.units.combatant import Combatant
from rules.house_rules import HouseRules

if TYPE_CHECKING:
    from game.engine.bots.bot import Bot
    from game.engine.damage_record import DamageRecorder


class AegisRuleset(Ruleset):
    name = DEFAULT_RULESET
    title = "Ash & Aegis"
    options = OPTIONS
    unit_loader = AegisUnitLoader

    @cached_property
    def battle(self) -> BattleRules:
        from game.aegis.context import AegisContext
        from game.aegis.queries import QUERIES
        from game.aegis.systems import SYSTEMS

        return BattleRules(AegisContext, SYSTEMS, QUERIES)

    @cached_property
    def stored_types(self) -> StoredTypes:
        from game.aegis.commands import AegisCommand
        from game.aegis.components import AegisEntity
        from game.aegis.decisions import OverclockOffer
        from game.aegis.events import AegisEvent

        return StoredTypes(Sheet, AegisCommand, AegisEvent, AegisEntity, OverclockOffer, Combatant)

    @cached_property
    def bots(self) -> "Mapping[Controller, type[Bot[Any]]]":
        from game.aegis.bots.chimera_bot import ChimeraBot
        from game.aegis.bots.greedy import GreedyBot
        from game.aegis.bots.veteran.bot import VeteranBot
        from game.engine.bots.random_bot import RandomBot

        return {
            Controller.CHIMERA: ChimeraBot,
            Controller.VETERAN: VeteranBot,
            Controller.GREEDY: GreedyBot,
            Controller.RANDOM: RandomBot,
        }

    @cached_property
    def forces(self) -> Forces:
        from game.aegis.skirmish_units import AegisForces

        return AegisForces()

    @cached_property
    def house_rules(self) -> HouseRuleReader:
        from game.aegis.house_rules.reader import AegisHouseRuleReader

        return AegisHouseRuleReader()

    def attack_odds(self, query: OddsQuery) -> OddsReport:
        from game.aegis.odds_command import odds_report

        return odds_report(query)

    def damage_recorder(self, rules: HouseRules) -> "DamageRecorder":
        from game.aegis.damage_recorder import AegisDamageRecorder

        return AegisDamageRecorder(open_book(house_rules=rules))

    def table_rows(self, table: ListedTable, rules: HouseRules) -> list[Row]:
        return table_rows(open_book(house_rules=rules), table)

    def tape_measure(self, rules: HouseRules) -> TapeMeasure:
        from game.aegis.plans.attack_plans import COVER
        from game.grid.pathfinding import Mobility

        rulings = open_book(house_rules=rules).core.rulings
        return TapeMeasure(
            Mobility(vaults=False, climb=rulings.climb, difficult=rulings.difficult_ground), COVER
        )


AEGIS = AegisRuleset()
