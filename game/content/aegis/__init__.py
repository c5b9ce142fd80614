"""This package holds the files in the player's folder that only Ash & Aegis has."""
