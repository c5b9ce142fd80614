"""Record sheets, handouts and maps to scale, as PDF. It needs no display."""

from game.printing.paper import Paper as Paper
from game.printing.writing import write_company as write_company, write_sheets as write_sheets
