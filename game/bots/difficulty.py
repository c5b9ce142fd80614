"""How hard the Chimera press. It changes no die and no printed number."""

from enum import StrEnum


class Difficulty(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
