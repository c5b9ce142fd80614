"""The briefing comes before a battle, and asks who is to play each side."""
