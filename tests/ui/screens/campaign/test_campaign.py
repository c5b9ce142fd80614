import pygame
import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from game.aegis.character_files import write_unit
from game.campaign import orders
from game.campaign.campaign_run import CampaignRun
from game.campaign.definition import Choice, ChoiceResult, Ending
from game.campaign.loading import load_campaign
from game.campaign.saves import read_campaign_save
from game.campaign.state import DrugHistory, JournalLine
from game.content.new_file_names import free_path
from game.engine.commands import Concede, EndTurn
from game.files.player_folder import CAMPAIGN_SAVE, SAVES, newest_first
from game.render.theme import ALLY
from game.ui.aegis.sheet_portrait import sheet_portrait
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.campaign.journal import ReportPopup
from game.ui.screens.campaign.new_campaign import NewCampaignScreen
from game.ui.screens.campaign.stop_context import StopTab
from game.ui.screens.campaign.stop_screen import StopScreen
from game.ui.screens.debrief.screen import DebriefScreen
from game.ui.shared.portrait import unit_portrait
from rules.aegis.terms import Location, Track
from rules.looks import Looks, OwnColour
from tests.support.aegis_battle import AegisBattle
from tests.support.campaign import company, member, move_on, update
from tests.support.campaign_screens import stop_at
from tests.support.layout_checks import assert_tidy
from tests.support.player import Player
from tests.support.units import BOOK, sheet

pytestmark = pytest.mark.usefixtures("unpainted")


def saved():
    (path,) = newest_first(SAVES, CAMPAIGN_SAVE)
    return read_campaign_save(path)


def words(player):
    player.send()
    return " | ".join(text for canvas, _ in player.layer.placed for text, _ in canvas.words)


def test_from_the_title_with_ones_own_character_to_the_first_mission(player):
    own = replace(sheet("Battle Rifle", skills={"Firearms: Rifles": 4}, AGI=6, FOR=6), name="Zoë")
    write_unit(free_path("characters", own.name), own)
    write_unit(free_path("characters", "zz"), replace(sheet(STR=7), name="Giant"))
    player.window.go_home()
    player.send()
    for id in ("campaign", "place:2"):
        player.press(id)
    assert "STR is 7, and the cap at creation is 6" in words(player)
    for id in ("take:1", "begin", "choose:3", "done", "mission:curfew", "deploy"):
        player.press(id)
    player.wait()
    assert "Zoë" in [unit.name for unit in player.top_screen.view.units.values()]
    assert saved().state.active_mission.mission == "curfew"


def test_a_mission_is_saved_inside_its_campaign_and_leads_to_the_next_stop(player):
    stop_at(player, company(sheet("Pistol", FOR=20), mission={"pay": 30}))
    for id in ("mission:out", "deploy"):
        player.press(id)
    player.wait()
    player.top_screen.match.play(EndTurn())
    player.wait()
    steps = player.top_screen.match.battle.steps
    player.key(pygame.K_ESCAPE)
    assert "RESTART" not in words(player)
    player.window.go_home()
    player.send()
    player.press("continue")
    player.wait()
    assert isinstance(player.top_screen, BattleScreen)
    assert player.top_screen.match.battle.steps == steps
    player.top_screen.match.battle.apply(Concede("red"))
    player.send(seconds=9)
    assert isinstance(player.top_screen, DebriefScreen)
    assert saved().battle.snapshot.state == player.top_screen.match.battle.snapshot().state
    player.press("onward")
    assert "30 scrip" in words(player)
    player.press("rolls")
    assert isinstance(player.top_screen, ReportPopup)
    assert "The contract pays 30 scrip." in words(player)
    assert (saved().state.at, saved().battle, newest_first(SAVES, ".save")) == ("there", None, [])


def test_each_order_is_saved_shows_its_dice_and_says_why_not(player):
    campaign_run = company(replace(sheet(), contamination={Track.SOFT: 2}))
    stop_at(player, campaign_run).press("tab:Downtime")
    assert "The staff: Decon and rest 94%" in words(player)
    player.press(repr(orders.SpendScene(orders.DowntimeActivity.SURGERY)))
    assert "Nobody has a Mangled limb." in words(player)
    player.press(repr(orders.SpendScene(orders.DowntimeActivity.DECON)))
    assert "against 11" in words(player)
    assert saved().state == campaign_run.state
    assert campaign_run.state.scenes == 8


def test_a_refusal_stays_at_the_foot_of_the_page_until_the_next_press(player):
    stop_at(player, company(sheet())).press("tab:Downtime")
    player.press(repr(orders.SpendScene(orders.DowntimeActivity.SURGERY)))
    assert "saved at once" not in words(player)
    player.press("member:0")
    assert "saved at once" in words(player)


def test_the_journal_opens_at_its_latest_page_and_a_report_at_its_first(player):
    campaign_run, lines = company(sheet()), tuple(JournalLine(f"Line {index}.") for index in range(30))
    campaign_run.state = replace(campaign_run.state, journal=lines)
    stop_at(player, campaign_run).press("tab:Journal")
    assert ("Line 28. | Line 29." in words(player), "Line 0." in words(player)) == (True, False)
    player.key(pygame.K_PAGEDOWN)
    assert "Line 0. | Line 1." in words(player)
    player.top_screen.report(lines)
    assert ("Line 0." in words(player), "Line 29." in words(player)) == (True, False)
    player.press("more")
    assert "Line 29." in words(player)
    player.press("done")
    assert isinstance(player.top_screen, StopScreen)


