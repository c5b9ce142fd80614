"""This package holds the tabletop rules, with no grid, no world and no window."""
