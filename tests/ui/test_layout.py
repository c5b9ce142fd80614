"""Nothing is clipped or overlaps, on any screen at any size."""

import shutil
from datetime import date
from functools import partial

import pygame
import pytest
from msgspec.structs import replace
from PIL import Image

from game.aegis.character_files import write_unit
from game.aegis.service.records import Fallen, NotableLine, ServiceRecord
from game.content.aegis.soldier_records import Soldier, SoldierRecords, update_soldier_records
from game.content.kiosk_scores import Score, update_scores
from game.content.scenarios import load_scenario
from game.content.settings import Settings
from game.content.shipped import shipped_scenarios
from game.contracts.terms import Contract
from game.engine.match_config import MatchConfig
from game.engine.scenario import Controller
from game.files.player_folder import CHARACTERS, REPLAYS, SAVES
from game.grid.cells import Area
from game.match.campaign_save_file import CampaignSaveFile
from game.ui import routes
from game.ui.board.camera import Camera
from game.ui.screens.briefing.screen import BriefingScreen
from game.ui.screens.builder.character_list import CharacterListScreen
from game.ui.screens.campaign.stop_screen import StopScreen
from game.ui.screens.contract.screen import ContractScreen
from game.ui.screens.kiosk.attract_loop import AttractScreen
from game.ui.screens.settings.settings_popup import UI_SCALES
from game.ui.screens.title.screen import TitleScreen
from game.ui.shared.file_browser import FileBrowser
from game.ui.shared.picture_cropper import choose_picture
from rules.aegis.book import open_book
from rules.aegis.terms import BIPED, Location
from rules.looks import Looks
from tests.support.aegis_battle import setup
from tests.support.examples import FORMAT_1
from tests.support.fought_battles import massacre
from tests.support.frontier import begun, conceded
from tests.support.kiosk import CHORD, booth
from tests.support.layout_checks import assert_tidy
from tests.support.machines import ground, pilot
from tests.support.player import Player
from tests.support.units import sheet

SIZES = [(1280, 720), (1440, 900), (1920, 1080), (2560, 1080), (3840, 2160)]
QUICK = [((1280, 720), 120), ((1440, 900), 80), ((1920, 1080), 100), ((2560, 1080), 90), ((3840, 2160), 110)]


def every_size(quick):
    return [
        pytest.param(
            (size, scale),
            id=f"{size[0]}x{size[1]}-{scale}",
            marks=[pytest.mark.soak] * ((size, scale) not in quick),
        )
        for size in SIZES
        for scale in UI_SCALES
    ]


@pytest.fixture(params=every_size(QUICK[:2]))
def size(request, monkeypatch, unpainted):
    """With a UI scale, which every window then starts at."""
    size, scale = request.param
    monkeypatch.setattr("game.ui.toolkit.window.Settings", partial(Settings, ui_scale=scale))
    return size


@pytest.mark.parametrize("size", every_size(QUICK[:1]), indirect=True)
def test_the_title_and_briefings(size):
    player = Player(size)
    player.window.show(TitleScreen(player.window))
    for _ in shipped_scenarios():
        assert_tidy(player)
        player.key(pygame.K_DOWN)
    for name in shipped_scenarios():
        player.window.show(BriefingScreen(player.window, MatchConfig.of(load_scenario(name), hot_seat=True)))
        for _ in range(2):
            if any(spot.id == "join:0" for spot, _ in player.layer.hotspots()):
                player.press("join:0")
            assert_tidy(player)
    player.leave()


@pytest.mark.parametrize("size", every_size(QUICK[:2]), indirect=True)
def test_the_menus(size, home):
    for folder, name in ((SAVES, "raid.save"), (REPLAYS, "raid.jsonl")):
        (home / folder).mkdir()
        for copy in range(10):
            shutil.copy(FORMAT_1 / name, home / folder / f"{copy}{name}")
    player = Player(size)
    player.window.go_home()
    assert_tidy(player)
    for id in (
        *("rules", "section:Weapons", "section:Machines", "back", "load", "delete:0", "resume", "back"),
        *("settings", "controls", "device:PAD", "device:TOUCH", "device:MOUSE", "back", "back"),
        *("0", "1", "deploy", "rename:0", "back", "back", "replays", "open:0"),
    ):
        player.press(id)
        player.wait()
        assert_tidy(player)
    assert "Speed 1×" in player.reads()
    player.leave()


