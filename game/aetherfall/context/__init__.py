"""This is the context that Aetherfall's systems are handed."""

from game.aetherfall.components import AetherfallEntity
from game.aetherfall.context.battlefield import AetherfallBattlefield
from game.aetherfall.context.units import AetherfallUnits
from game.aetherfall.context.view_builder import AetherfallViewBuilder
from game.engine.context import BattleContext
from game.engine.system import System
from rules.aetherfall.book import Book, open_book


class AetherfallContext(BattleContext):
    ENTITY = AetherfallEntity
    FIELD = AetherfallBattlefield
    UNITS = AetherfallUnits
    VIEWS = AetherfallViewBuilder

    book: Book
    field: AetherfallBattlefield
    units: AetherfallUnits
    views: AetherfallViewBuilder

    def _open_book(self) -> Book:
        return open_book(self.setup.options, self.setup.rules)


AetherfallSystem = System[AetherfallContext]
