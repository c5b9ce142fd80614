"""The booth's day. The long versions run with `-m soak -n 0 -s`."""

import gc
import random
from collections import Counter
from itertools import cycle
from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace
from pygame import Event

from game.content.kiosk_scores import read_scores
from game.content.replays import read_replay
from game.content.scenarios import shipped_setups
from game.engine.match_config import MatchConfig
from game.engine.scenario import Controller
from game.files.player_folder import home
from game.grid.cells import Area
from game.grid.line_of_sight import sees
from game.match.campaign_save_file import CampaignSaveFile
from game.match.match import Match
from game.match.precompile import compile_in_background
from game.rulesets import make_bot
from game.ui.board.area_effects.picture_cache import PICTURE_CACHE
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.briefing.screen import BriefingScreen
from game.ui.screens.builder.character_list import CharacterListScreen
from game.ui.screens.campaign.new_campaign import NewCampaignScreen
from game.ui.screens.campaign.stop_screen import StopScreen
from game.ui.screens.kiosk.attract_loop import AttractScreen
from game.ui.screens.kiosk.free_memory import free_memory
from game.ui.screens.kiosk.kiosk import LOG
from game.ui.screens.kiosk.score_popup import ScorePopup
from game.ui.screens.loading.screen import watch
from game.ui.toolkit.input.key_bindings import CONTROLS
from tests.support import soaks
from tests.support.aegis_battle import setup
from tests.support.examples import FORMAT_1
from tests.support.kiosk import CHORD, booth
from tests.support.player import Player
from tests.ui.screens.campaign.test_campaign import crowded

SIDES = {
    "blue": {"zone": Area(0, 0, 3, 3)},
    "red": {"zone": Area(10, 0, 4, 3), "controller": Controller.CHIMERA},
}
BRAWL = setup(
    "a..=....#..m.. d..W..+...=.n. e..#......,...",
    d="grenadier",
    m="stalker",
    n="pack-hunter",
    sides=SIDES,
    rounds=4,
)
KEYS = [
    pygame.K_ESCAPE,
    pygame.K_BACKSPACE,
    pygame.K_PAGEDOWN,
    pygame.K_END,
    *(each.key for each in CONTROLS),
]
SIZES = [(640, 360), (800, 600), (960, 400), (200, 120)]


@pytest.fixture(autouse=True)
def repeatable_when_small(monkeypatch):
    """Seeds are drawn in a fixed order, and each frame waits for the bots, however busy the machine is."""
    if soaks.small:
        monkeypatch.setattr("secrets.randbelow", random.Random(0).randrange)
        monkeypatch.setattr("game.ui.shared.match_runner.BOT_WAIT_SECONDS", 60)


def megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 2**20


def visit(player, index, stride):
    """Someone picks a scenario, and plays it to its score as the greedy bot would."""
    for key in (pygame.K_x, *[pygame.K_DOWN] * index, pygame.K_RETURN, pygame.K_RETURN):
        player.key(key)
    player.wait()
    scene = player.top_screen
    match, advisers = scene.match, {}
    match.lesson = len(match.config.setup.scenario.lessons)
    while isinstance(player.top_screen, BattleScreen):
        if view := scene.runner.waiting_on_person:
            adviser = advisers.setdefault(view.side, make_bot("greedy", view.side, match.battle.seed))
            assert scene.orders.submit(adviser.decide(view))
        player.send(Event(pygame.KEYDOWN, key=pygame.K_UNKNOWN), seconds=stride)
    assert isinstance(player.top_screen, ScorePopup)


