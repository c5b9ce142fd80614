"""A battle with its players: bots at work, autosaves, hints and lessons. It needs no display."""
