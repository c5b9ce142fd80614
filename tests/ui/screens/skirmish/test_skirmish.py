import threading
from collections import deque

import pygame
import pytest
from msgspec.structs import replace
from pygame import Event

from game.aegis.character_files import write_unit
from game.content.maps import load_map, write_map
from game.content.save_format import read_save, write_save
from game.content.scenarios import load_scenario
from game.engine.commands import EndTurn, Ready
from game.engine.match_config import Difficulty
from game.grid.generation.generate import generate
from game.grid.generation.recipe import Landscape, MapRecipe
from game.grid.maps import Map
from game.match.match import Match
from game.match.precompile import compile_in_background
from game.skirmish import random_forces
from game.skirmish.choices import SkirmishMission
from game.ui.aegis.unit_preview import unit_tooltip
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.briefing.screen import BriefingScreen
from game.ui.screens.skirmish import screen
from game.ui.screens.skirmish.screen import SkirmishScreen, skirmish_on
from game.ui.screens.title.screen import TitleScreen
from game.ui.toolkit.input.key_bindings import ARROWS
from rules.aegis.book import open_book
from rules.terms import Light
from tests.support.layout_checks import assert_tidy
from tests.support.player import Player

BOOK = open_book()
USUAL = random_forces.default_skirmish(BOOK)
PAD = {
    pygame.K_UP: pygame.CONTROLLER_BUTTON_DPAD_UP,
    pygame.K_DOWN: pygame.CONTROLLER_BUTTON_DPAD_DOWN,
    pygame.K_LEFT: pygame.CONTROLLER_BUTTON_DPAD_LEFT,
    pygame.K_RIGHT: pygame.CONTROLLER_BUTTON_DPAD_RIGHT,
    pygame.K_RETURN: pygame.CONTROLLER_BUTTON_A,
}


@pytest.fixture(autouse=True)
def unpainted(monkeypatch):
    """Painting the terrain would take most of the time, and nothing here looks at it."""
    monkeypatch.setattr("game.ui.board.terrain.chunk_renderer.ChunkRenderer._start_workers", lambda *_: None)
    monkeypatch.setattr("game.ui.board.thumbnails.Thumbnails.start", lambda _: None)


@pytest.fixture
def set_up():
    players = []

    def open_screen(skirmish=None, size=(1280, 720)):
        compile_in_background().join()
        players.append(player := Player(size))
        player.window.show(SkirmishScreen(player.window, skirmish))
        player.send()
        return player

    yield open_screen
    for player in players:
        player.leave()


def routes(layer):
    """The arrows that lead from the focus to each hotspot."""
    start = layer.focus
    found, queue = {start: []}, deque([start])
    while queue:
        here = queue.popleft()
        for key, way in ARROWS.items():
            layer.focus = here
            layer.step(way)
            if layer.focus not in found:
                found[layer.focus] = [*found[here], key]
                queue.append(layer.focus)
    layer.focus = start
    return {focus[0]: keys for focus, keys in reversed(found.items()) if focus}


def by_mouse(player, id):
    player.press(id)


def by_keyboard(player, id):
    player.send(
        *(
            Event(kind, key=key)
            for key in [*routes(player.layer)[id], pygame.K_RETURN]
            for kind in (pygame.KEYDOWN, pygame.KEYUP)
        )
    )


def by_pad(player, id):
    buttons = [PAD[key] for key in [*routes(player.layer)[id], pygame.K_RETURN]]
    kinds = pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP
    player.send(*(Event(kind, button=button, instance_id=0) for button in buttons for kind in kinds))


def by_touch(player, id):
    (x, y), (width, height) = player.place_of(id), player.window.surface.size
    kinds = pygame.FINGERDOWN, pygame.FINGERUP
    player.send(*(Event(kind, x=x / width, y=y / height, finger_id=0) for kind in kinds))


def test_from_the_title_two_presses_of_enter_start_a_fight(set_up):
    player = set_up()
    player.key(pygame.K_ESCAPE)
    assert isinstance(player.top_screen, TitleScreen)
    player.press("skirmish")
    player.key(pygame.K_RETURN)
    player.key(pygame.K_RETURN)
    player.wait()
    assert player.top_screen.player.actor.side == "kestrel"
    assert not player.top_screen.view.deploying


