"""Who plays each side of a battle, and on what terms."""

from msgspec import Struct

from game.battle.scenario import Controller, Setup
from game.bots.difficulty import Difficulty
from game.ui.theme import SIDE_COLOURS


class Seating(Struct, frozen=True):
    setup: Setup
    controllers: dict[str, Controller]
    secrets: bool = False
    """People keep their own fog, with a curtain between them. Otherwise the table is open."""
    difficulty: Difficulty = Difficulty.NORMAL
    seed: int | None = None
    """With none, each battle has fresh dice."""

    @staticmethod
    def of(
        setup: Setup,
        *,
        hot_seat: bool = False,
        secrets: bool = False,
        difficulty: Difficulty = Difficulty.NORMAL,
        seed: int | None = None,
    ) -> "Seating":
        controllers = {
            side.id: Controller.PERSON if hot_seat else side.controller for side in setup.scenario.sides
        }
        return Seating(setup, controllers, secrets, difficulty, seed)

    @property
    def people(self) -> list[str]:
        return [side for side, controller in self.controllers.items() if controller is Controller.PERSON]

    @property
    def colours(self) -> dict[str, str]:
        """The first person's side is blue. Colours stay put when the seat changes hands."""
        return dict(zip(dict.fromkeys([*self.people, *self.controllers]), SIDE_COLOURS, strict=False))
