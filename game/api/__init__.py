"""This package lets a program load and play a scenario, write a bot, work out odds and run
a series.

What docs/api.md lists is kept from release to release. Every other module and name is ours to change.
"""

from collections.abc import Mapping
from pathlib import Path

from game.api import commands, events
from game.api.battle import Battle
from game.api.commands import Command
from game.api.events import Event
from game.content import scenarios
from game.content.house_rules_folder import read_house_rules
from game.contracts.compose import contract_setup
from game.contracts.terms import USUAL_THREAT, Contract, Kind
from game.engine.bots.bot import Bot
from game.engine.bots.play_out import play_out
from game.engine.commands import IllegalCommand
from game.engine.forecast import Threat
from game.engine.match_config import Opposition
from game.engine.odds_query import DEFAULT_RANGE, Odds, OddsQuery
from game.engine.scenario import Setup
from game.engine.view import View
from game.files.reading import BadInput
from game.grid.cells import distance
from game.lab.odds_calculator import odds_report
from game.lab.series import Series
from game.lab.series_bots import hire, parse_difficulty
from game.lab.trial import Trial, run_trial
from game.rulesets import OPTIONS
from rules.house_rules import HouseRules
from rules.names import RuleError, known_spelling
from rules.options import canonical_choices

__all__ = [
    "BadInput",
    "Battle",
    "Bot",
    "Command",
    "Event",
    "IllegalCommand",
    "Odds",
    "RuleError",
    "Series",
    "Setup",
    "Threat",
    "Trial",
    "View",
    "commands",
    "distance",
    "events",
    "forecast",
    "hire",
    "load_scenario",
    "make_contract",
    "odds",
    "play_out",
    "run_trial",
]


def load_scenario(
    name: str | Path, *, options: Mapping[str, object] | None = None, rules: str | Path | None = None
) -> Setup:
    """Load a scenario by its id or file. `rules` is a folder of data files. Raises BadInput or RuleError."""
    return scenarios.load_scenario(
        str(name), canonical_choices(options or {}, OPTIONS), rules=_house_rules(rules)
    )


def make_contract(
    seed: int, threat: int = USUAL_THREAT, kind: str | None = None, *, rules: str | Path | None = None
) -> Setup:
    """Return the mission that `ashaegis contract` writes. Raises BadInput or RuleError."""
    chosen = None if kind is None else Kind(known_spelling("kind", kind, [each.value for each in Kind]))
    return contract_setup(Contract.of(seed, threat, chosen), _house_rules(rules))


def odds(
    attacker: str | Path,
    target: str | Path,
    weapon: str,
    *,
    metres: float = DEFAULT_RANGE,
    cover: str = "none",
    mode: str = "single",
    aim: str | None = None,
    crew: str | None = None,
    balance: int = 0,
    options: Mapping[str, object] | None = None,
    rules: str | Path | None = None,
) -> Odds:
    """Return the odds of one attack between two units, each given by its id or file.

    Both are fresh and Steady. Raises BadInput or RuleError.
    """
    chosen = canonical_choices(options or {}, OPTIONS)
    query = OddsQuery(
        str(attacker),
        str(target),
        weapon,
        metres,
        cover,
        mode,
        aim,
        crew,
        balance,
        chosen,
        _house_rules(rules),
    )
    return odds_report(query).chances


def forecast(view: View, difficulty: str = "normal") -> list[Threat]:
    """Return what each enemy in sight will do on its next turn, in the order of play. Raises RuleError."""
    found = view.forecast(Opposition(parse_difficulty(difficulty)))
    return list(found.threats) if found else []


def _house_rules(folder: str | Path | None) -> HouseRules:
    return () if folder is None else read_house_rules(folder)
