"""This package is the balance lab: series of games between bots, and what they show."""