@pytest.mark.parametrize("press", [by_mouse, by_keyboard, by_pad, by_touch])
def test_one_device_alone_makes_every_kind_of_choice_and_starts_the_battle(set_up, press):
    player = set_up()
    terms = "map:-1 mission:hold budget:-1 light:dim difficulty:hard options spill:off back"
    sides = "clear add:marksman add:medic remove:medic add-side faction:chimera clear fill drop-side:1 side:0"
    for id in f"{terms} {sides} add:gunner dismiss:marksman start deploy".split():
        press(player, id)
    player.wait()
    assert isinstance(player.top_screen, BattleScreen)
    view, config = player.top_screen.view, player.top_screen.match.config
    assert (view.terrain.map.name, view.scenario.light) == ("Cradle Sink", Light.DIM)
    assert (view.book.options.spill, view.book.options.aimed_head) == (False, 4)
    assert config.difficulty is Difficulty.HARD
    assert view.objectives[0].objective.title == "Hold the middle"
    assert [unit.identity.role for unit in view.allies] == ["Gunner"]
    assert [side.title for side in view.scenario.sides] == ["Kestrel Squad", "Viper Brood"]


@pytest.mark.parametrize("added", [0, 2])
def test_the_arrows_reach_every_button(set_up, added):
    player = set_up(replace(USUAL, map=MapRecipe()) if added else None)
    for _ in range(added):
        player.press("add-side")
    assert set(routes(player.layer)) == {spot.id for spot, _ in player.layer.hotspots()}


def test_a_pads_start_button_starts_wherever_the_focus_is(set_up):
    player = set_up()
    by_pad(player, "light:dark")
    player.send(Event(pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_START, instance_id=0))
    assert player.top_screen.config.setup.scenario.light is Light.DARK


def test_back_from_the_briefing_keeps_the_choices(set_up):
    chosen = replace(USUAL, map="ward-nine", mission=SkirmishMission.BREAK_THROUGH, options={"spill": "off"})
    player = set_up(chosen)
    player.press("start")
    assert isinstance(player.top_screen, BriefingScreen)
    assert "Reach the far zone" in player.reads()
    player.press("back")
    assert player.top_screen.draft.skirmish == chosen


def test_what_cannot_be_fielded_is_explained_and_does_not_start(set_up):
    player = set_up(replace(USUAL, map="the-stacks"))

    def says(words, *ids):
        for id in ids:
            player.press(id)
        return words in player.reads().replace(" | ", " ")

    assert says("Exo Trooper costs", "add:exo-trooper")
    assert says("Too few points are left", "fill")
    assert says("no route across The Stacks", "faction:vehicle", "add:heavy-hauler")
    assert player.top_screen.draft.skirmish.rosters == USUAL.rosters
    assert says("over the budget", "dismiss:scout", "budget:-1", "start")
    assert says("Kestrel Squad has no units", "clear", "start")
    assert isinstance(player.top_screen, SkirmishScreen)


def test_the_screen_answers_while_the_kernels_compile_and_starts_when_they_have(set_up, monkeypatch):
    compiled = threading.Event()
    compiling = threading.Thread(target=compiled.wait, daemon=True)
    compiling.start()
    monkeypatch.setattr(screen, "compile_in_background", lambda: compiling)
    with monkeypatch.context() as kernels:
        kernels.delattr("game.grid.zones.distance_field")
        kernels.delattr("game.grid.zones.sees")
        player = set_up()
        for id in ("map:1", "add-side", "start"):
            player.press(id)
        assert "Surveying" in player.reads()
    compiled.set()
    compiling.join()
    player.send()
    assert len(player.top_screen.config.players) == 3


def test_a_hot_seat_skirmish_deploys_in_secret_and_saves_and_resumes(set_up, tmp_path):
    player = set_up(replace(USUAL, options={"ap-rounding": "down"}))
    for id in ("player:1:person", "start", "deploy"):
        player.press(id)
    player.wait()
    match = player.top_screen.match
    assert match.view.deploying == ("kestrel", "jackal")
    assert {unit.side for unit in match.view.units.values()} == {"kestrel"}
    for _ in match.config.people:
        match.battle.apply(Ready())
    write_save(tmp_path / "skirmish.save", match.save())
    resumed = Match.resume(read_save(tmp_path / "skirmish.save"))
    assert resumed.config == match.config
    assert resumed.view.book.options.ap_rounds_down
    assert resumed.battle.apply(EndTurn()) == match.battle.apply(EndTurn())
    assert resumed.battle.snapshot() == match.battle.snapshot()


