"""These rules cover turns, checks, movement, and what a unit does besides attacking."""
