"""This module holds the registry of games, and the look-ups that span them.

Below the window, only this names both.
"""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from game.aegis.ruleset import AEGIS
from game.aetherfall.ruleset import AETHERFALL
from game.engine.bots.personality import DEFAULT_PERSONALITY
from game.engine.match_config import Difficulty
from game.engine.ruleset import Ruleset
from game.engine.scenario import DEFAULT_RULESET as DEFAULT_RULESET, Controller, RulesetName, Setup
from game.files.find_by_name import exact_spelling, find
from game.files.reading import BadInput, as_bad_input, read_toml
from rules.caches import bounded_cache
from rules.dice import SeededDice
from rules.house_rules import HouseRules
from rules.names import Catalogue, RuleError, known_spelling, name_key
from rules.options import canonical_choices, option_catalogue

if TYPE_CHECKING:
    from game.engine.bots.bot import Bot

RULESETS: dict[RulesetName, Ruleset] = {each.name: each for each in (AEGIS, AETHERFALL)}
OPTIONS = option_catalogue(*(option for each in RULESETS.values() for option in each.options.values()))


def ruleset_for(setup: Setup) -> Ruleset:
    """Return the game that a setup is played by."""
    return RULESETS[setup.scenario.ruleset]


def options_for(ruleset: RulesetName, choices: Mapping[str, object]) -> dict[str, str]:
    """Return a game's choices of options in their proper spelling. Raises RuleError."""
    chosen, own = canonical_choices(choices, OPTIONS), RULESETS[ruleset]
    for name in chosen.keys() - own.options.keys():
        raise RuleError(f"'{name}' is not an option of {own.title}")
    return chosen


@bounded_cache(4)
def unit_ids(rules: HouseRules = ()) -> Catalogue[RulesetName]:
    """Return the game of each ready-made unit, by its id."""
    return Catalogue(
        "unit", {id: name for name, each in RULESETS.items() for id in each.unit_loader(rules).book.units}
    )


def ruleset_of(unit: str, rules: HouseRules = ()) -> RulesetName:
    """Return the game of a ready-made unit or a unit file. Raises BadInput or RuleError."""
    ids = unit_ids(rules)
    if isinstance(path := find(unit, ["unit"], ids), str):
        return ids[path]
    data = {name_key(name): value for name, value in read_toml(path).items()}
    if "ruleset" not in data and "stats" in data:
        raise BadInput(path, "stats", f'a unit with these needs the line ruleset = "{AETHERFALL.name}"')
    with as_bad_input(path, "ruleset"):
        return RulesetName(known_spelling("ruleset", str(data.get("ruleset", DEFAULT_RULESET)), RULESETS))


def find_unit(ruleset: RulesetName, unit: str, rules: HouseRules = (), named_in: Path | None = None) -> str:
    """Return the exact spelling of a unit, which must be of this game. Raises BadInput or RuleError."""
    found = find(unit, ["unit"], unit_ids(rules), named_in)
    native = isinstance(found, str) and found in RULESETS[ruleset].unit_loader(rules).book.units
    if not native and (its := ruleset_of(exact_spelling(found), rules)) != ruleset:
        raise RuleError(f"'{unit}' is a unit of {RULESETS[its].title}, not of {RULESETS[ruleset].title}")
    return exact_spelling(found)


def make_bot(
    controller: Controller,
    side: str,
    seed: int,
    difficulty: Difficulty = Difficulty.NORMAL,
    personality: str = "",
) -> "Bot":
    """Return one of our bots, which plays whichever game it is shown. Raises UnknownName."""
    # Bots load numba, which reading a scenario must not wait for.
    from game.engine.bots.any_game_bot import AnyGameBot
    from game.engine.bots.bot import Memory

    memory: Memory = Memory(SeededDice(seed, f"bot/{side}"))
    return AnyGameBot(partial(_bot_class, controller), memory, difficulty, personality or DEFAULT_PERSONALITY)


def _bot_class(controller: Controller, ruleset: RulesetName) -> "type[Bot[Any]]":
    return RULESETS[ruleset].bots[controller]


def lazy_bots() -> "Mapping[str, type[Bot]]":
    """Return the baseline bots by name. They use only the public API, and so can play either game."""
    from game.aegis.bots.lazy import LAZY_BOTS

    return LAZY_BOTS
