"""This package holds a unit's sheet, and the combatant that is made from it."""
