"""This is the context that Ash & Aegis's systems are handed."""

from game.aegis.components import AegisEntity
from game.aegis.context.units import AegisUnits
from game.aegis.context.view_builder import AegisViewBuilder
from game.engine.context import BattleContext
from game.engine.system import System
from game.grid.terrain import Terrain
from rules.aegis.book import Book, open_book
from rules.aegis.options import Options


class AegisContext(BattleContext):
    ENTITY = AegisEntity
    UNITS = AegisUnits
    VIEWS = AegisViewBuilder

    book: Book
    units: AegisUnits
    views: AegisViewBuilder

    def _open_book(self) -> Book:
        return open_book(Options.of(self.setup.options), self.setup.rules)

    def _create_terrain(self) -> Terrain:
        return Terrain.of(self.setup.map, self.scenario.sight, self.book.core.rulings.smoke_hides)


AegisSystem = System[AegisContext]
