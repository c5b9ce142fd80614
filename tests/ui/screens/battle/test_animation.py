"""The window plays fights in simulated time: how long they take, and what is on show meanwhile."""

import math
import threading
from itertools import groupby, pairwise, takewhile
from operator import ne

import pygame
import pytest
from msgspec.structs import replace
from pygame import FRect

from game.aegis.bots.forecast.coming_round import ComingRound
from game.aegis.events import Wounded
from game.api import load_scenario
from game.engine.commands import EndTurn
from game.engine.events import Afflicted, Attacked, Moved, TurnBegan
from game.engine.match_config import Difficulty, MatchConfig
from game.engine.scenario import Controller
from game.match.match import Match
from game.render.miniature_sprites import Pose
from game.render.theme import MARGIN, side_colours
from game.render.wound_marks import BLOOD_STAIN, ICHOR_STAIN, Spot, WoundMark
from game.rulesets import make_bot
from game.ui.aegis.figure_wounds import SPOTS
from game.ui.aetherfall.animator import AetherfallAnimator
from game.ui.board.bite_tally import BiteTally
from game.ui.hud.banner import BANNER_HEIGHT
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.kiosk.attract_loop import exhibition
from game.ui.screens.replay.screen import ReplayScreen
from game.ui.sound import Cue
from rules.aegis.terms import Location
from tests.support.aegis_battle import BOTH, AegisBattle, of, setup
from tests.support.aetherfall_battle import AetherfallBattle
from tests.support.machines import ground
from tests.support.player import FRAME, Player
from tests.support.units import depleted, sheet

pytestmark = pytest.mark.usefixtures("unpainted")
PACK = {"red": {"controller": Controller.CHIMERA}}
YARD = ground(52, 29, a=(22, 13), d=(22, 16), e=(19, 14), m=(29, 14))
QUICK, SLOW, FRAIL = sheet("Pistol", AGI=5, AWR=30), sheet("Pistol", AGI=1, AWR=1), sheet(AGI=1, AWR=1, FOR=4)
NONE_FALL, ONE_FALLS, TWO_FALL = (7, "rifleman"), (12, "rifleman"), (11, FRAIL)
"""Each is a seed, and the two soldiers whom the pack reaches."""


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """Leaves out the time that bots take to think, which depends on the machine."""
    monkeypatch.setattr("game.ui.shared.match_runner.GATHERING_SECONDS", 60)


@pytest.fixture
def player():
    player = Player()
    yield player
    player.leave()


def set_upon(player, fight):
    """Opens a battle in which five Hunters act first."""
    seed, soldier = fight
    battle = setup(YARD, a=soldier, d=soldier, m="pack-hunter", forces_of={"m": {"count": 5}}, sides=PACK)
    player.window.show(screen := BattleScreen(player.window, Match(MatchConfig.of(battle, seed=seed))))
    assert [screen.view.units[id].side for id in screen.view.order[:5]] == ["red"] * 5
    return screen


def frames(screen):
    """Plays a frame at a time, with no drawing, until a person is needed."""
    while not screen.runner.update(FRAME):
        yield screen.viewport.animator


def bites(screen):
    return of(Attacked, screen.match.battle.history("blue"))


def wounds(screen):
    return of(Wounded, screen.match.battle.history("blue"))


def falls(screen):
    return [event for event in of(Afflicted, screen.match.battle.history("blue")) if event.clock]


@pytest.mark.parametrize(("fight", "fallen"), [(NONE_FALL, 0), (ONE_FALLS, 1), (TWO_FALL, 2)])
def test_five_biting_hunters_take_six_seconds_at_most_and_each_bite_can_be_read(player, fight, fallen):
    screen, seconds, on_show = set_upon(player, fight), 0, {}
    for animator in frames(screen):
        seconds += FRAME
        for tally in of(BiteTally, animator.effects):
            for index, bite in enumerate(tally.bites):
                on_show.setdefault((id(tally), index), []).append((seconds, bite))
    assert seconds <= 6
    assert len(falls(screen)) == fallen
    assert len({bite.unit for bite in bites(screen)}) == 5
    assert [seen[-1][1].dice for seen in on_show.values()] == [bite.dice for bite in bites(screen)]
    assert [seen[-1][1].result != "Miss" for seen in on_show.values()] == [bite.hit for bite in bites(screen)]
    starts = [seen[0][0] for seen in on_show.values()]
    assert min(later - earlier for earlier, later in pairwise(starts)) > 0.25


