"""Maps from other tools."""

from game.files.importers.saving import SUFFIXES, read_foreign, scenario_beside, write_imported

__all__ = ["SUFFIXES", "read_foreign", "scenario_beside", "write_imported"]
