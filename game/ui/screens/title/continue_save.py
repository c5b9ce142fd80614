"""This module chooses the save that the title's Continue button opens."""

from pathlib import Path

from game.files.player_folder import CAMPAIGN_SAVE, SAVE, SAVES, newest_first


def save_to_continue() -> Path | None:
    """Return the battle or campaign that was saved last, or None if there are no saves."""
    return next(iter(newest_first(SAVES, SAVE, CAMPAIGN_SAVE)), None)
