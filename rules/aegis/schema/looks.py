"""A person's looks change no rule."""

from msgspec import Struct


class Looks(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Each part that is left out comes from the person's name."""
