"""The debrief comes after a battle, and says how it went."""
