"""This package shows the painted battlefield on screen: ground, obstacles, scenery and fog."""

from game.ui.board.terrain.terrain_view import TerrainView as TerrainView, render_map as render_map
