"""A folder of data files to lay over ours: reading it, and refusing whatever a battle couldn't use."""

from game.files.overlays.folder import (
    check_embedded as check_embedded,
    holds_rules as holds_rules,
    read_overlay as read_overlay,
)