def test_the_forecast_for_the_players_turn_is_worked_out_beside_the_window(player, monkeypatch):
    threads, begin = set(), ComingRound.__init__

    def note_thread(self, view, *rest):
        if view.my_turn and view.side == "blue":
            threads.add(threading.current_thread())
        begin(self, view, *rest)

    monkeypatch.setattr(ComingRound, "__init__", note_thread)
    screen = set_upon(player, NONE_FALL)
    list(frames(screen))
    assert screen.viewport.forecast.attacks
    assert len(threads) == 1 and threading.main_thread() not in threads


def test_a_packs_moves_play_together_and_nobody_snaps_back(player):
    screen = set_upon(player, NONE_FALL)
    pack = [unit.id for unit in screen.view.enemies]
    places = [[tuple(animator.sprites[id].at) for id in pack] for animator in frames(screen)]
    moving = [sum(map(ne, *pair)) for pair in pairwise(places)]
    assert moving[0] == 5
    assert not any(moving[round(0.5 / FRAME) :])
    assert places[-1] == [screen.view.units[id].footprint.centre for id in pack]


def test_a_replay_plays_a_packs_moves_together_too(player):
    screen = set_upon(player, NONE_FALL)
    live = len(list(frames(screen)))
    player.window.show(replay := ReplayScreen(player.window, screen.match.replay()))
    count = 0
    while not replay.playback.finished:
        replay.playback.update(FRAME)
        count += 1
    assert abs(count - live) <= 2


def test_a_bite_lunges_and_its_victim_recoils(player):
    lunge = recoil = 0
    for animator in frames(set_upon(player, NONE_FALL)):
        if (hit := animator.last_roll) and hit.hit:
            biter, victim = animator.sprites[hit.unit], animator.sprites[hit.target]
            way = (victim.at - biter.at).normalize()
            lunge, recoil = max(lunge, biter.offset.dot(way)), max(recoil, victim.offset.dot(way))
    assert (lunge > 0.3, recoil > 0.08) == (True, True)


def test_under_reduced_motion_nothing_leans_or_is_knocked_back(player):
    player.window.apply_settings(replace(player.window.settings, reduced_motion=True))
    for animator in frames(set_upon(player, TWO_FALL)):
        assert not any(each.tilt for each in animator.sprites.values())
        assert not any(each.offset for each in animator.sprites.values() if each.identity.side == "blue")


def test_the_card_on_show_is_the_victims_and_keeps_up_with_the_bites(player):
    screen, cards = set_upon(player, NONE_FALL), []
    for bite in (animator.last_roll for animator in frames(screen)):
        if bite and (not cards or cards[-1][0] is not bite):
            player.send(seconds=0)
            victim = screen.view.units[bite.target]
            assert f"| {victim.name.upper()} |" in player.reads()
            cards.append((bite, victim.state.body))
    assert len(cards) == len(bites(screen))
    assert len({body for _, body in cards}) > 1


