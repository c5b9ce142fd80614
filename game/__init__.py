"""Ash & Aegis: Skirmish."""
