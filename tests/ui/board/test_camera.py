"""The camera follows the fight without fighting the player, and what it leaves out is marked at the edge."""

import dataclasses

import pygame
import pytest
from msgspec.structs import replace
from pygame import Event

from game.engine.commands import Attack, EndTurn
from game.engine.components import Sighting
from game.engine.match_config import MatchConfig
from game.engine.scenario import Controller
from game.grid.cells import Footprint
from game.match.match import Match
from game.ui.board import ground_marks, plan_overlay
from game.ui.board.framing import best_frame, fight_around, frame_at
from game.ui.board.label_chips import chip
from game.ui.board.out_of_sight import Interests, out_of_sight
from game.ui.screens.battle.screen import BattleScreen
from rules.aegis.health import injury
from tests.support.aegis_battle import AegisBattle
from tests.support.machines import ground
from tests.support.player import Player
from tests.support.units import sheet

pytestmark = pytest.mark.usefixtures("unpainted")
QUICK = sheet("Assault Rifle", AGI=7, AWR=30, STR=5)
BRAWL = ground(90, 50, a=(40, 25), m=(41, 25), n=(41, 26))
APART = ground(90, 50, a=(40, 25), m=(44, 25))
FAR_PACK = ground(160, 50, a=(20, 25), m=(110, 23), n=(112, 27), p=(114, 25))


def place(player):
    camera = player.top_screen.viewport.camera
    return camera.x, camera.y, camera.zoom


def rest(player):
    for _ in range(3):
        player.send(seconds=1)
    return place(player)


def test_a_big_brawl_is_shown_closer_still_until_a_grenade_is_aimed(seat):
    drawing = ground(90, 50, a=(40, 25), m=(41, 25), n=(41, 26), p=(39, 25), q=(40, 24))
    player = seat(drawing, a=sheet("Frag Grenade", AGI=7, AWR=30), size=(1920, 1080))
    assert place(player)[2] == 80
    player.key(pygame.K_7)
    assert rest(player)[2] == 40


def test_a_brawl_is_shown_close_in_with_each_figure_inside_its_cell(seat):
    viewport, zoom = seat(BRAWL, a=QUICK, size=(1920, 1080)).top_screen.viewport, 60
    assert viewport.camera.zoom == zoom
    assert all(
        0.7 * zoom < each.body(viewport.camera).w <= zoom for each in viewport.animator.sprites.values()
    )


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_the_camera_closes_in_as_a_brawl_begins_and_then_holds_still(seat, reduced_motion):
    player = seat(APART, a=QUICK)
    player.window.apply_settings(replace(player.window.settings, reduced_motion=reduced_motion))
    controller, shown = player.top_screen.viewport.camera_controller, []
    player.click(player.pixel_of((43, 25)))
    for _ in range(25):
        player.send()
        shown.append(controller.camera.zoom * controller.magnification)
    assert (shown[0], shown[-1], sorted(shown)) == (26, 40, shown)
    assert (len(set(shown)) == 2) == reduced_motion
    settled = rest(player)
    player.key(pygame.K_TAB)
    player.point(player.pixel_of((41, 24)))
    assert rest(player) == settled


def test_a_camera_that_the_player_has_moved_stays_until_the_turn_ends(seat):
    player = seat(APART, a=QUICK)
    player.drag(-330, 0)
    moved = place(player)
    player.click(player.pixel_of((43, 25)))
    player.wait()
    assert player.top_screen.view.actor.footprint.cell == (43, 25)
    assert rest(player) == moved
    player.end_turn()
    assert rest(player)[2] == 40


def test_a_zoom_chosen_in_a_brawl_is_kept_until_the_camera_is_handed_back(seat):
    player = seat(BRAWL, a=QUICK)
    player.key(pygame.K_MINUS)
    player.end_turn()
    assert rest(player)[2] == 32
    player.key(pygame.K_c)
    assert rest(player)[2] == 40


def test_the_camera_holds_still_through_a_shot_that_it_already_shows(seat):
    player = seat(ground(90, 50, a=(30, 25), d=(44, 25), m=(45, 25)), a=QUICK)
    before, screen = rest(player), player.top_screen
    screen.orders.submit(Attack(screen.player.enemies[0].id))
    player.send(seconds=0.2)
    assert screen.viewport.animator.busy and place(player) == before


def test_an_enemys_shot_is_shown_from_a_camera_that_was_elsewhere(seat):
    red = {"red": {"controller": Controller.GREEDY}}
    player = seat(ground(120, 50, a=(20, 25), m=(40, 25)), a=QUICK, m=sheet("Assault Rifle"), sides=red)
    viewport, target = player.top_screen.viewport, player.top_screen.view.active
    player.drag(-1200, 0)
    player.point((640, 360))
    player.top_screen.orders.submit(EndTurn())
    while viewport.animator.last_roll is None:
        player.send(seconds=0.1)
    assert viewport.camera_controller.clear.collidepoint(
        viewport.camera.to_screen(*viewport.position_of(target))
    )