def test_wounds_show_where_they_are_as_they_land_and_in_a_resumed_battle(player):
    screen = set_upon(player, NONE_FALL)
    shown = [{id: each.wounds for id, each in animator.sprites.items()} for animator in frames(screen)]
    assert not any(shown[0].values())
    hurt = [(each.unit, SPOTS[each.location]) for each in wounds(screen) if each.wounds[0].net]
    assert hurt and {(id, mark.spot) for id, marks in shown[-1].items() for mark in marks} == set(hurt)
    assert {mark.colour for marks in shown[-1].values() for mark in marks} == {BLOOD_STAIN}
    player.window.show(resumed := BattleScreen(player.window, Match.resume(screen.match.save())))
    for id, sprite in resumed.viewport.animator.sprites.items():
        before = screen.viewport.animator.sprites[id]
        assert (sprite.wounds, sprite.own_colour, sprite.own_face) == (
            shown[-1][id],
            before.own_colour,
            before.own_face,
        )


def test_a_hurt_chimera_is_marked_on_the_board(player):
    battle = AegisBattle("a....m", m="pack-hunter", a=QUICK).turn_of("a")
    pictures = []
    for _ in range(2):
        player.window.show(screen := BattleScreen(player.window, Match(MatchConfig.of(battle.setup), battle)))
        sprite = screen.viewport.animator.sprites[battle["m"].id]
        pictures.append(pygame.image.tobytes(sprite.image(screen.viewport.camera).surface, "RGBA"))
        battle.become("m", lambda state: depleted(state, Location.LEFT_ARM))
    assert sprite.wounds == (WoundMark(Spot.LEFT_ARM, True, ICHOR_STAIN),)
    assert pictures[0] != pictures[1]


def test_a_fall_stops_the_fight_for_a_moment_with_the_camera_on_it(player):
    screen, still = set_upon(player, TWO_FALL), []
    for animator in frames(screen):
        if len(animator.casualties.lines) == 1:
            still.append((animator.last_roll, animator.sprites[animator.defender].pose))
        if animator.falling:
            on_screen = animator.falling.feet(screen.viewport.camera)
    assert on_screen.distance_to(screen.viewport.camera_controller.clear.center) < 20
    assert [pose for (roll, pose), _ in groupby(still)][:2] == [Pose.STANDING, Pose.FALLEN]
    assert sum(roll is still[0][0] for roll, _ in still) * FRAME >= 0.7


@pytest.mark.parametrize("skip", ["space", "click", "nothing"])
def test_every_fall_is_reported_with_its_line_and_its_sound_even_when_skipped(player, monkeypatch, skip):
    screen, cues = set_upon(player, TWO_FALL), []
    monkeypatch.setattr(player.window, "sound", lambda cue, pan=0: cues.append(cue))
    player.send()
    while not screen.player:
        if skip == "space":
            player.key(pygame.K_SPACE)
        elif skip == "click":
            player.click((640, 300))
        else:
            screen.runner.update(0.2)
    player.send()
    lines = [
        f"{screen.view.units[each.unit].name} is down: 4 rounds to live".upper() for each in falls(screen)
    ]
    assert len(lines) == 2 and all(line in player.reads().upper() for line in lines[skip == "nothing" :])
    assert Cue.CASUALTY in cues
    for _ in range(60):
        screen.runner.update(0.1)
    assert not screen.viewport.animator.casualties.lines


def test_a_falls_line_keeps_up_with_the_clock(player):
    screen = set_upon(player, ONE_FALLS)
    while screen.view.round == 1:
        screen.runner.skipping = True
        if screen.runner.update(0) and screen.view.round == 1:
            screen.runner.play(EndTurn())
    fallen = screen.view.units[(fall := falls(screen)[0]).unit]
    assert (
        f"{fallen.name} is down: {fall.clock - 1} rounds to live" in screen.viewport.animator.casualties.lines
    )


def test_unseen_turns_change_no_frame(seat):
    films = []
    for count in (1, 8):
        yard = ground(40, 9, a=(2, 2), d=(2, 6), m=(30, 4), things=[("#", 12, 0, 1, 9)])
        terms = {"a": QUICK, "d": SLOW, "m": "pack-hunter", "forces_of": {"m": {"count": count}}}
        player, film = seat(yard, sides=PACK, **terms), []
        for _ in range(2):
            player.top_screen.orders.submit(EndTurn())
            for _ in range(3):
                player.send()
                camera = player.top_screen.viewport.camera
                film.append((bool(player.top_screen.player), camera.x, camera.y, camera.zoom))
        turns = of(TurnBegan, player.top_screen.match.battle.history("red"))
        assert len(turns) >= count
        films.append(film)
        assert all(frame[0] for frame in film)
    assert films[0] == films[1]


