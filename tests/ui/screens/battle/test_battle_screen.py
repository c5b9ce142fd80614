import pygame
import pytest

from game.engine.commands import Concede
from game.engine.events import Attacked
from game.engine.scenario import Controller, Goal, Hazard, Objective
from game.grid.cells import Area
from game.ui.screens.debrief.screen import DebriefScreen
from game.ui.screens.title.screen import TitleScreen
from tests.support.units import sheet

QUICK = sheet("Assault Rifle", "Pistol", skills={"Firearms: Rifles": 4}, AGI=5, AWR=20)
STURDY = sheet("Helmet", FOR=20)
RANGE = """
    ....................
    ..a.....=.......=m..
    ....................
"""


@pytest.fixture
def player(seat):
    return seat(RANGE, a=QUICK, m=STURDY)


def actor(player):
    return player.top_screen.player.actor


def test_hovering_an_enemy_itemises_the_shot(player):
    player.key(pygame.K_3)
    player.point(player.pixel_of((17, 1)))
    assert "Burst | 2 | 85%" in player.reads()
    assert "Need 7+ | TN 18 (+2 partial cover, +2 burst)" in player.reads()
    assert "AP 4 › 2" in player.reads()


def test_hovering_a_cell_gives_the_path_the_cover_and_the_odds_from_there(player):
    player.point(player.pixel_of((7, 1)))
    assert "TN 17 (+1 close range, +2 partial cover)" in player.reads()
    assert "AP 4 › 1" in player.reads()
    preview = player.top_screen.orders.planner.preview(player.top_screen.player, (7, 1), None)
    assert (preview.move.pace, preview.move.metres, preview.cover) == ("walk", 5, "Partial cover")


def test_a_move_that_leaves_too_few_ap_shows_next_turns_odds(player):
    player.key(pygame.K_1)
    player.point(player.pixel_of((14, 0)))
    assert "Needs 2 AP: odds are for next turn" in player.reads()


def test_a_move_is_animated_can_be_skipped_and_can_be_undone(player):
    start = player.top_screen.viewport.animator.sprites[actor(player).id].at
    player.click(player.pixel_of((7, 1)))
    player.send()
    assert player.top_screen.player is None
    assert any(start.x < puppet.at.x < 7 for puppet in player.top_screen.viewport.animator.sprites.values())
    player.key(pygame.K_SPACE)
    assert actor(player).footprint.cell == (7, 1)
    player.press("action:undo")
    player.wait()
    assert (actor(player).footprint.cell, actor(player).state.turn.ap) == ((2, 1), 4)


def test_a_shot_is_logged_and_cannot_be_undone(player):
    player.key(pygame.K_TAB)
    player.key(pygame.K_RETURN)
    player.wait()
    shot = next(event for event in player.top_screen.match.battle.history() if isinstance(event, Attacked))
    assert f"{shot.dice[0]} | {shot.dice[1]} | a at m" in player.reads()
    assert f"{sum(shot.dice) + 11} vs 16" in player.reads()
    player.key(pygame.K_z)
    assert "Nothing to undo" in player.reads()


def test_closed_actions_say_why(player):
    player.click(player.pixel_of((11, 0)))
    player.wait()
    player.key(pygame.K_TAB)
    assert "Head | 3 | 90% | 0% | Steady only" in player.reads()
    assert "Reload | Magazine full" in player.reads()
    player.key(pygame.K_5)
    assert "Aimed: Steady only" in player.reads()


def test_the_lesser_actions_answer_to_their_keys_unopened(player):
    player.key(pygame.K_x)
    player.wait()
    player.key(pygame.K_p)
    player.wait()
    assert "PISTOL" in player.reads()
    assert "PRONE" in player.reads()
    assert "Stand | 1 AP" in player.reads()


def test_ending_a_turn_with_an_attack_unspent_asks_first(player):
    player.key(pygame.K_e)
    assert "a can still attack" in player.reads()
    player.key(pygame.K_ESCAPE)
    assert actor(player).name == "a"
    player.key(pygame.K_e)
    player.key(pygame.K_RETURN)
    player.wait()
    assert actor(player).name == "m"
    player.key(pygame.K_e)
    player.wait()
    assert player.top_screen.dialogs.showing is None
    assert actor(player).name == "a"


