"""Attacks, damage, blasts and their odds."""
