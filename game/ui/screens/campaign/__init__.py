"""These screens begin a campaign, and run it between its missions."""

from game.ui.screens.campaign.stop_screen import resume_campaign as resume_campaign
