"""This package holds Ash & Aegis's own panels, animations and log."""
