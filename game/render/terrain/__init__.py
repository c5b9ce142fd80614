"""Painting a map's ground, obstacles and scenery."""
