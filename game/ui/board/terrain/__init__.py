"""The painted battlefield: ground, obstacles, scenery and fog."""

from game.ui.board.terrain.ground import Ground, picture

__all__ = ["Ground", "picture"]
