"""Checks what importing each part of the program loads, and that no module imports itself by any route."""

import subprocess
import sys
from graphlib import TopologicalSorter

import grimp
import pytest

AEGIS, AETHERFALL = ("game.aegis", "rules.aegis"), ("game.aetherfall", "rules.aetherfall")
IMPORT_ALL = """
import importlib, pkgutil
for module in pkgutil.walk_packages(importlib.import_module({0!r}).__path__, {0!r} + "."):
    importlib.import_module(module.name)
"""


def loaded_by(program):
    """Return the modules that a fresh interpreter holds after running a program."""
    command = [sys.executable, "-c", f"{program}\nimport sys; print(*sys.modules)"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


@pytest.mark.parametrize(
    ("package", "foreign"),
    [
        ("game.engine", (*AEGIS, *AETHERFALL, "game.rulesets")),
        ("game.aegis", AETHERFALL),
        ("game.aetherfall", AEGIS),
    ],
)
def test_every_module_of_a_package_loads_without_a_foreign_game(package, foreign):
    modules = loaded_by(IMPORT_ALL.format(package))
    assert f"{package}.ruleset" in modules
    assert [name for name in modules if name.startswith(foreign)] == []


def test_reading_scenarios_and_house_rules_loads_neither_numba_nor_a_battle():
    modules = loaded_by(
        "from game.content import house_rules_folder, scenarios; "
        "scenarios.shipped_setups(); house_rules_folder.readers()"
    )
    assert {"numba", "game.engine.battle"}.isdisjoint(modules)


def test_there_is_no_cycle_of_imports():
    """Imports inside functions and under TYPE_CHECKING count too."""
    graph = grimp.build_graph("game", "rules", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    TopologicalSorter(imports).prepare()
