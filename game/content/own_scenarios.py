"""This module lists the scenarios in the player's own folder."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from game.content.scenarios import load_scenario
from game.engine.scenario import Setup
from game.files.find_by_name import is_another_kind
from game.files.player_folder import SCENARIOS, is_file, playable_files
from game.files.reading import BadInput, as_bad_input
from rules.house_rules import HouseRules


class BrokenScenario(NamedTuple):
    path: Path
    error: BadInput

    @property
    def reason(self) -> str:
        """Return the fault in words.

        It names a file only if the fault is in another, such as the scenario's map.
        """
        source, *rest = self.error.args
        culprit = Path(source).name if Path(source) != self.path else ""
        return ": ".join(filter(None, (culprit, *rest))).replace(f"{self.path.parent}{os.sep}", "")


def read_own(path: Path, rules: HouseRules = ()) -> Setup | BrokenScenario:
    try:
        with as_bad_input(path):
            return load_scenario(str(path), rules=rules)
    except BadInput as error:
        return BrokenScenario(path, error)


def own_scenarios(
    rules: HouseRules = (), besides: Path | None = None
) -> Iterator[tuple[Path, Setup | BrokenScenario]]:
    """Read one at a time with its path, in the order of their files' names, with the broken ones last."""
    broken, skipped = [], besides and os.path.realpath(besides)
    for path in playable_files(SCENARIOS):
        if not is_file(path) or os.path.realpath(path) == skipped or is_another_kind(path, ["scenario"]):
            continue
        if isinstance(found := read_own(path, rules), BrokenScenario):
            broken.append(found)
        else:
            yield path, found
    # A map or a unit too broken to be told for one is known by the scenario that names it.
    named = {source for each in broken if (source := Path(each.error.args[0])) != each.path}
    yield from ((each.path, each) for each in broken if each.path not in named)
