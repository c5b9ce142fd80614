"""A sheet's looks are defined outside this game's rules, because the engine and the art read them too."""

from rules.looks import Looks

__all__ = ["Looks"]
