"""This module defines how a ruleset reads house rules, and holds the check of new rows that games share."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

from game.files.reading import MAX_NAME, BadInput, Faults
from rules.house_rules import HouseRules
from rules.names import Catalogue, name_key, near_miss

NEW = "new"
"""This is the key that marks a row as one to add, however like one of ours its heading is."""


class HouseRuleReader(Protocol):
    """This reads and checks one game's files in a folder of house rules."""

    tables: Sequence[str]
    """These are the names of its data files, without `.toml`. No two games share one."""

    def read(self, path: Path, table: str, faults: Faults) -> Any:
        """Return one file's contents, for `combine`. Raises BadInput, or notes the fault and goes on."""
        ...

    def combine(
        self, folder: str | Path, paths: Mapping[str, Path], contents: dict[str, Any], faults: Faults
    ) -> HouseRules:
        """Return the files that could be read as house rules, and note the faults that lie between them."""
        ...


def without_new_mark(
    path: Path, place: str, heading: str, row: dict[str, Any], ours: Catalogue[str]
) -> dict[str, Any]:
    """Return a row without its `new` key.

    Raises BadInput if the heading is a near miss of one of ours and the row is not marked as new.
    """
    rest = {name: value for name, value in row.items() if name_key(name) != NEW}
    marked = next((value for name, value in row.items() if name_key(name) == NEW), False)
    if not isinstance(marked, bool):
        raise BadInput(path, f"{place}.{NEW}", "expected true or false")
    if marked and heading in ours:
        raise BadInput(path, place, f"'{ours[heading]}' is not new: remove '{NEW}', or choose another name")
    if not marked and heading not in ours and (meant := near_miss(heading[:MAX_NAME], ours)):
        cure = f"If it is a new one, add the line {NEW} = true"
        raise BadInput(path, place, f"unknown row '{heading}'; did you mean '{ours[meant]}'? {cure}")
    return rest
