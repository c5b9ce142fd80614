"""This module defines the public `Battle`, which finds its own ruleset."""

from collections.abc import Iterable
from typing import Self

from game.engine import battle
from game.engine.recorded_steps import HistoryStep
from game.engine.ruleset import Ruleset
from game.engine.scenario import Setup
from game.rulesets import ruleset_for


class Battle(battle.Battle):
    """This is one battle, played by the game that its scenario names."""

    def __init__(
        self,
        setup: Setup,
        seed: int = 0,
        *,
        ruleset: Ruleset | None = None,
        typing_dice: Iterable[str] = (),
        open_table: Iterable[str] = (),
        deploying: bool = False,
    ) -> None:
        super().__init__(
            setup,
            seed,
            ruleset=ruleset or ruleset_for(setup),
            typing_dice=typing_dice,
            open_table=open_table,
            deploying=deploying,
        )

    @classmethod
    def resume(
        cls, snapshot: battle.Snapshot, steps: Iterable[HistoryStep] = (), *, ruleset: Ruleset | None = None
    ) -> Self:
        return super().resume(snapshot, steps, ruleset=ruleset or ruleset_for(snapshot.setup))