def test_the_players_own_units_are_fielded_and_outlast_their_files(set_up, home):
    zoe, frame = replace(BOOK.units["cascade"], name="Zoë"), replace(BOOK.units["line-rig"], name="Bull")
    paths = home / "characters/zoe.toml", home / "characters/bull.toml"
    for path, sheet in zip(paths, (zoe, frame), strict=True):
        write_unit(path, sheet)
    player = set_up(replace(USUAL, budget=600))
    for id in ("clear", "faction:own", "fill", "add:own/zoe+own/bull"):
        player.press(id)
    assert "Zoë | ×1 · 11 pts | Zoë’s Bull" in player.reads()
    chosen = player.top_screen.draft.skirmish
    for id in ("start", "deploy"):
        player.press(id)
    player.wait()
    for path in paths:
        path.unlink()
    write_save(home / "own.save", player.top_screen.match.save())
    units = Match.resume(read_save(home / "own.save")).battle.view("kestrel").units.values()
    ours = {each.identity.name: each.identity.miniature for each in units if each.side == "kestrel"}
    assert ours == {"Zoë 1": "pilot", "Zoë’s Bull": "rig", "Zoë 3": "pilot"}
    player.window.show(SkirmishScreen(player.window, chosen))
    assert player.top_screen.draft.skirmish.rosters[0].units == ()
    (autosave,) = (home / "saves").iterdir()
    assert read_save(autosave).config.setup.sheets["own/zoe"] == zoe


@pytest.mark.parametrize("press", [by_mouse, by_keyboard, by_pad])
def test_one_device_alone_generates_a_map_keeps_it_and_fights_on_it(set_up, press, home, monkeypatch):
    monkeypatch.setattr("game.ui.screens.skirmish.map_choice.fresh_seed", iter([11, 12]).__next__)
    player = set_up()
    for id in ("seed", "size:-1", "theme:ward", "mirror", "seed"):
        press(player, f"generate:{id}")
    assert "Generated · 60×40 m | WARD STREETS 12" in player.reads()
    for id in ("keep", "map:1", "maps"):
        press(player, id)
    (path,) = (home / "maps").iterdir()
    for id in (f"map:{path}", "start"):
        press(player, id)
    setup = player.top_screen.config.setup
    assert setup.map == load_map(str(path)) == generate(MapRecipe(Landscape.WARD, 60, 40, 12, mirror=True))
    assert tuple(side.zone for side in setup.scenario.sides) == setup.map.zones


def test_a_broken_map_is_listed_with_its_error_and_a_changed_one_is_read_afresh(set_up, home):
    (home / "maps/folder.toml").mkdir(parents=True)
    broken, path = home / "maps/broken.toml", home / "maps/yard.toml"
    broken.write_text("name = 'Broken'\nterrain = '.?.'")
    write_map(path, yard := Map("Yard", "\n".join(["." * 50] * 40)))
    player = set_up(replace(USUAL, map="ward-wall"))
    player.press("maps")
    player.press(f"map:{broken}")
    assert "broken.toml: terrain, cell 1, 0: unknown symbol '?'" in player.reads()
    assert_tidy(player)
    for id in ("back", "map:1"):
        player.press(id)
    assert "Yours · Badlands · 50×40 m | YARD" in player.reads()
    write_map(path, replace(yard, name="Pen", terrain="..."))
    player.press("start")
    assert "Pen has too little open ground" in player.reads()
    path.unlink()
    player.press("start")
    assert "yard.toml: this file has gone" in player.reads()


def test_a_map_file_opens_with_forces_that_fit_it(set_up, tmp_path):
    write_map(tmp_path / "cell.toml", Map("Cell", "\n".join(["_____#_____", "_____+_____"] * 2)))
    player = set_up()
    skirmish_on(player.window, tmp_path / "cell.toml")
    player.send()
    player.press("start")
    assert player.top_screen.config.setup.map.name == "Cell"


