"""The tabletop rules, with no grid, no world and no window."""
