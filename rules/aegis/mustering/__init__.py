"""This package builds a combatant from its sheet."""
