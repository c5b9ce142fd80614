"""This package draws the battlefield, for either game."""
