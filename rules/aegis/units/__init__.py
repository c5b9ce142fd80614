"""This package holds a combatant: its character, its body, its gear and the state that they are in."""
