"""These protocols say what the board needs of either game's tables."""

from collections.abc import Hashable, Mapping
from typing import Any, ClassVar, Protocol


class UnitDefinition(Protocol):
    """A listing is a unit as its file describes it."""

    @property
    def name(self) -> str: ...
    @property
    def kind(self) -> str: ...
    @property
    def machine(self) -> bool: ...
    @property
    def gear(self) -> tuple[str, ...]: ...


class Rulebook(Hashable, Protocol):
    """A rulebook holds one game's tables. Its methods take that game's listings."""

    ruleset: ClassVar[str]

    @property
    def units(self) -> Mapping[str, UnitDefinition]: ...

    def bulk(self, listing: Any, /) -> tuple[int, float | None]:
        """Return a unit's width in cells, and the height of its eyes unless that is a creature's usual."""
        ...

    def miniature_and_scale(self, listing: Any, /) -> tuple[str, float]:
        """Return the name of a unit's miniature, and the scale at which it is drawn."""
        ...
