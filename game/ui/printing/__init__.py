"""Record sheets, handouts and maps to scale, as PDF. It needs no display."""

from game.ui.printing.paper import Paper
from game.ui.printing.writing import write_company, write_sheets

__all__ = ["Paper", "write_company", "write_sheets"]
