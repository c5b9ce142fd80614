"""A campaign's screens."""

from game.ui.screens.campaign.new_campaign import open_campaigns as open_campaigns
from game.ui.screens.campaign.stop_screen import resume_campaign as resume_campaign
