"""This package prints the record sheets of Ash & Aegis."""
