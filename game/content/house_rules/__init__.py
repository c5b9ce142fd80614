"""A folder of data files to lay over ours: reading it, and refusing whatever a battle couldn't use."""

from game.content.house_rules.folder import (
    check_embedded as check_embedded,
    holds_rules as holds_rules,
    read_house_rules as read_house_rules,
)