def test_the_pause_menu_restarts_concedes_and_quits(player):
    player.click(player.pixel_of((7, 1)))
    player.wait()
    for id in ("menu", "ask:restart", "restart"):
        player.press(id)
    player.wait()
    assert actor(player).footprint.cell == (2, 1)
    for key in (pygame.K_ESCAPE, pygame.K_c, pygame.K_RETURN):
        player.key(key)
    player.wait()
    player.send()
    assert isinstance(player.top_screen, DebriefScreen)
    assert "RED WINS | Blue conceded" in player.reads()
    player.key(pygame.K_ESCAPE)
    assert isinstance(player.top_screen, TitleScreen)


def test_the_wheel_zooms_and_keys_pan(seat):
    player = seat(" ".join(["a" + "." * 88 + "m"] + ["." * 90] * 9), a=QUICK)
    camera = player.top_screen.viewport.camera
    zoom, x = camera.zoom, camera.x
    player.send(pygame.Event(pygame.KEYDOWN, key=pygame.K_d))
    assert camera.x > x
    player.send(pygame.Event(pygame.KEYUP, key=pygame.K_d), pygame.Event(pygame.MOUSEWHEEL, y=1))
    assert camera.zoom > zoom


SOLO = {"red": {"controller": Controller.GREEDY}}


def test_moving_a_hidden_enemy_changes_no_pixel(seat):
    screens = []
    for drawing in ("a......m...#.n..", "a........m.#..n.", "a......m...#.n.."):
        hidden = "m" * (len(screens) < 2)
        player = seat(drawing, a=sheet("Pistol", AGI=5, AWR=14), m=sheet(AGI=30), hidden=hidden, sides=SOLO)
        player.key(pygame.K_l)
        player.point(player.pixel_of((9, 0)))
        screens.append(player.pixels())
    assert screens[0] == screens[1] != screens[2]


def test_the_open_table_shows_everyone(seat):
    player = seat("a.#.m", a=QUICK)
    assert len(player.top_screen.viewport.animator.sprites) == 2
    assert player.top_screen.view.visible is None


def test_the_curtain_shows_nothing_secret(seat):
    curtains, red_views = set(), set()
    for drawing, cell in (("a...#..m", (1, 0)), ("...a#..m", (2, 0))):
        player = seat(drawing, a=QUICK, secrets=True)
        assert player.reads().startswith("BLUE | Pass the controls")
        player.press("seated")
        player.click(player.pixel_of(cell))
        player.wait()
        player.key(pygame.K_e)
        player.wait()
        assert player.reads().startswith("RED | Pass the controls")
        player.point((0, 0))
        curtains.add(player.pixels())
        player.key(pygame.K_RETURN)
        player.key(pygame.K_l)
        assert [puppet.identity.name for puppet in player.top_screen.viewport.animator.sprites.values()] == [
            "m"
        ]
        red_views.add(player.pixels())
    assert len(curtains) == len(red_views) == 1


YARD = """
    .a..#.....
    ....#..m..
    ....#.....
    ..........
"""


def test_at_the_open_table_an_enemy_behind_a_wall_is_weighed_and_is_no_discovery(seat):
    player = seat(YARD, a=QUICK)
    player.point(player.pixel_of((4, 3)))
    assert "HIT | DROP" in player.reads()
    player.click(player.pixel_of((6, 3)))
    player.wait()
    assert actor(player).footprint.cell == (6, 3)
    assert player.top_screen.player.can_undo


def test_centring_on_your_own_unit_leaves_escape_to_pause(player):
    player.key(pygame.K_c)
    player.key(pygame.K_ESCAPE)
    assert player.top_screen.dialogs.showing


def test_an_objective_leads_to_its_ground_and_a_rivals_score_shows(seat):
    hold = {"objectives": (Objective(Goal.HOLD, area=Area(100, 0, 2, 1), rounds=3),)}
    player = seat("a.#m" + "." * 116, a=QUICK, sides={"blue": hold, "red": hold})
    assert "Red: Hold the marked ground | 0 / 3" in player.reads()
    player.press("place:101,0")
    player.send(seconds=1)
    assert 0 < player.pixel_of((101, 0))[0] < 1280


