"""This package generates builds of Ash & Aegis, and tries their prices in bouts."""
