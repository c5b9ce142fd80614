import pygame

from game.content.scenarios import load_scenario
from game.engine.match_config import MatchConfig, Player as Seat
from game.engine.scenario import Controller
from game.files.player_folder import REPLAY, REPLAYS, SAVE, SAVES, newest_first
from game.grid.cells import Area
from game.ui.screens.briefing.screen import BriefingScreen
from tests.support.player import Player
from tests.support.units import sheet

FIRST, SECOND, THIRD = (sheet("Pistol", AGI=5, AWR=awareness) for awareness in (30, 20, 10))
ZONES = {"blue": {"zone": Area(0, 0, 4, 1)}, "red": {"zone": Area(6, 0, 4, 1)}}


def people(*seats):
    return {"players": tuple(Seat(side, Controller.PERSON, name) for side, name in seats)}


def test_the_briefing_seats_up_to_four_people_with_names_and_teams():
    player = Player()
    player.window.show(BriefingScreen(player.window, MatchConfig.of(load_scenario("ward-duel"))))
    player.send()
    for id in ("join:0", "join:2", "deployment:zones", "rename:1"):
        player.press(id)
    player.type("Zoë")
    player.key(pygame.K_RETURN)
    config = player.top_screen.config
    assert [config.name_of(index) for index in range(4)] == [
        "Kestrel Squad 1",
        "Zoë",
        "Jackal Squad 1",
        "Jackal Squad 2",
    ]
    assert config.deploying
    assert not any(spot.id.startswith("join") for spot, _ in player.layer.hotspots())
    player.press("leave:3")
    assert len(player.top_screen.config.players) == 3
    player.leave()


def test_the_curtain_falls_between_sides_and_not_between_teammates(seat):
    terms = people(("blue", "Ada"), ("blue", "Bo"), ("red", "Cy"))
    player = seat("ad..#..m", a=FIRST, d=SECOND, m=THIRD, secrets=True, terms=terms)
    assert player.reads().startswith("ADA AND BO")
    player.press("seated")
    assert "Ada: a's turn" in player.reads()
    player.end_turn()
    assert "Bo: d's turn" in player.reads()
    player.end_turn()
    assert player.reads().startswith("CY | Pass the controls")


def test_no_curtain_falls_for_a_bots_turn(seat):
    bot = {"green": {"controller": Controller.GREEDY}}
    player = seat("a#u#d#m", a=FIRST, u=SECOND, d=THIRD, m=sheet(AWR=1, AGI=1), secrets=True, sides=bot)
    player.press("seated")
    player.end_turn()
    assert player.top_screen.player.actor.name == "d"


def test_a_player_is_shown_what_their_side_saw_meanwhile(seat):
    player = seat("a..........m", a=FIRST, m=THIRD, secrets=True)
    for cell in ((1, 0), (7, 0)):
        player.press("seated")
        player.wait()
        player.click(player.pixel_of(cell))
        player.wait()
        player.end_turn()
    player.press("seated")
    (enemy,) = (
        each for each in player.top_screen.viewport.animator.sprites.values() if each.identity.name == "m"
    )
    assert "Meanwhile" in player.reads()
    assert enemy.at.x > 10
    player.wait()
    assert int(enemy.at.x) == 7


def test_two_games_that_differ_in_one_sides_secrets_draw_the_same_pixels_for_the_other(seat):
    """From its deployment, through the curtains and the account of what it missed, to its second turn."""
    games = []
    for placed, steps, gear in (((0, 0), [(1, 0)], "Pistol"), ((3, 0), [(2, 0), (0, 0)], "Assault Rifle")):
        blue = sheet(gear, AGI=5, AWR=30)
        player = seat("a...#..m..", a=blue, m=THIRD, sides=ZONES, secrets=True, terms={"deploying": True})
        screens = []

        def look(player=player, screens=screens):
            player.point(player.window.surface.get_rect().center)
            screens.append(player.pixels())

        player.press("seated")
        player.wait()
        player.click(player.pixel_of(placed))
        player.end_turn()
        look()
        player.key(pygame.K_RETURN)
        player.wait()
        look()
        player.end_turn()
        for _ in range(2):
            look()
            player.key(pygame.K_RETURN)
            player.wait()
            for cell in steps:
                player.click(player.pixel_of(cell))
                player.wait()
            player.end_turn()
            look()
            player.key(pygame.K_RETURN)
            player.key(pygame.K_l)
            look()
            assert player.top_screen.player.actor.name == "m"
            player.end_turn()
        assert player.top_screen.match.battle.view("blue").actor.footprint.cell == steps[-1]
        games.append(screens)
    assert [ours == theirs for ours, theirs in zip(*games, strict=True)] == [True] * 8
    assert len(set(games[0])) >= 5


def test_at_an_open_table_only_the_deployment_is_secret(seat):
    player = seat("a...#..m..", a=FIRST, m=THIRD, sides=ZONES, terms={"deploying": True})
    for name, cell in (("a", (2, 0)), ("m", (9, 0))):
        player.press("seated")
        player.wait()
        assert [each.identity.name for each in player.top_screen.viewport.animator.sprites.values()] == [name]
        player.click(player.pixel_of((5, 0)))
        assert "zone" in player.top_screen.viewport.notice
        player.click(player.pixel_of(cell))
        player.wait()
        player.press("placing:done")
        player.wait()
    assert [unit.footprint.cell for unit in player.top_screen.view.units.values()] == [(2, 0), (9, 0)]
    player.end_turn()
    assert player.top_screen.player.actor.name == "m"


def test_a_person_plays_the_chimera(seat):
    player = seat("a.....m", a=sheet(AWR=1, AGI=1), m="pack-hunter")
    player.click(player.pixel_of((1, 0)))
    player.wait()
    player.click(player.pixel_of((0, 0)))
    player.wait()
    assert "RED WINS" in player.reads()


def test_the_last_players_enter_does_not_lift_the_curtain(seat):
    player = seat("a..#..m", a=FIRST, m=THIRD, secrets=True)
    player.press("seated")
    player.wait()
    for key in (pygame.K_e, *[pygame.K_RETURN] * 8):
        player.key(key)
    assert player.reads().startswith("RED | Pass the controls")


def test_a_side_is_shown_what_it_saw_before_it_first_sat_down(seat):
    player = seat("a..........m", a=FIRST, m=THIRD, secrets=True)
    player.press("seated")
    player.wait()
    player.click(player.pixel_of((3, 0)))
    player.wait()
    player.end_turn()
    player.press("seated")
    assert "Meanwhile" in player.reads()


def test_a_game_is_saved_and_left_at_the_curtain_and_leaves_no_replay_of_its_secrets(seat):
    player = seat("a..#..m", a=FIRST, m=THIRD, secrets=True)
    player.key(pygame.K_F5)
    player.key(pygame.K_ESCAPE)
    assert player.top_screen.layer.placed == []
    for id in ("ask:quit", "quit"):
        player.press(id)
    assert (len(newest_first(SAVES, SAVE)), newest_first(REPLAYS, REPLAY)) == (2, [])


def test_at_an_open_table_a_hidden_enemy_can_be_pointed_at_but_not_attacked(seat):
    player = seat("a........m", a=sheet("Pistol", AGI=9), m=sheet(AGI=1, skills={"Stealth": 6}), hidden="m")
    while player.top_screen.player.side != "blue":
        player.end_turn()
    assert player.top_screen.player.enemies == []
    player.click(player.find((9, 0)))
    assert "can't see it" in player.reads()
