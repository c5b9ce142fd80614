"""This package runs a battle with its players: bots, autosaves, hints and lessons. It needs no display."""
