"""This package makes a battle that the player sets up from a map and a budget of points."""
