"""These modules check a scenario against its map and its units, and give each name in it one spelling."""
