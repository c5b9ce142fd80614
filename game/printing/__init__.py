"""This package makes PDFs of record sheets, handouts and maps to scale. It needs no display."""
