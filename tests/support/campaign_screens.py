"""This helper opens a campaign at its stop."""

from game.match.campaign_save_file import CampaignSaveFile
from game.ui.screens.campaign.stop_screen import StopScreen


def stop_at(player, campaign_run):
    player.window.show(StopScreen(player.window, CampaignSaveFile(campaign_run)))
    player.send()
    return player
