"""An option lets the players choose where a rulebook contradicts itself or is silent."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.names import Catalogue, known_spelling


class Option(NamedTuple):
    id: str
    values: tuple[str, ...]
    """The first is the default."""
    summary: str


def option_catalogue(*options: Option) -> Catalogue[Option]:
    return Catalogue("option", {option.id: option for option in options})


def canonical_choices(choices: Mapping[str, object], options: Catalogue[Option]) -> dict[str, str]:
    """Return the choices in their proper spelling. Raises UnknownName."""
    chosen = ((options[name], str(value)) for name, value in choices.items())
    return {option.id: known_spelling(f"{option.id} value", value, option.values) for option, value in chosen}
