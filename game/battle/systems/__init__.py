"""The processors that change the world. `ruleset.py` gives their order."""
