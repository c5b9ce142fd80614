"""Metres and cells: terrain, sight, cover and paths. Knows no rules and no entities."""
