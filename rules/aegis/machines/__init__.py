"""Frames, vehicles and lace."""
