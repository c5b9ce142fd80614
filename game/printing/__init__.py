"""This package makes PDFs of record sheets, handouts and maps to scale. It needs no display."""

from game.printing.aegis.writing import write_company as write_company, write_sheets as write_sheets
from game.printing.paper import Paper as Paper
