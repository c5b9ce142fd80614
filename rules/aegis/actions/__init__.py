"""These rules cover turns, checks, and handling weapons and items."""
