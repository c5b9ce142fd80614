"""The debrief after a battle."""
