"""A contract is a whole mission of Ash & Aegis that is made from a seed, a threat and a kind."""