@pytest.mark.parametrize("device", ["mouse", "finger", "keys"])
def test_a_distant_pack_has_one_marker_which_looks_there(seat, device):
    player = seat(FAR_PACK, a=QUICK)
    markers, steps = player.top_screen.viewport.markers, len(player.top_screen.match.battle.steps)
    [marker] = markers.shown
    assert marker.box.right > 1260 and "3 ENEMIES · 90 m" in player.reads()
    if device == "mouse":
        player.press("marker:0")
    elif device == "finger":
        x, y = player.place_of("marker:0")
        touches = pygame.FINGERDOWN, pygame.FINGERUP
        player.send(*(Event(kind, x=x / 1280, y=y / 720, finger_id=1) for kind in touches))
    else:
        player.key(pygame.K_F2)
        for key in [pygame.K_RIGHT] * 8 + [pygame.K_UP]:
            if player.layer.focus[0] != "marker:0":
                player.key(key)
        player.key(pygame.K_RETURN)
    assert rest(player)[:2] == pytest.approx((110.5, 23.5))
    assert [each.members[0].unit for each in markers.shown] == [player.top_screen.view.active]
    assert len(player.top_screen.match.battle.steps) == steps


def test_a_fallen_enemy_who_can_still_be_shot_is_marked():
    field = AegisBattle(ground(90, 120, a=(40, 25), d=(41, 25), m=(50, 60), n=(45, 25)), a=QUICK).turn_of("a")
    field.become("m", injury.fall)
    player = Player()
    player.window.show(BattleScreen(player.window, Match(MatchConfig.of(field.setup, secrets=False), field)))
    rest(player)
    [marker] = player.top_screen.viewport.markers.shown
    assert marker.members[0].plate.title == f"{field['m'].name} · down"
    player.leave()


def test_the_last_target_stays_in_the_frame_and_the_zoom_holds(seat):
    field = ground(90, 50, a=(40, 25), d=(43, 28), m=(44, 28), n=(40, 14))
    player = seat(field, a=QUICK)
    viewport, screen = player.top_screen.viewport, player.top_screen
    target, turn = min(screen.player.enemies, key=lambda each: each.footprint.cell[1]).id, screen.view.turn
    screen.orders.submit(Attack(target))
    player.send(seconds=0.05)
    player.send(seconds=0.05)
    zoom = viewport.camera_controller.zoom
    player.wait()
    assert rest(player)[2] == zoom and screen.view.turn == turn
    for id in (target, screen.view.active):
        assert viewport.camera_controller.clear_ground.collidepoint(viewport.position_of(id))


def test_a_threatened_squad_is_shown_close_in_and_with_its_attackers(seat):
    sprites = seat(
        ground(90, 50, a=(40, 25), d=(42, 25), m=(45, 25), n=(42, 36))
    ).top_screen.viewport.animator.sprites
    actor, friend, near, far = living = sorted(sprites.values(), key=lambda each: (each.at.y, each.at.x))
    zooms, room = (13, 16, 20, 26, 32, 40), (760, 480)
    fight = fight_around(actor, living[:3], attacks=[(near, friend)])
    assert best_frame(fight, zooms, room, 2 / 3, current=13).zoom == 26
    near.at.x = friend.at.x + 1
    fight = fight_around(actor, living, attacks=[(far, friend)])
    assert best_frame(fight, zooms[3:], (760, 360), 2 / 3, current=40).ground.collidepoint(far.at)


def test_an_enemy_that_was_lately_seen_is_named_or_marked(seat, monkeypatch):
    player, texts = seat(APART, a=QUICK), []
    viewport, view = player.top_screen.viewport, player.top_screen.player
    monkeypatch.setattr(ground_marks, "chip", lambda *args: texts.append(args[1]) or chip(*args))
    enemy = view.enemies[0]
    sightings = [
        Sighting(90 + age, enemy.identity, Footprint(40, 48), view.round - age, True) for age in (0, 2)
    ]
    view = dataclasses.replace(view, last_known=tuple(sightings))
    ground_marks.draw_last_known(viewport.labels, viewport.camera, view, viewport.colours, ())
    assert [each.endswith(f"{enemy.name}: last seen here") for each in texts] == [True, False]
    [unseen] = out_of_sight(view, {}, viewport.camera, Interests((), None, lambda *_: None), lambda _: True)
    assert (unseen.plate.title, unseen.metres) == (f"{enemy.name} · last seen", 23)


def test_no_marker_sits_among_the_buttons(seat):
    player = seat(ground(90, 120, a=(40, 25), m=(50, 60)), a=QUICK)
    [marker] = player.top_screen.viewport.markers.shown
    buttons = [box for spot, box in player.layer.hotspots() if spot.id.startswith("action:") and box]
    assert marker.box.bottom <= min(box.top for box in buttons) * player.layer.scale


