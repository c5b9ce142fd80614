"""Turns, checks, movement, and what a unit does besides attacking."""
