"""This package imports maps from other tools."""

from game.content.importers.importing import (
    SUFFIXES as SUFFIXES,
    import_file as import_file,
    scenario_beside as scenario_beside,
    write_imported as write_imported,
)
