"""This package paints a map's ground, obstacles and scenery."""
