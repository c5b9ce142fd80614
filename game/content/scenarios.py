"""This module loads scenario files."""

from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path

from msgspec.structs import astuple, replace

from game.content.ladder import in_ladder_order
from game.content.packs.manifest import PackKind
from game.content.packs.reading import unpacked
from game.content.scenario_checks.context import CheckContext
from game.content.scenario_checks.whole_scenario import checked_setup
from game.content.shipped import shipped_scenarios
from game.engine.scenario import DEFAULT_RULESET, Scenario, Setup
from game.files.converting import parse_as
from game.files.find_by_name import exact_spelling, find_shipped_or_own
from game.files.reading import Faults, read_text
from game.rulesets import RULESETS, options_for
from rules.house_rules import HouseRules

_KnownRuleset = StrEnum("_KnownRuleset", {name: name for name in RULESETS})  # type: ignore[misc]


class _ScenarioFile(Scenario, frozen=True):
    """This scenario's ruleset is read as any other choice is: loosely spelt, and one of those registered."""

    ruleset: _KnownRuleset = _KnownRuleset(DEFAULT_RULESET)  # type: ignore[assignment]


def shipped_setups(rules: HouseRules = ()) -> list[Setup]:
    """Return the shipped scenarios, in the order to try them in."""
    return in_ladder_order(load_scenario(str(path), rules=rules) for path in shipped_scenarios().values())


def load_scenario(
    name: str,
    options: Mapping[str, str] | None = None,
    named_in: Path | None = None,
    rules: HouseRules = (),
    strict: bool = False,
) -> Setup:
    """Load a scenario by id, file or pack, with `options` laid over its own and `rules` over our tables.

    With `strict`, refuse starting units that overflow a sealed room, who would otherwise wait for room.
    Raises BadInput, or UnknownName for an id that doesn't ship.
    """
    path = find_shipped_or_own(name, "scenario", shipped_scenarios(), named_in)
    with unpacked(path, PackKind.SCENARIO, rules) as (file, rules), Faults() as faults:
        scenario = parse_scenario(file, read_text(file), faults)
        setup = checked_setup(CheckContext(file, scenario, rules, faults, strict))
    chosen = setup.options | options_for(scenario.ruleset, options or {})
    return replace(setup, options=chosen, source=_source(path))


def parse_scenario(path: Path, text: str, faults: Faults | None = None) -> Scenario:
    """Return a scenario as it is typed, without checking what it names. Raises BadInput."""
    return Scenario(*astuple(parse_as(path, text, _ScenarioFile, "scenario", faults)))


def _source(path: Path) -> str:
    """Say which scenario a file is. Its folder is left out, as a replay may be sent to anyone."""
    shipped = shipped_scenarios()
    ours = path.stem in shipped and shipped[path.stem].resolve() == path.resolve()
    return exact_spelling(path.stem) if ours else path.name.encode(errors="replace").decode()
