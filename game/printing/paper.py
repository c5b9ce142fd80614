"""This module defines the sizes of paper. Every length in this package is in millimetres."""

from enum import StrEnum

MARGIN = 11


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"

    @property
    def size(self) -> tuple[float, float]:
        return (210, 297) if self is Paper.A4 else (215.9, 279.4)
