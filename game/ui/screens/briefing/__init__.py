"""The briefing before a battle."""
