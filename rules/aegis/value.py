"""This module defines the base class of the values that the rules take."""

from msgspec import Struct


class Value(Struct, frozen=True, cache_hash=True):
    """A value is immutable and keeps its hash, so that a rule can cache its answers by it."""
