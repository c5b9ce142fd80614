"""The balance lab: series of games between bots, and what they show."""
