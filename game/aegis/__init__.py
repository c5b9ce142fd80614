"""This package plays Ash & Aegis on the board: its units, plans, menu and systems."""
