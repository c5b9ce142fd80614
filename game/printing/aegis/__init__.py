"""The record sheets of Ash & Aegis."""
