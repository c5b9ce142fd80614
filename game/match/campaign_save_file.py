"""This module pairs a campaign in progress with the file that it is kept in."""

from game.campaign.campaign_run import CampaignRun
from game.campaign.saves import CampaignSave, encode_campaign
from game.content.save_format import Save
from game.files.player_folder import CAMPAIGN_SAVE
from game.files.writing import TrackedFile
from game.match.autosave_file import Autosave


class CampaignSaveFile:
    def __init__(
        self, campaign_run: CampaignRun, file: TrackedFile | None = None, battle: Save | None = None
    ) -> None:
        """`file` is the one that the run was read from, and `battle` the one that was under way in it."""
        self.campaign_run = campaign_run
        saved = CampaignSave(campaign_run.state, battle) if file else None
        self.autosave = Autosave(
            campaign_run.state.definition.campaign.name, CAMPAIGN_SAVE, encode_campaign, file, saved
        )

    def write(self, battle: Save | None = None) -> None:
        self.autosave.write(CampaignSave(self.campaign_run.state, battle))

    def write_soon(self, battle: Save) -> None:
        self.autosave.write_soon(CampaignSave(self.campaign_run.state, battle))
