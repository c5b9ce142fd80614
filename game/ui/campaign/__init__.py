"""A campaign's screens."""

from game.ui.campaign.lobby import open_campaigns
from game.ui.campaign.stop import resume_journey

__all__ = ["open_campaigns", "resume_journey"]