def test_no_move_is_brought_forward_past_a_fall(player):
    screen, places = set_upon(player, TWO_FALL), {}
    for animator in frames(screen):
        if animator.falling and not places:
            places = {id: sprite.at for id, sprite in animator.sprites.items()}
    later = takewhile(lambda event: event != falls(screen)[0], reversed(screen.match.battle.history("blue")))
    first_steps = {move.unit: move.path[0] for move in of(Moved, later)}
    assert first_steps
    assert all(places[id] == (x + 0.5, y + 0.5) for id, (x, y) in first_steps.items())


def test_each_soldier_wears_their_own_colour_on_the_board(player):
    screen = set_upon(player, NONE_FALL)
    soldiers = [screen.viewport.animator.sprites[unit.id] for unit in screen.view.allies]
    assert (
        len({pygame.image.tobytes(each.image(screen.viewport.camera).surface, "RGBA") for each in soldiers})
        == 3
    )


def test_a_figure_in_aetherfall_is_marked_as_its_health_falls(player):
    battle = AetherfallBattle("a....m")
    animator = AetherfallAnimator(battle.view(None), battle.history(None), side_colours(BOTH))
    bots = {side: make_bot("veteran", side, 1) for side in BOTH}
    while side := battle.to_act:
        animator.play(battle.apply(bots[side].decide(battle.view(side))))
        animator.update(math.inf)
        assert all(bool(each.wounds) == (each.health < 1) for each in animator.sprites.values())
    (fallen,) = (unit for unit in battle.view(None).units.values() if not unit.able)
    assert any(mark.grave for mark in animator.sprites[fallen.id].wounds)
    assert animator.casualties.lines == [f"{fallen.name} is dying"]


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("watched", [False, True])
@pytest.mark.parametrize("name", ["first-contact", "kestrel-relay", "pearl-harvest"])
def test_a_whole_game_loses_no_line_and_leaves_no_hunter_out_of_place(player, name, watched, seed):
    battle = load_scenario(name)
    config = exhibition(battle, Difficulty.NORMAL) if watched else MatchConfig.of(battle)
    player.window.show(screen := BattleScreen(player.window, match := Match(replace(config, seed=seed))))
    bot, animator = make_bot("greedy", config.sides[0], seed), screen.viewport.animator
    sync = animator.sync

    def check_and_sync(view):
        before = {id: sprite.at for id, sprite in animator.sprites.items()}
        sync(view)
        pack = [id for id, each in animator.sprites.items() if each.identity.miniature == "pack-hunter"]
        assert [before.get(id) for id in pack] == [animator.sprites[id].at for id in pack]

    animator.sync = check_and_sync
    while not (screen.runner.update(0.25) and match.battle.outcome):
        if view := screen.runner.waiting_on_person:
            screen.runner.play(bot.decide(view))
    assert animator.log.entries == animator.LOG(match.battle.history(match.viewer)).entries


def test_no_banner_tells_of_an_unseen_turn_that_is_slow(seat, monkeypatch):
    player = seat("a.#.m", a=QUICK, m="pack-hunter", sides=PACK)
    monkeypatch.setattr("game.match.workers.BotWorker.ready", lambda *_: False)
    player.top_screen.orders.submit(EndTurn())
    player.send()
    assert player.top_screen.match.bot_to_act
    middle = (player.layer.width / 2, player.layer.height - MARGIN - BANNER_HEIGHT / 2)
    assert not [
        at
        for canvas, at in player.layer.placed
        if FRect(at, (canvas.width, canvas.height)).inflate(200, 0).collidepoint(middle)
    ]
