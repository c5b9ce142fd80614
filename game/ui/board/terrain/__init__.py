"""The painted battlefield: ground, obstacles, scenery and fog."""

from game.ui.board.terrain.ground import Ground as Ground, picture as picture