@pytest.mark.parametrize("size", every_size(QUICK[:2]), indirect=True)
def test_the_builder_with_a_character_who_has_everything(size, home):
    book, folder = open_book(), home / CHARACTERS
    gear = tuple(dict.fromkeys(item.name for item in book.gear.values() if item.tier))
    skills, talents = dict.fromkeys(book.skills, 6), tuple(book.talents)
    everything = replace(sheet(STR=30, FOR=30), name="W" * 80, skills=skills, talents=talents)
    everything = replace(everything, callsign="M" * 80, scars=BIPED)
    write_unit(folder / "all.toml", replace(everything, gear=gear[:9], packed=gear[-60:]))
    (folder / f"{'m' * 99}.toml").write_text("x" * 999)
    player = Player(size)
    player.window.show(CharacterListScreen(player.window))
    for id in (
        *(
            "page:0",
            "edit:all.toml",
            "tab:profile",
            "looks",
            "done",
            "tab:skills",
            "tab:talents",
            "group:Negative traits",
        ),
        *("tab:gear", "print", "a4", "back", "example:eidolon", "tab:weapons", "tab:quirks"),
    ):
        player.top_screen.press(id)
        assert_tidy(player)
    player.leave()


@pytest.mark.parametrize("size", every_size(QUICK[:2]), indirect=True)
def test_the_booth_from_its_attract_loop_through_deployment_dice_and_staging_to_a_score(size):
    update_scores(lambda _: tuple(Score(date.today(), "W" * 24, "M" * 80, 10**digits) for digits in range(9)))
    sides = {"blue": {"zone": Area(0, 0, 3, 1)}, "red": {"controller": Controller.CHIMERA}}
    player = booth([setup("a.........m", a=sheet(AWR=30), m="pack-hunter", sides=sides)], size, minutes=5)
    player.window.change_settings(table_dice=True)
    while not (
        isinstance(player.top_screen, AttractScreen) and player.top_screen.viewport.animator.last_roll
    ):
        player.send(seconds=1)
    assert_tidy(player)
    player.key(pygame.K_x)
    for id in (
        *("deploy", "deployment:zones", "difficulty:hard", "deploy", "placing:done", "answer:5"),
        *(CHORD, "stage", "placing:tool:add", "placing:unit", "back", "placing:done"),
        *("menu", "ask:concede", "concede", "back"),
    ):
        player.send(id) if id is CHORD else player.press(id)
        player.wait()
        assert_tidy(player)
    assert "DEBRIEF" in player.reads()
    player.leave()


def test_aiming_into_a_crowd_with_every_shelf_open(size):
    crowd = setup("a..........def=mnpq.. .....................", a="sapper", m="stalker", light="dark")
    player = Player.seated(MatchConfig.of(crowd, seed=1), size)
    while player.top_screen.player.actor.name != "a":
        player.key(pygame.K_e)
        player.key(pygame.K_RETURN)
        player.wait()
    for id in ("throw", "throw", "more", "gear", "drop"):
        player.press(f"action:{id}")
        player.point(player.find((14, 1)))
        assert_tidy(player)
    assert "CAUGHT IN" in player.reads()
    player.leave()


def test_the_battle_its_menus_and_the_debrief_with_long_names(size):
    armed = sheet(
        "Assault Rifle", "Heavy Pistol", "Powered Blade", "Combat Armour + Helmet", AGI=9, AWR=20, FOR=12
    )
    crowd = setup("a+.....=mnpq def.........", a=armed, m="stalker")
    blue, red = crowd.scenario.sides
    blue = replace(
        blue, units=tuple(replace(force, name="Wolfeschlegelsteinhausen " * 3) for force in blue.units)
    )
    red = replace(
        red, name="W" * 80, units=tuple(replace(force, name="Ω" * 40, count=3) for force in red.units)
    )
    crowd = replace(crowd, scenario=replace(crowd.scenario, name="M" * 80, sides=(blue, red)))
    player = Player.seated(MatchConfig.of(crowd, seed=1), size)
    for key in "o5m\t":
        player.key(ord(key))
        player.wait()
    player.press("working")
    assert "Target number" in player.reads()
    for key in (None, pygame.K_l, pygame.K_F1, *[pygame.K_ESCAPE] * 4, pygame.K_c):
        player.key(key)
        assert_tidy(player)
    player.key(pygame.K_RETURN)
    player.wait()
    assert_tidy(player)
    assert "DEBRIEF" in player.reads()
    player.press("tab:dice")
    assert_tidy(player)
    player.leave()


