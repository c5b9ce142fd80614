"""This package holds the checks that a folder of house rules must pass before Ash & Aegis is played by it."""
