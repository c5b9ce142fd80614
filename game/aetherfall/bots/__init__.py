"""This package holds the bots of Aetherfall."""
