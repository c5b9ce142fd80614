"""Wounds, contamination, drugs and their treatment."""