def day(setups, battles, size, stride):
    """Exhibitions and visitors by turns. Yields as each battle has been cleared away."""
    player = booth(setups, size)
    for number in range(battles):
        player.wait()
        assert isinstance(player.top_screen, AttractScreen)
        if number % 2:
            visit(player, number // 2 % len(setups), stride)
            player.send(seconds=1000)
        else:
            while isinstance(player.top_screen, AttractScreen):
                player.send(seconds=stride)
        assert player.window.errors == 0
        yield
    player.leave()


@pytest.mark.soak
def test_a_short_day_raises_no_error_and_keeps_no_battle():
    PICTURE_CACHE.fetch("stale", None, lambda: pygame.Surface((1, 1)))
    list(day([BRAWL], 6, (640, 360), 2))
    assert len(read_scores()) == 3
    gc.collect()
    assert not any(isinstance(each, AttractScreen) for each in gc.get_objects())
    assert (sees.cache_info().currsize, PICTURE_CACHE.bytes) == (0, 0)


@pytest.mark.soak
def test_a_hundred_kiosk_battles_raise_no_error_and_hold_their_memory(monkeypatch):
    # Read before the next map is painted: maps differ by 150 MB, which is no growth.
    swept = []
    monkeypatch.setattr(
        "game.ui.screens.kiosk.kiosk.free_memory", lambda: (free_memory(), swept.append(megabytes()))
    )
    setups, battles, settling = soaks.sized((shipped_setups(), 100, 10), (shipped_setups()[:1], 6, 4))
    memory = [swept[-1] for _ in day(setups, battles, (1280, 720), 2)]
    print("\nMB after each battle:", *(f"{each:.0f}" for each in memory))
    assert max(memory[settling:]) < 1.1 * memory[settling - 1]


def fumble(player, chance):
    """A few events. Buttons are aimed at now and then, or no deeper screen would be reached."""
    width, height = player.window.surface.size
    pixel, roll = (chance.randrange(width), chance.randrange(height)), chance.random()
    spots = [box for spot, box in player.layer.hotspots() if spot.pressable and box.width]
    if roll < 0.2 and spots:
        pixel = tuple(each * player.layer.scale for each in chance.choice(spots).center)
    elif (
        roll < 0.3 and isinstance(player.top_screen, BattleScreen) and (units := player.top_screen.view.units)
    ):
        pixel = player.pixel_of(chance.choice(list(units.values())).footprint.cell)
    if roll < 0.4:
        button = chance.choice([1, 1, 1, 2, 3])
        return [
            Event(kind, pos=pixel, button=button) for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
        ]
    key, pad = chance.choice([*KEYS, *[pygame.K_RETURN, pygame.K_ESCAPE] * 6]), chance.randrange(2)
    finger = {"finger_id": chance.randrange(3), "x": chance.random(), "y": chance.random()}
    buttons = [chance.random() < 0.2 for _ in range(3)]
    return chance.choice(
        [
            *[[Event(pygame.KEYDOWN, key=key), Event(pygame.KEYUP, key=key)]] * 6,
            [Event(chance.choice([pygame.KEYDOWN, pygame.KEYUP]), key=key)],
            [Event(pygame.MOUSEMOTION, pos=pixel, rel=(chance.randint(-99, 99), 9), buttons=buttons)],
            [Event(pygame.MOUSEWHEEL, x=0, y=chance.randint(-3, 3))],
            [Event(pygame.TEXTINPUT, text=chance.choice(["a", "cover", " ", "é", "\0", "😀", ":", "%s{}"]))],
            [
                Event(kind, instance_id=pad, button=key % 16)
                for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP)
            ],
            [
                Event(
                    pygame.CONTROLLERAXISMOTION,
                    instance_id=pad,
                    axis=key % 6,
                    value=chance.choice([0, 0, 0, -32768, 32767]),
                )
            ],
            [
                Event(pygame.CONTROLLERDEVICEADDED, device_index=pad),
                Event(pygame.CONTROLLERDEVICEREMOVED, instance_id=pad),
            ],
            [
                Event(kind, **finger)
                for kind in (pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP)
                if chance.random() < 0.7
            ],
            [Event(chance.choice([pygame.WINDOWLEAVE, pygame.WINDOWFOCUSLOST]))],
        ]
    )


