"""A folder of data files to lay over ours: reading it, and refusing whatever a battle couldn't use."""

from game.files.overlays.folder import check_embedded, read_overlay

__all__ = ["check_embedded", "read_overlay"]