def test_a_marker_makes_way_for_the_cell_that_a_grenade_is_aimed_at(seat):
    player = seat(FAR_PACK, a=sheet("Assault Rifle", "Frag Grenade", AGI=7, AWR=30, STR=5))
    viewport = player.top_screen.viewport
    [before] = viewport.markers.shown
    player.key(pygame.K_7)
    player.point((before.box.centerx, before.box.top - 2))
    [aimed], [after] = viewport.board.aimed_boxes, viewport.markers.shown
    assert aimed.colliderect(before.box) and not aimed.colliderect(after.box)


def test_a_mound_moves_out_from_under_whoever_stands_on_it(seat):
    sprites = seat(APART, a=QUICK).top_screen.viewport.animator.sprites
    soldier, mound = map(dataclasses.replace, sprites.values())
    mound.burrowed, mound.size = True, 2
    mound.fit_among([soldier])
    assert not mound.aside
    mound.at = soldier.at + pygame.Vector2(0.5, 0)
    mound.fit_among([soldier])
    assert mound.aside.x > 0


def test_a_frame_leans_toward_a_friend_in_danger_who_does_not_fit(seat):
    sprites = seat(ground(90, 50, a=(40, 25), d=(70, 25), m=(41, 25))).top_screen.viewport.animator.sprites
    actor, _, friend = living = sorted(sprites.values(), key=lambda each: each.at.x)
    usual, leaning = (
        frame_at(fight_around(actor, living, endangered=each), 40, (760, 480)).ground
        for each in (None, friend)
    )
    assert leaning.contains(usual) and usual.width < 10 and 18.5 < leaning.width <= 19


def test_the_frame_leans_toward_a_large_figure_that_a_panel_would_cut(seat):
    sprites = seat(ground(90, 50, a=(40, 25), d=(51, 25), m=(39, 25))).top_screen.viewport.animator.sprites
    _, actor, friend = living = sorted(sprites.values(), key=lambda each: each.at.x)
    small = frame_at(fight_around(actor, living), 40, (920, 480)).ground
    friend.size = 3
    large = frame_at(fight_around(actor, living), 40, (920, 480)).ground
    assert small.right < friend.at.x - 1.5 and large.right == pytest.approx(friend.at.x + 1.5)


def test_an_attacker_off_the_screen_is_marked_with_its_victim(seat):
    red = {"red": {"controller": Controller.CHIMERA}}
    player = seat(ground(90, 90, a=(40, 45), m=(40, 31)), a=QUICK, m="elite-pack-hunter", sides=red)
    viewport = player.top_screen.viewport
    viewport.director.look_at(viewport.position_of(player.top_screen.view.active) + pygame.Vector2(0, 4))
    rest(player)
    assert "M | Will attack a" in player.reads()


@pytest.mark.parametrize(("third", "crowded"), [((47, 28), False), ((44, 26), True)])
def test_a_crowd_in_melee_has_no_labels_of_odds(seat, monkeypatch, third, crowded):
    texts = []
    monkeypatch.setattr(plan_overlay, "chip", lambda *args, **kw: texts.append(args[1]) or chip(*args, **kw))
    seat(ground(90, 50, a=(40, 25), d=(43, 25), m=(44, 25), n=(44, 24), p=third), a=QUICK).send()
    assert any(each.endswith("%") for each in texts) != crowded


def test_the_camera_stays_close_to_a_big_brawl_though_another_attacker_is_coming(seat):
    drawing = ground(90, 50, a=(40, 25), m=(41, 25), n=(39, 25), p=(40, 26), q=(40, 36))
    *living, far = sorted(
        seat(drawing).top_screen.viewport.animator.sprites.values(), key=lambda each: each.at.y
    )
    actor = next(each for each in living if each.identity.name == "a")
    fight = fight_around(actor, [*living, far], attacks=[(far, actor)])
    assert best_frame(fight, (26, 32, 40), (760, 360), 2 / 3, current=26).zoom == 40


def test_a_marker_steps_aside_for_a_banner(seat):
    player = seat(ground(90, 90, a=(40, 80), m=(40, 20)), a=QUICK, size=(1280, 720))
    viewport = player.top_screen.viewport
    viewport.clear_banner()
    player.send()
    (before,) = (each.box for each in viewport.markers.shown)
    viewport.notify("News that is long enough to lie where the marker was")
    player.send()
    (after,), banners = [each.box for each in viewport.markers.shown], player.layer.banners()
    assert before.collidelist(banners) >= 0 > after.collidelist(banners)


def test_in_a_brawl_beasts_face_their_victim_and_their_tags_keep_off_it(seat):
    drawing = ground(90, 50, a=(20, 25), m=(20, 24), n=(21, 26), p=(21, 25))
    viewport = seat(drawing, a=QUICK, size=(1920, 1080)).top_screen.viewport
    a, m, n, p = sorted(viewport.animator.sprites.values(), key=lambda each: each.identity.name)
    assert n.faces_left and p.faces_left
    camera, scale = viewport.camera, viewport.layer.scale
    assert m.tag(camera, scale)[1].centery < m.body(camera).top
    assert n.tag(camera, scale)[1].centery > n.body(camera).bottom
    assert not m.tag(camera, scale)[1].colliderect(a.body(camera))
