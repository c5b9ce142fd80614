"""A unit's sheet, and the combatant that is made from it."""
