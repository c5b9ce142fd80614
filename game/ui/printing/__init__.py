"""Record sheets, handouts and maps to scale, as PDF. It needs no display."""

from game.ui.printing.paper import Paper as Paper
from game.ui.printing.writing import write_company as write_company, write_sheets as write_sheets
