"""The base of what the rules are asked about."""

from msgspec import Struct


class Value(Struct, frozen=True, cache_hash=True):
    """Rules that are asked the same thing often keep their answers, by these."""
