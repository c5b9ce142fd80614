"""This module reads a game's tips, which are in assets/<game>/tips.toml."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import msgspec
from msgspec.structs import replace

from game.text.templates import fill
from rules.rulebook import Rulebook


class FirstTimeTip(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    icon: str
    text: str


@cache
def read_tips(ruleset: str) -> Mapping[str, FirstTimeTip]:
    """Return the tips by subject, the most urgent first, with their numbers still to be filled in."""
    text = (files("assets") / ruleset / "tips.toml").read_text(encoding="utf-8")
    return msgspec.toml.decode(text, type=dict[str, FirstTimeTip])


def tip_about(subject: str, book: Rulebook) -> FirstTimeTip:
    tip = read_tips(book.ruleset)[subject]
    return replace(tip, text=fill(tip.text, book))
