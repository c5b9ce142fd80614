"""These rules cover making a character, and what happens to one between battles."""
