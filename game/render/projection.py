"""This module says how a map is laid out as a picture."""

LIFT = 0.3
"""This is how far up the screen one metre of height is drawn, in metres of ground."""
SCENERY_MARGIN = 16
"""This many metres of scenery are painted beyond each edge of the map."""
EDGE_FADE = 3
"""The light fades over this many metres beyond the map's edge, so that the edge is no line."""
