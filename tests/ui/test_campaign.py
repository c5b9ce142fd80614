import pygame
import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from game.battle.commands import Concede, EndTurn
from game.campaign import orders
from game.campaign.journey import Journey
from game.campaign.saves import read_journey
from game.campaign.state import Habit
from game.files.campaigns import Choice, Ending, Result, load_campaign
from game.files.characters import write_unit
from game.files.naming import free_path
from game.files.storage import JOURNEY, SAVES, newest_first
from game.ui.campaign.journal import Report
from game.ui.campaign.lobby import Lobby
from game.ui.campaign.stop import PAGES, StopScene
from game.ui.diary import Diary
from game.ui.scenes.battle import BattleScene
from game.ui.scenes.debrief import Debrief
from rules.aegis.terms import Location, Track
from tests.cast import BOOK, sheet
from tests.company import company, member, update
from tests.player import Player
from tests.tidy import assert_tidy

pytestmark = pytest.mark.usefixtures("unpainted")


@pytest.fixture
def player():
    yield (player := Player())
    player.leave()


def stop_at(player, journey):
    player.window.show(StopScene(player.window, Diary(journey)))
    player.send()
    return player


def saved():
    (path,) = newest_first(SAVES, JOURNEY)
    return read_journey(path)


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
    assert "Zoë" in [unit.name for unit in player.scene.view.units.values()]
    assert saved().state.sortie.mission == "curfew"


def test_a_mission_is_saved_inside_its_campaign_and_leads_to_the_next_stop(player):
    stop_at(player, company(sheet("Pistol", FOR=20), mission={"pay": 30}))
    for id in ("mission:out", "deploy"):
        player.press(id)
    player.wait()
    player.scene.match.play(EndTurn())
    player.wait()
    steps = player.scene.match.battle.steps
    player.key(pygame.K_ESCAPE)
    assert "RESTART" not in words(player)
    player.window.go_home()
    player.send()
    player.press("continue")
    player.wait()
    assert isinstance(player.scene, BattleScene)
    assert player.scene.match.battle.steps == steps
    player.scene.match.battle.apply(Concede("red"))
    player.send(seconds=9)
    assert isinstance(player.scene, Debrief)
    assert saved().battle.snapshot.state == player.scene.match.battle.snapshot().state
    player.press("onward")
    assert isinstance(player.scene, Report)
    assert "The contract pays 30 scrip." in words(player)
    assert (saved().state.at, saved().battle, newest_first(SAVES, ".save")) == ("there", None, [])


def test_each_order_is_saved_shows_its_dice_and_says_why_not(player):
    journey = company(replace(sheet(), contamination={Track.SOFT: 2}))
    stop_at(player, journey).press("tab:Downtime")
    assert "The staff: Decon and rest 94%" in words(player)
    player.press(repr(orders.Spend(orders.Chore.SURGERY)))
    assert "Nobody has a Mangled limb." in words(player)
    player.press(repr(orders.Spend(orders.Chore.DECON)))
    assert "against 11" in words(player)
    assert saved().state == journey.state
    assert journey.state.scenes == 8


def test_a_failed_save_says_so_and_play_goes_on(player, home):
    (home / SAVES).write_text("not a folder")
    journey = company(sheet(), stores=("Helmet",))
    stop_at(player, journey).press("tab:Gear")
    player.press(repr(orders.Issue(0, 0)))
    assert (member(journey).sheet.gear, "not being saved" in player.reads()) == (("Helmet",), True)


def test_the_company_can_be_printed(player, home):
    journey = update(company(sheet(), BOOK.units["line-rig"]), xp=137, habits={"Slab": Habit(2)})
    stop_at(player, journey).press("print")
    player.press("letter")
    person, frame = (page.extract_text() for page in PdfReader(next((home / "sheets").iterdir())).pages)
    assert ("137" in person, "Slab" in person, "Medium Cannon" in frame) == (True, True, True)


def crowded():
    """Twelve, with long names and every kind of trouble."""
    journey = Journey.begin(load_campaign("ash-road"))
    camp = journey.camp()
    for hand in camp.state.saga.campaign.company[:4]:
        camp.enlist(replace(hand, name="Wolfeschlegelsteinhausen " * 3))
    journey.state = replace(camp.state, at="salt-post", events=(), scenes=2, intel=True)
    ill = replace(
        BOOK.units["decon-tech"],
        name="W" * 80,
        wounds={Location.LEFT_ARM: 12},
        contamination={Track.SOFT: 3, Track.HARD: 2},
    )
    return update(
        journey,
        sheet=ill,
        habits={name: Habit(3, craving=True) for name in ("Wake", "Slab", "Seven", "Redline")},
    )


SIZES = [(1280, 720), (1280, 1024), (1920, 1080), (2560, 1080), (3840, 2160)]
LAYOUTS = [
    pytest.param(size, scale, marks=() if (size, scale) == ((1280, 720), 120) else pytest.mark.soak)
    for size in SIZES
    for scale in (80, 100, 120)
]


@pytest.mark.parametrize(("size", "scale"), LAYOUTS)
def test_nothing_is_clipped_or_overlapping(size, scale):
    player, journey = Player(size), crowded()
    player.window.change(ui_scale=scale)
    player.window.show(Lobby(player.window, [journey.state.saga] * 2))
    assert_tidy(player)
    player.press("place:0")
    assert_tidy(player)
    stop_at(player, journey)
    tour = [f"tab:{name}" for name in PAGES]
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
        "group:Attributes",
        "group:Talents",
        "group:Talents held",
        "tab:Downtime",
        repr(orders.Spend(orders.Chore.DECON)),
    ]
    for id in [*tour, "done", "tab:Journal", "tab:Road", "mission:salt-run"]:
        player.press(id)
        assert_tidy(player)
    for changes in ({"events": ("buyer",)}, {"at": "morning"}):
        assert_tidy(stop_at(player, Journey(replace(journey.state, **changes))))
    player.leave()


def test_the_end_is_shown(player):
    journey = company(sheet(), choices=[Choice("Go", success=Result("Gone."))])
    stop_at(player, journey).key(pygame.K_a)
    player.press("done")
    for mission in ("out", "home"):
        player.press(f"forfeit:{mission}")
        player.press("forfeit")
        if isinstance(player.scene, Report):
            player.press("done")
    assert (saved().state.ending, "DEFEAT" in words(player)) == (Ending.LOST, True)
