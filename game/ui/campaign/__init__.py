"""A campaign's screens."""

from game.ui.campaign.lobby import open_campaigns as open_campaigns
from game.ui.campaign.stop import resume_journey as resume_journey