def test_the_fullest_debrief_and_a_turning_points_replay(size):
    player, match = Player(size), massacre(name="Wolfeschlegelsteinhausen " * 3)
    routes.debrief(player.window, match, Camera(size, 0, 0, 20))
    assert_tidy(player)
    assert all(words in player.reads() for words in ("IN MEMORY", "other kinds", "1 of 2", "Watch | 5"))
    for id in ("page:1", "tab:dice", "page:1", "tab:story", "moment:1", "back"):
        player.press(id)
        assert_tidy(player)
    player.leave()


@pytest.mark.parametrize("size", every_size(QUICK[:2]), indirect=True)
def test_the_roll_of_honour_empty_and_with_long_records(size):
    long, lines = "Wide words " * 7, (NotableLine("M" * 80, "Wide words " * 30),) * 4
    record, scars = ServiceRecord(*[99999] * 5, lines), tuple(Location)
    serving = tuple(
        Soldier(str(id), long, long, scars=scars, reason=long * 4, record=record) for id in range(11)
    )
    fallen = (
        Fallen(long, long, "lost-art", scars=scars, fate=long * 3, record=record, date="2027-01-04"),
    ) * 11
    player = Player(size)
    for ids in (("tab:memorial",), ("entry:1", "page:1", "tab:memorial", "entry:2", "page:1")):
        routes.roll_of_honour(player.window)
        assert_tidy(player)
        for id in ids:
            player.press(id)
            assert_tidy(player)
        update_soldier_records(lambda _: SoldierRecords(serving=serving, fallen=fallen))
    player.leave()


@pytest.mark.parametrize("machine", ["quad-rig", "eidolon", "armoured-personnel-carrier"])
def test_a_machines_card_and_shelves_beside_a_behemoth(size, machine):
    crew = [pilot(AWR=30)] if machine != "armoured-personnel-carrier" else [pilot(AWR=30), *["trooper"] * 6]
    field = setup(ground(50, 12, a=(2, 2), m=(30, 2)), a=machine, m="behemoth", crews={"a": crew})
    player = Player.seated(MatchConfig.of(field, seed=1), size)
    while player.top_screen.player.actor.side != "blue":
        player.key(pygame.K_e)
        player.key(pygame.K_RETURN)
        player.wait()
    for key in "\tjmn":
        player.key(ord(key))
        assert_tidy(player)
    player.click(player.find((3, 3)), 3)
    assert_tidy(player)
    player.leave()


@pytest.mark.parametrize("size", every_size(QUICK[:1]), indirect=True)
def test_a_contract_and_a_frontiers_offers_spoils_and_records(size):
    player, campaign_run = Player(size), begun(start=1)
    window, save_file = player.window, CampaignSaveFile(campaign_run)
    for screen in (
        partial(ContractScreen, window, Contract.of(5, 4)),
        partial(StopScreen, window, save_file),
    ):
        window.show(screen())
        player.send()
        assert_tidy(player)
    player.press("tab:Record")
    assert_tidy(player)
    routes.return_to_campaign(window, save_file, conceded(campaign_run, campaign_run.state.missions[2]))
    player.send()
    assert_tidy(player)
    player.leave()


@pytest.mark.parametrize("size", every_size(QUICK[:1]), indirect=True)
def test_the_editor_from_its_first_screen_to_a_portrait(size, tmp_path, monkeypatch):
    monkeypatch.setattr(FileBrowser, "last_folder", tmp_path)
    Image.new("RGB", (300, 200)).save(tmp_path / f"{'W' * 99}.png")
    player, picture = Player(size), f"file:{'W' * 99}.png"
    routes.editor_start(player.window)
    for id in ("import", picture, "done", "tool:SELECT", "tab:Scenario", "briefing", "done", "side:1"):
        assert_tidy(player)
        player.top_screen.press(id)
    routes.edit_file(player.window, shipped_scenarios()["long-road"])
    player.top_screen.placement.select(("scenario", "sides", 1, "director"))
    assert_tidy(player)
    choose_picture(player.window, Looks(), print)
    player.send()
    player.top_screen.press(picture)
    assert_tidy(player)
    player.leave()