def test_only_those_who_are_picked_set_out(player):
    campaign_run = company(sheet(), sheet())
    stop_at(player, campaign_run)
    for id in ("mission:out", "pick:0", "pick:1", "deploy"):
        player.press(id)
    assert "Nobody is going" in words(player)
    player.press("pick:1")
    assert "1 OF 3 ON FOOT" in words(player)
    player.press("deploy")
    assert campaign_run.state.active_mission.squad == (1,)


def test_a_failed_save_says_so_and_play_goes_on(player, home):
    (home / SAVES).write_text("not a folder")
    campaign_run = company(sheet(), stores=("Helmet",))
    stop_at(player, campaign_run).press("tab:Gear")
    player.press(repr(orders.Issue(0, 0)))
    assert (member(campaign_run).sheet.gear, "not being saved" in player.reads()) == (("Helmet",), True)


def test_the_company_can_be_printed(player, home):
    campaign_run = update(
        company(sheet(), BOOK.units["line-rig"]), xp=137, drug_histories={"Slab": DrugHistory(2)}
    )
    stop_at(player, campaign_run).press("print")
    player.press("letter")
    person, frame = (page.extract_text() for page in PdfReader(next((home / "sheets").iterdir())).pages)
    assert ("137" in person, "Slab" in person, "Medium Cannon" in frame) == (True, True, True)


def crowded():
    """Twelve, with long names and every kind of trouble."""
    campaign_run = CampaignRun.begin(load_campaign("ash-road"))
    transaction = campaign_run.transaction()
    for entry in transaction.state.definition.campaign.company[:4]:
        transaction.enlist(replace(entry, name="Wolfeschlegelsteinhausen " * 3))
    campaign_run.state = replace(transaction.state, at="salt-post", pending_events=(), scenes=2, intel=True)
    ill = replace(
        BOOK.units["decon-tech"],
        name="W" * 80,
        wounds={Location.LEFT_ARM: 12},
        contamination={Track.SOFT: 3, Track.HARD: 2},
    )
    return update(
        campaign_run,
        sheet=ill,
        drug_histories={name: DrugHistory(3, craving=True) for name in ("Wake", "Slab", "Seven", "Redline")},
    )


SIZES = [(1280, 720), (1280, 1024), (1920, 1080), (2560, 1080), (3840, 2160)]
LAYOUTS = [
    pytest.param(size, scale, marks=() if (size, scale) == ((1280, 720), 120) else pytest.mark.soak)
    for size in SIZES
    for scale in (80, 100, 120)
]


@pytest.mark.parametrize(("size", "scale"), LAYOUTS)
def test_nothing_is_clipped_or_overlapping(size, scale):
    player, campaign_run = Player(size), crowded()
    player.window.change_settings(ui_scale=scale)
    player.window.show(NewCampaignScreen(player.window, [campaign_run.state.definition] * 2))
    assert_tidy(player)
    player.press("place:0")
    assert_tidy(player)
    stop_at(player, campaign_run)
    tour = [f"tab:{name}" for name in StopTab]
    tour += [
        "tab:Gear",
        "group:Market",
        "group:Recruits",
        "member:7",
        "tab:Downtime",
        "member:0",
        "tab:Training",
    ]
    tour += [
        "group:New skills",
        "group:Attributes",
        "group:Talents",
        "group:Talents held",
        "tab:Downtime",
        repr(orders.SpendScene(orders.DowntimeActivity.DECON)),
    ]
    for id in [*tour, "done", "tab:Journal", "tab:Road", "mission:salt-run"]:
        player.press(id)
        assert_tidy(player)
    for changes in ({"pending_events": ("buyer",)}, {"at": "morning"}):
        assert_tidy(stop_at(player, CampaignRun(replace(campaign_run.state, **changes))))
    player.leave()


def test_the_end_is_shown(player):
    campaign_run = company(sheet(), choices=[Choice("Go", success=ChoiceResult("Gone."))])
    stop_at(player, campaign_run).key(pygame.K_a)
    player.press("done")
    for mission in ("out", "home"):
        player.press(f"forfeit:{mission}")
        player.press("forfeit")
        if isinstance(player.top_screen, ReportPopup):
            player.press("done")
    assert (saved().state.ending, "DEFEAT" in words(player)) == (Ending.LOST, True)


def test_training_marks_where_skills_act_and_suggests_a_step_that_would_be_accepted(player):
    campaign_run = company(sheet("Pistol"), choices=[Choice("Talk", "Insight")], here={"events": ()})
    move_on(campaign_run)
    update(campaign_run, 0, xp=10)
    stop_at(player, campaign_run).press("tab:Training")
    assert "AGI · rank 0 › 1 · battles" in words(player)
    assert "Next step: Pistols 1 for 3 XP" in words(player)
    player.press("next-step")
    assert saved().state.members[0].sheet.skills == {"Firearms: Pistols": 1}
    if isinstance(player.top_screen, ReportPopup):
        player.key(pygame.K_ESCAPE)
    assert "Next step: AGI 4, 33 XP short" in words(player)
    assert "rank 1 › 2" in words(player) and "rank 0 › 1" not in words(player)


def test_a_members_card_has_the_face_colour_and_scars_that_they_have_in_battle():
    own = replace(sheet(), name="a", looks=Looks(colour=OwnColour.MINT), scars=(Location.HEAD,))
    card, fielded = sheet_portrait(own, 60), unit_portrait(AegisBattle("a.m", a=own)["a"].identity, ALLY)
    assert (card.face, card.colour) == (fielded.face, fielded.colour)
    assert card.face.scars and card.colour != ALLY
