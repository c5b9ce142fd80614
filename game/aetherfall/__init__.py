"""This package plays Aetherfall on the board: its units, plans, menu and systems."""
