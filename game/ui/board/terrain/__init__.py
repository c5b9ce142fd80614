"""The painted battlefield: ground, obstacles, scenery and fog."""

from game.ui.board.terrain.terrain_view import TerrainView as TerrainView, picture as picture
