"""This module finds a document's faults, each with the part that is at fault."""

import re
from pathlib import Path
from typing import NamedTuple

from game.content.scenario_checks.context import CheckContext
from game.content.scenario_checks.whole_scenario import checked_setup
from game.editor.document import SCENARIO, SIDES, Address, Document
from game.engine.scenario import Setup
from game.files.reading import BadInput, Faults
from game.grid.terrain import Terrain
from rules.house_rules import HouseRules


class Fault(NamedTuple):
    address: Address
    text: str


class Findings(NamedTuple):
    document: Document
    terrain: Terrain
    faults: tuple[Fault, ...] = ()
    setup: Setup | None = None
    """This is the scenario ready to play, if it has no fault."""


def check(document: Document, named_in: Path, rules: HouseRules = ()) -> Findings:
    findings = Findings(document, Terrain.of(document.map))
    if document.scenario is None:
        return findings
    try:
        with Faults() as faults:
            setup = checked_setup(
                CheckContext(named_in, document.scenario, rules, faults, True, document.map)
            )
    except BadInput as error:
        return findings._replace(faults=tuple(_fault(each, named_in) for each in (error, *error.further)))
    return findings._replace(setup=setup)


def _fault(error: BadInput, named_in: Path) -> Fault:
    source, place, cause = error.args
    if source != str(named_in):
        return Fault(SIDES, ": ".join(filter(None, (Path(source).name, place, cause))))
    steps = (int(each) if each.isdigit() else each for each in re.findall(r"\w+", place))
    # The checker words a cause for someone who has the file open.
    cause = re.sub(r" = \[.*\]$", "", cause)
    return Fault((*SCENARIO, *steps), f"{cause[0].upper()}{cause[1:]}.")
