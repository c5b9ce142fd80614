"""Ash & Aegis as a `Ruleset`. Each part is imported on first use, as the board and the bots load numba."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from game.aegis.loading import AegisUnitLoader
from game.engine.ruleset import BattleRules, Ruleset, StoredTypes
from game.engine.scenario import DEFAULT_RULESET, Controller
from rules.aegis.options import OPTIONS
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.sheet import Sheet

if TYPE_CHECKING:
    from game.engine.bots.bot import Bot


class AegisRuleset(Ruleset):
    name = DEFAULT_RULESET
    title = AegisUnitLoader.TITLE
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
        from game.aegis.bots.chimera.chimera_bot import ChimeraBot
        from game.aegis.bots.greedy import GreedyBot
        from game.aegis.bots.veteran.bot import VeteranBot
        from game.engine.bots.random_bot import RandomBot

        return {
            Controller.CHIMERA: ChimeraBot,
            Controller.VETERAN: VeteranBot,
            Controller.GREEDY: GreedyBot,
            Controller.RANDOM: RandomBot,
        }


AEGIS = AegisRuleset()