BOMBER = sheet(
    "Assault Rifle",
    "Frag Grenade",
    "Frag Grenade",
    "Smoke Grenade",
    "Stim Pack",
    skills={"Athletics": 2},
    AGI=5,
    STR=4,
    AWR=20,
)
PLAZA = " ".join(["." * 26] * 4 + ["a..............X.m...d...."] + ["." * 26] * 4)


def test_aiming_a_grenade_shows_its_odds_its_scatter_and_who_it_may_catch(seat):
    player = seat(PLAZA, a=BOMBER, m="pack-hunter")
    before = player.pixels()
    player.key(pygame.K_7)
    player.point(player.pixel_of((14, 4)))
    for text in (
        "FRAG GRENADE | 14 m",
        "85% | ON TARGET",
        "ALLY IN BLAST",
        "Long 14% · Right 1%",
        "d (ally)",
        "Breaks crates 75%",
    ):
        assert text in player.reads()
    assert player.pixels() != before
    player.key(pygame.K_7)
    assert "SMOKE GRENADE" in player.reads()
    assert "ALLY IN BLAST" not in player.reads()


def test_a_throw_is_seen_to_fly_and_burst_and_its_rubble_and_smoke_reach_the_board(seat):
    player = seat(PLAZA, a=BOMBER, m="pack-hunter", seed=1)
    stage, shown = player.top_screen.viewport.animator, set()
    for presses in (1, 2):
        for _ in range(presses):
            player.key(pygame.K_7)
        player.click(player.pixel_of((14, 4)))
        while stage.busy:
            shown |= {type(effect).__name__ for effect in stage.effects}
            player.send(seconds=0.1)
        player.wait()
    assert {"DiceEffect", "Lob", "BurstEffect"} <= shown
    assert (stage.rubble, [cloud.kind for cloud in stage.clouds]) == ({(15, 4)}, ["smoke"])
    player.key(pygame.K_l)
    assert "Blown to rubble: crates" in player.reads()


def test_suppression_lists_who_is_in_the_cone(seat):
    player = seat(PLAZA, a=BOMBER)
    player.key(pygame.K_6)
    player.point(player.pixel_of((5, 4)))
    assert "IN THE CONE | PINNED | m | 21%" in player.reads()
    player.click(player.pixel_of((5, 4)))
    player.wait()
    assert "SUPPRESSING" in player.reads()


def test_gear_is_used_dropped_and_picked_up_from_its_shelf(seat):
    player = seat(PLAZA, a=BOMBER)
    player.key(pygame.K_i)
    for id in (f"apply-stim-pack-{actor(player).id}-None", "drop", "drop-assault-rifle"):
        player.press(f"action:{id}")
        player.wait()
    assert [thing.name for thing in player.top_screen.viewport.animator.things] == ["Assault Rifle"]
    player.key(pygame.K_f)
    player.wait()
    assert (actor(player).state.loadout.in_hand.name, "OWED +1 AP" in player.reads()) == (
        "Assault Rifle",
        True,
    )


def test_a_move_into_danger_is_flagged_and_so_is_ending_a_turn_by_a_charge(seat):
    sapper = sheet("Breaching Charge", talents=("Demolitions Trained",), AGI=5, AWR=20)
    player = seat("........a+m", a=sapper, hazards=(Hazard("Hot Zone", (0, 0), 2),))
    assert player.top_screen.orders.planner.preview(player.top_screen.player, (1, 0), None).warnings == (
        "Hot Zone: 36% to fail",
    )
    player.press("action:throw")
    player.click(player.pixel_of((9, 0)))
    player.wait()
    player.key(pygame.K_e)
    assert "a is in the charge's blast" in player.reads()


def test_a_battle_that_has_just_ended_cant_be_conceded(seat):
    match = seat("a....m", sides={"red": {"controller": Controller.GREEDY}}).top_screen.match
    assert match.conceder == "blue"
    match.play(Concede("red"))
    assert match.conceder is None