def bash(player, seed, count, restart):
    """Returns how many of the events each screen took."""
    chance, screens, window = random.Random(seed), Counter(), player.window
    compile_in_background().join()
    restart(chance)
    while screens.total() < count:
        if not window.top_screen or chance.random() < 0.002:
            restart(chance)
        if chance.random() < 0.002:
            window.surface = pygame.display.set_mode(chance.choice(SIZES))
        events = [event for _ in range(chance.randint(1, 5)) for event in fumble(player, chance)]
        events += [CHORD] * (chance.random() < 0.02)
        screens[type(window.top_screen).__name__] += len(events)
        player.send(*events, seconds=chance.choice([0, 0.016, 0.1, 1]))
        assert not getattr(window, "errors", 0), (home() / LOG).read_text()
    player.leave()
    return screens


def bash_at_home(seed, count):
    player = Player(SIZES[0])

    def restart(chance):
        config = MatchConfig.of(
            BRAWL, hot_seat=chance.random() < 0.5, secrets=chance.random() < 0.5, seed=seed
        )
        player.window.change_settings(keys={}, full_screen=False)
        window, replay = player.window, read_replay(FORMAT_1 / "raid.jsonl")
        chance.choice(
            [
                lambda: window.show(BattleScreen(window, Match(config))),
                window.go_home,
                lambda: window.show(BriefingScreen(window, config)),
                lambda: watch(window, replay),
            ]
        )()

    return bash(player, seed, count, restart)


def bash_the_builder(seed, count):
    player = Player(SIZES[0])

    def restart(chance):
        player.window.show(CharacterListScreen(player.window, lambda: restart(chance)))
        player.send()
        player.top_screen.press(chance.choice(["new:character", "new:frame", "example:jack", "page:0"]))

    return bash(player, seed, count, restart)


def bash_a_campaign(seed, count):
    player, order = Player(SIZES[0]), cycle((0, 0, 0, 0, 1))

    def restart(chance):
        rich = crowded()
        rich.state = replace(rich.state, scrip=500, scenes=9)
        scenes = (
            StopScreen(player.window, CampaignSaveFile(rich)),
            NewCampaignScreen(player.window, [rich.state.definition]),
        )
        player.window.show(scenes[next(order)])

    return bash(player, seed, count, restart)


def bash_at_the_booth(seed, count, setups):
    player = booth(setups, SIZES[0], minutes=1, idle=15)

    def restart(_):
        player.window.attract()
        player.wait()

    return bash(player, seed, count, restart)


@pytest.mark.soak
def test_random_input_raises_no_error_at_home():
    assert len(bash_at_home(0, soaks.sized(2500, 1200))) >= 6


def test_random_input_raises_no_error_in_the_builder():
    assert bash_the_builder(0, 600).keys() >= {"CharacterListScreen", "BuilderScreen", "DialogPopup"}


@pytest.mark.soak
def test_random_input_raises_no_error_at_the_booth():
    assert len(bash_at_the_booth(0, 2500, [BRAWL])) >= 6


@pytest.mark.soak
def test_200_000_random_events_over_every_screen_raise_no_error():
    screens = Counter()
    at_home, at_the_booth, elsewhere = soaks.sized((13_000, 7_000, 3_000), (1_000, 700, 400))
    for seed in soaks.sized(range(10), [1]):
        screens += bash_at_home(seed, at_home)
        screens += bash_at_the_booth(seed, at_the_booth, [BRAWL, *shipped_setups()[: seed % 2 * 99]])
        screens += bash_the_builder(seed, elsewhere) + bash_a_campaign(seed, elsewhere)
    print("\n", screens)
    assert screens.keys() >= soaks.sized(
        EVERY_SCREEN, {"BattleScreen", "AttractScreen", "BuilderScreen", "StopScreen"}
    )


EVERY_SCREEN = {
    *(
        "TitleScreen",
        "BriefingScreen",
        "LoadingScreen",
        "BattleScreen",
        "DebriefScreen",
        "ReplayScreen",
        "AttractScreen",
        "ScorePopup",
    ),
    *(
        "SavesPopup",
        "ReplaysPopup",
        "ReferencePopup",
        "SettingsPopup",
        "ControlsPopup",
        "TextPrompt",
        "DialogPopup",
        "SkirmishScreen",
    ),
    *("RuleOptionsPopup", "CharacterListScreen", "BuilderScreen"),
}
