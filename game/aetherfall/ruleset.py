"""This module presents Aetherfall as a `Ruleset`.

Each part is imported on first use, as the board and the bots load numba.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from game.aetherfall.unit_loading import AetherfallUnitLoader
from game.engine.house_rules_protocol import HouseRuleReader
from game.engine.odds_query import OddsQuery, OddsReport
from game.engine.ruleset import BattleRules, Ruleset, StoredTypes
from game.engine.scenario import Controller, RulesetName
from rules.aetherfall.book import OPTIONS
from rules.aetherfall.tables import Profile
from rules.house_rules import HouseRules

if TYPE_CHECKING:
    from game.engine.bots.bot import Bot
    from game.engine.damage_record import DamageRecorder


class AetherfallRuleset(Ruleset):
    name = RulesetName("aetherfall")
    title = "Aetherfall"
    options = OPTIONS
    unit_loader = AetherfallUnitLoader
    forces = None
    """Its units have no prices, so it has no skirmishes."""

    @cached_property
    def battle(self) -> BattleRules:
        from game.aetherfall.context import AetherfallContext
        from game.aetherfall.queries import QUERIES
        from game.aetherfall.systems import SYSTEMS

        return BattleRules(AetherfallContext, SYSTEMS, QUERIES)

    @cached_property
    def stored_types(self) -> StoredTypes:
        from game.aetherfall.commands import AetherfallCommand
        from game.aetherfall.components import AetherfallEntity
        from game.aetherfall.events import AetherfallEvent

        return StoredTypes(Profile, AetherfallCommand, AetherfallEvent, AetherfallEntity)

    @cached_property
    def bots(self) -> "Mapping[Controller, type[Bot[Any]]]":
        from game.aetherfall.bots.greedy import AetherfallGreedyBot
        from game.aetherfall.bots.veteran import AetherfallVeteranBot
        from game.engine.bots.random_bot import RandomBot

        return {
            Controller.CHIMERA: AetherfallVeteranBot,
            Controller.VETERAN: AetherfallVeteranBot,
            Controller.GREEDY: AetherfallGreedyBot,
            Controller.RANDOM: RandomBot,
        }

    @cached_property
    def house_rules(self) -> HouseRuleReader:
        from game.aetherfall.house_rules import AetherfallHouseRuleReader

        return AetherfallHouseRuleReader()

    def attack_odds(self, query: OddsQuery) -> OddsReport:
        from game.aetherfall.odds_command import odds_report

        return odds_report(query)

    def damage_recorder(self, rules: HouseRules) -> "DamageRecorder":
        from game.aetherfall.damage_recorder import AetherfallDamageRecorder

        return AetherfallDamageRecorder()


AETHERFALL = AetherfallRuleset()
