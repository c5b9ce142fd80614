"""The board names the Dying, keeps dice and words off the figures, and marks suppressed ground."""

import math
from itertools import combinations

import pygame
import pytest

from game.aegis.commands import Suppress
from game.aegis.events import Checked
from game.engine.card_and_action_types import percent
from game.engine.commands import Attack, Treat
from game.engine.match_config import MatchConfig
from game.engine.scenario import Controller, DirectedUnit, Director, Goal, Objective
from game.grid.cells import Area
from game.match.match import Match
from game.ui.aegis.suppression_marks import OWN_FIRE
from game.ui.board import ground_marks
from game.ui.board.effects import DiceEffect, FloatingText
from game.ui.board.plates import Plate
from rules.aegis.health.injury import fall
from tests.support.aegis_battle import AegisBattle, of, setup
from tests.support.legibility import show
from tests.support.machines import ground
from tests.support.player import Player
from tests.support.units import sheet

pytestmark = pytest.mark.usefixtures("unpainted")
QUICK = sheet("Assault Rifle", AGI=7, AWR=30, STR=5)
MARKSMAN = sheet("Assault Rifle", AGI=15, AWR=30, STR=5)
MOB = ground(90, 50, a=(39, 25), m=(41, 25), n=(41, 24), p=(41, 26), q=(42, 25))


def test_the_dying_have_a_plate_with_their_clock_which_follows_them_off_screen(monkeypatch):
    drawing, plates = ground(120, 50, a=(40, 25), d=(44, 25), m=(55, 25)), []
    monkeypatch.setattr(Plate, "place", lambda plate, *_: plates.append(plate[:2]))
    battle = AegisBattle(drawing, a=QUICK, d=sheet(FOR=3)).become("d", fall).turn_of("a")
    show(player := Player(), Match(MatchConfig.of(setup(drawing, a=QUICK)), battle))
    assert ("d · 3 rounds", "Dying. a has no Trauma Kit") in plates
    player.drag(-900, 0)
    assert "D · DYING, 3 ROUNDS" in player.reads()
    player.leave()


def test_only_the_most_urgent_casualty_has_a_button_which_goes_there_and_then_stabilises(monkeypatch):
    drawing, plates = ground(60, 30, a=(20, 15), d=(24, 15), e=(20, 19), m=(55, 15)), []
    monkeypatch.setattr(Plate, "place", lambda plate, *_: plates.append(plate[:2]))
    medic = sheet("Pistol", "Trauma Kit", skills={"Medicine: Trauma": 4}, AGI=7, AWR=30)
    battle = AegisBattle(drawing, a=medic, d=sheet(FOR=3), e=sheet(FOR=5))
    battle.become("d", fall).become("e", fall).turn_of("a")
    show(player := Player(), Match(MatchConfig.of(setup(drawing, a=medic)), battle))
    assert {("d · 3 rounds", "a can reach them: 1 AP"), ("e · dying, 5 rounds", "")} <= set(plates)
    assert "Stabilise d | Go there: 1 AP" in player.reads() and "Stabilise e" not in player.reads()
    player.key(pygame.K_t)
    player.wait()
    odds = percent(player.top_screen.player.preview(Treat(battle["d"].id)).check.chance)
    assert f"Stabilise d | 2 AP · {odds}" in player.reads()
    player.key(pygame.K_t)
    assert of(Checked, battle.history("blue"))[-1].unit == battle["a"].id
    player.leave()


def test_dice_and_words_keep_off_a_mob_and_each_other(seat):
    player = seat(MOB, a=MARKSMAN)
    screen, most = player.top_screen, 0
    target = next(each for each in screen.view.units.values() if each.footprint.cell == (41, 25))
    screen.orders.submit(Attack(target.id))
    while screen.viewport.animator.busy:
        player.send(seconds=0.15)
        viewport = screen.viewport
        worded = [each for each in viewport.animator.effects if isinstance(each, DiceEffect | FloatingText)]
        drawn, most = viewport.labels.drawn, max(most, len(worded))
        assert len(drawn) >= len(worded)
        assert not any(one.colliderect(other) for one, other in combinations(drawn, 2))
        assert all(box.collidelist(viewport.board.figure_boxes) < 0 for box in drawn)
    assert most >= 2


def test_suppressed_ground_has_marks_inside_it_and_none_behind_the_gun(seat):
    player = seat(ground(60, 30, a=(20, 15), m=(34, 15)), a=QUICK)
    player.top_screen.orders.submit(Suppress((34, 15)))
    player.top_screen.viewport.animator.update(math.inf)
    player.wait()
    player.window.surface.fill("black")
    player.send(seconds=0)

    def is_marked(cell):
        two_metres = 2 * player.top_screen.viewport.camera.zoom
        around = pygame.Rect(player.pixel_of(cell), (0, 0)).inflate(two_metres, two_metres)
        pixels = pygame.surfarray.array3d(player.window.surface.subsurface(around))
        return (abs(pixels - pygame.Color(OWN_FIRE)[:3]).max(axis=2) < 60).any()

    assert is_marked((30, 14)) and is_marked((30, 17)) and not is_marked((16, 14))


def test_a_signalled_arrival_is_marked_on_the_ground_and_at_the_edge_when_it_is_off_screen(monkeypatch):
    areas = []
    monkeypatch.setattr(
        "game.ui.board.ground_marks.draw_area", lambda *args: areas.append((args[3], args[5]))
    )
    director = Director(
        (DirectedUnit("pack-hunter"),), budget=1, entrances=((50, 25),), waves=1, rounds=(2, 2)
    )
    drawing = ground(120, 50, a=(40, 25), m=(119, 0))
    details = {"a": QUICK, "sides": {"red": {"director": director, "controller": Controller.CHIMERA}}}
    battle = AegisBattle(drawing, **details).turn_of("a")
    show(player := Player(), Match(MatchConfig.of(setup(drawing, a=QUICK)), battle))
    assert (Area(48, 23, 5, 5), "Arriving next round") in areas
    player.drag(900, 0)
    assert "ARRIVING NEXT ROUND · 10 m" in player.reads()
    player.leave()


@pytest.mark.parametrize(("burrowed", "name"), [(False, "yard · contested"), (True, "yard")])
def test_ground_is_not_called_contested_by_something_under_it(monkeypatch, burrowed, name):
    names = []
    monkeypatch.setattr(ground_marks, "draw_area", lambda *args: names.append(args[5]))
    hold = Objective(Goal.HOLD, area=Area(0, 0, 9, 3), rounds=5, place="the yard")
    battle = AegisBattle(
        ground(9, 3, a=(0, 0), m=(6, 0)), m="burrower", sides={"blue": {"objectives": (hold,)}}
    )
    view = battle.become("m", lambda who: who.with_stance(burrowed=burrowed)).view("blue")
    units = [battle["a"], battle["m"]]
    ground_marks.draw_objectives(None, None, view.terrain, view.objectives, units)
    assert names == [name]
