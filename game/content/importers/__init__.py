"""This package imports maps from other tools."""

from game.content.importers.importing import (
    SUFFIXES as SUFFIXES,
    read_foreign as read_foreign,
    scenario_beside as scenario_beside,
    write_imported as write_imported,
)
