"""How the map is laid out as a picture."""

LIFT = 0.3
"""How far up the screen one metre of height is drawn, in metres of ground."""
MARGIN = 16
"""Metres of scenery painted beyond each edge of the map."""
