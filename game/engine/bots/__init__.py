"""This package holds what the bots of every game share."""