def test_a_window_too_small_for_any_entry_still_draws(set_up):
    crowded = random_forces.with_another_side(BOOK, random_forces.with_another_side(BOOK, USUAL))
    player = set_up(crowded, (960, 400))
    player.window.surface = pygame.display.set_mode((200, 120))
    player.send()
    assert "of 100 points" in player.reads()


def test_a_card_gives_the_cost_the_weapons_and_the_crew():
    assert all(unit_tooltip(BOOK, unit)[0].endswith(f"{cost} points") for unit, cost in BOOK.costs.items())
    assert "Assault Rifle: " in " ".join(unit_tooltip(BOOK, "trooper"))
    assert "Crew: Driver, Gunner ×2" in unit_tooltip(BOOK, "armoured-command-vehicle")


@pytest.mark.parametrize(
    ("size", "ui_scale"),
    [
        *(((1280, 720), each) for each in (80, 90, 100, 110, 120)),
        ((1440, 900), 110),
        ((1920, 1080), 100),
        ((2560, 1080), 80),
        ((3840, 2160), 120),
    ],
)
def test_nothing_is_clipped_or_overlaps(set_up, size, ui_scale):
    crowded = random_forces.with_another_side(BOOK, random_forces.with_another_side(BOOK, USUAL))
    crowded = replace(crowded.with_roster(0, units=tuple(BOOK.costs)), mission=SkirmishMission.BREAK_THROUGH)
    player = set_up(crowded, size)
    player.window.apply_settings(replace(player.window.settings, ui_scale=ui_scale))
    forces_ids = "faction:own", "faction:vehicle", "add:armoured-personnel-carrier", "drop-side:0"
    for id in (*forces_ids, "generate:seed", "generate:mirror", "maps", "back", "options"):
        player.press(id)
        assert_tidy(player)


def test_points_that_are_added_after_a_refusal_are_left_to_spend(set_up):
    player = set_up()
    for id in ("add:exo-trooper", "budget:1", "add:exo-trooper"):
        player.press(id)
    assert player.top_screen.draft.skirmish.rosters[0].units == (*USUAL.rosters[0].units, "exo-trooper")


def test_the_set_up_is_remembered_for_a_rematch(set_up):
    player = set_up()
    for id in ("light:dim", "start"):
        player.press(id)
    player.window.go_home()
    player.key(pygame.K_k)
    player.key(pygame.K_k)
    assert player.top_screen.draft.skirmish == replace(USUAL, light=Light.DIM)


def test_it_is_kept_as_a_scenario_under_the_name_that_is_typed(set_up, home):
    player = set_up()
    player.press("keep-scenario")
    player.type("Expo")
    player.key(pygame.K_RETURN)
    assert "as expo.toml" in player.reads().replace(" | ", " ")
    assert len(load_scenario("expo").scenario.sides[0].units) == len(USUAL.rosters[0].units)


def test_a_force_with_too_many_kinds_to_show_scrolls_to_the_last(set_up):
    *kept, last = BOOK.costs
    player = set_up(USUAL.with_roster(0, units=(*kept, last)))
    assert f"dismiss:{last}" not in {spot.id for spot, _ in player.layer.hotspots()}
    player.point(player.place_of(f"dismiss:{kept[0]}"))
    player.send(Event(pygame.MOUSEWHEEL, x=0, y=-20))
    player.press(f"dismiss:{last}")
    assert player.top_screen.draft.roster.units == tuple(kept)


@pytest.mark.parametrize("press", [by_mouse, by_keyboard, by_pad])
def test_a_ready_made_soldier_is_renamed_and_has_that_name_and_callsign_in_the_battle(set_up, press):
    player = set_up(USUAL.with_roster(0, units=("rifleman",)))
    player.key(pygame.K_DOWN)
    editing = "names person:rifleman:1 name key:Z done callsign key:Q done hair:pink done"
    for id in editing.split():
        press(player, id)
        player.send()
        if press is not by_mouse and not player.layer.focus:
            player.key(pygame.K_DOWN)
        assert_tidy(player)
    assert "Z | “Q” · Rifleman" in player.reads()
    for id in ("back", "start", "deploy"):
        player.press(id)
        player.wait()
    assert player.top_screen.view.actor.identity.looks.hair == "pink"
    assert "Z | “Q”" in player.reads()
    player.key(pygame.K_F7)
    assert "TORSO" in player.reads() and "“Q”" in player.reads()
