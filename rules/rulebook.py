"""What the board needs of either game's tables."""

from collections.abc import Hashable, Mapping
from typing import Any, ClassVar, Protocol


class Listing(Protocol):
    """A unit as its file describes it."""

    @property
    def name(self) -> str: ...
    @property
    def kind(self) -> str: ...
    @property
    def machine(self) -> bool: ...
    @property
    def gear(self) -> tuple[str, ...]: ...


class Rulebook(Hashable, Protocol):
    """Its methods take its own game's listings."""

    ruleset: ClassVar[str]

    @property
    def units(self) -> Mapping[str, Listing]: ...

    def bulk(self, listing: Any, /) -> tuple[int, float | None]:
        """Cells across, and the height of its eyes unless that is a creature's usual."""
        ...

    def likeness(self, listing: Any, /) -> tuple[str, float]:
        """Its miniature, and how large that is drawn."""
        ...
