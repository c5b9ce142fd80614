import pygame
import pytest

from game.campaign import orders
from game.campaign.loading import load_campaign
from game.match.campaign_save_file import CampaignSaveFile
from game.ui import routes
from game.ui.screens.campaign.new_campaign import NewCampaignScreen
from tests.support.campaign import update
from tests.support.campaign_screens import stop_at
from tests.support.frontier import FRONTIER, begun, conceded, past_events, terms_of
from tests.support.layout_checks import assert_tidy

pytestmark = pytest.mark.usefixtures("unpainted")


def words(player):
    return " ".join(player.reads().replace(" | ", " ").split())


def test_a_company_is_chosen_and_sets_out_with_the_names_that_were_shown(player):
    player.window.show(NewCampaignScreen(player.window, [load_campaign("ash-road"), FRONTIER], seed=3))
    player.send()
    player.press("campaign:1")
    player.press("start:1")
    assert_tidy(player)
    shown = player.reads()
    player.press("begin")
    state = player.top_screen.save_file.campaign_run.state
    assert state.company_name == "The Wreckers" and all(each.name in shown for each in state.members)
    assert "may win" in words(player).lower()
    assert_tidy(player)


def test_each_contract_shows_its_pay_and_what_follows_and_leads_to_its_briefing(player):
    campaign_run = begun()
    state = stop_at(player, campaign_run).top_screen.save_file.campaign_run.state
    assert_tidy(player)
    for id in state.missions:
        assert f"{state.definition.campaign.missions[id].pay} scrip" in words(player)
        assert terms_of(campaign_run, id).undone.text in words(player)
    player.key(pygame.K_c)
    assert player.top_screen.config.setup == state.definition.setups[state.missions[2]]
    assert_tidy(player)


def test_a_win_shows_its_loot_what_each_can_afford_and_what_follows(player):
    campaign_run = begun(start=1)
    id = campaign_run.state.missions[2]
    (loot, *_) = campaign_run.state.definition.campaign.missions[id].salvage
    routes.return_to_campaign(player.window, CampaignSaveFile(campaign_run), conceded(campaign_run, id))
    player.send()
    assert_tidy(player)
    assert all(
        each in words(player) for each in (loot, "+25 XP", "Can afford", terms_of(campaign_run, id).won.text)
    )
    player.press("rolls")
    assert "XP each: fought and won." in words(player)


def test_the_record_page_edits_a_name_and_remembers_the_dead(player):
    campaign_run = update(begun(), 3, lost="Killed at the ford", lost_on_day=4)
    stop_at(player, campaign_run).key(pygame.K_6)
    assert "Killed at the ford." in words(player)
    assert_tidy(player)
    before = campaign_run.state.members[0].name
    for id in ("restyle", "another-name", "done"):
        player.press(id)
    assert campaign_run.state.members[0].name != before


def test_an_ended_run_is_in_the_roll_of_honour_with_its_dead(player):
    campaign_run = update(begun(), 3, lost="Killed at the ford", lost_on_day=4)
    while not campaign_run.state.ending:
        past_events(campaign_run).apply(orders.Forfeit(campaign_run.state.missions[0]))
    assert "SCORE 0" in words(stop_at(player, campaign_run))
    assert_tidy(player)
    player.press("leave")
    player.press("honours")
    for expected in ("Killed at the ford.", "The Frontier · The Line Company"):
        player.key(pygame.K_TAB)
        assert expected in words(player)
        assert_tidy(player)
