"""This module finds which game a save or a replay is of, so that the rest can be decoded as its types."""

from msgspec import Struct

from game.engine.ruleset import StoredTypes
from game.engine.scenario import DEFAULT_RULESET, RulesetName
from game.rulesets import RULESETS


class _Scenario(Struct, frozen=True):
    ruleset: RulesetName = DEFAULT_RULESET

    def __post_init__(self) -> None:
        if self.ruleset not in RULESETS:
            raise ValueError(f"Unknown ruleset '{self.ruleset}'")


class _Setup(Struct, frozen=True):
    scenario: _Scenario = _Scenario()


class SetupHolder(Struct, frozen=True):
    """This is any stored object that has a `setup`, of which only the ruleset is decoded.

    A key that is missing is left for the full decoding to report.
    """

    setup: _Setup = _Setup()

    @property
    def stored_types(self) -> StoredTypes:
        return RULESETS[self.setup.scenario.ruleset].stored_types
