"""This package implements Ash & Aegis, by its System Reference Document (SRD) v0.8."""
