"""The table of attacks, by each device."""

import re

import pygame
import pytest

from game.aegis.bots.forecast.forecast import AegisForecast
from game.aegis.commands import Suppress
from game.engine.card_and_action_types import percent
from game.engine.commands import Attack
from game.engine.events import Attacked
from game.engine.match_config import MatchConfig
from game.engine.scenario import Controller
from rules.aegis.terms import Location
from rules.terms import FireMode
from tests.support.aegis_battle import of, setup
from tests.support.input_devices import Finger, Keyboard, Mouse, Pad
from tests.support.layout_checks import assert_tidy
from tests.support.machines import card, ground, pilot
from tests.support.units import sheet

pytestmark = pytest.mark.usefixtures("unpainted")
RIFLEMAN = sheet("Assault Rifle", "Frag Grenade", skills={"Firearms: Rifles": 4}, AGI=5, AWR=30)
TOUGH = sheet("Heavy Assault Armour", FOR=30, AGI=1, AWR=1)
FIELD = ground(24, 14, a=(4, 4), m=(10, 4), n=(14, 6))
PACK = {"red": {"controller": Controller.CHIMERA}}


@pytest.fixture
def take():
    players = []

    def sit(hands=Mouse, drawing=FIELD, **details):
        units = {"a": RIFLEMAN} | {name: TOUGH for name in "mn" if name in drawing}
        config = MatchConfig.of(setup(drawing, **units | details), seed=0)
        players.append(hands.seated(config, (960, 540)))
        return players[-1]

    yield sit
    for player in players:
        player.leave()


def unit(player, name):
    return next(each for each in player.top_screen.view.units.values() if each.name == name)


def shots(player):
    return of(Attacked, player.top_screen.match.battle.history())


def row(plan):
    return f"{plan.ap} | {percent(plan.odds.hit)} | {percent(plan.odds.drop)}"


def test_every_mode_has_its_ap_hit_and_drop(take):
    player = take(m=sheet(AGI=1, AWR=1))
    player.point(player.pixel_of((10, 4)))
    view, target = player.top_screen.player, unit(player, "m").id
    for label, command in {
        "2 | Single": Attack(target),
        "3 | Burst": Attack(target, mode=FireMode.BURST),
        "4 | Full auto": Attack(target, mode=FireMode.FULL_AUTO),
        "5 | Head": Attack(target, aim=Location.HEAD),
        "5 | Torso": Attack(target, aim=Location.TORSO),
    }.items():
        assert f"{label} | {row(view.preview(command))}" in player.reads()
    assert (
        f"{row(view.preview(Attack(target)))} | {view.preview(Attack(target)).odds.damage:.1f}"
        in player.reads()
    )
    assert "6 | Suppress | 3 | – | –" in player.reads()
    assert_tidy(player)


def test_a_frames_guns_are_rows_and_a_closed_row_says_why(take):
    frame = card(gear=("Light Autocannon", "Heavy Ordnance", "Point Defence"), AWR=30)
    player = take(drawing=ground(50, 12, a=(2, 2), m=(40, 2)), a=frame, crews={"a": [pilot()]})
    player.press("action:attack")
    view = player.top_screen.player
    gun = next(action for action in view.actions if action.id.startswith("gun"))
    reason = view.objection(Attack(unit(player, "m").id, gun.aimed.weapon))
    assert f"{gun.label} | {reason}" in player.reads()
    assert any(id.startswith("attack:launch") for id in player.buttons())
    player.press(f"attack:{gun.id}")
    assert f"{gun.label}: {reason}" == player.top_screen.viewport.notice
    assert not shots(player)


def test_a_gun_that_cannot_be_aimed_has_one_row_that_says_so(take):
    player = take(a=sheet("LMG", STR=6, AWR=30))
    player.press("action:attack")
    assert "5 | Aimed | Can't be aimed | 6 | Suppress" in player.reads()


def test_the_table_stays_with_its_target_while_the_pointer_travels_over_another(take):
    player = take()
    player.point(player.pixel_of((10, 4)))
    goal = player.place_of("attack:burst")
    for cell in ((12, 5), (14, 6), (15, 7)):
        player.point(player.pixel_of(cell))
        assert "attack:burst" in player.buttons()
    player.click(goal)
    assert [(shot.target, shot.mode) for shot in shots(player)] == [(unit(player, "m").id, FireMode.BURST)]


def test_resting_on_another_enemy_makes_it_the_tables_target(take):
    player = take()
    player.point(player.pixel_of((10, 4)))
    player.point(player.pixel_of((14, 6)))
    player.send(seconds=0.3)
    player.press("attack:fire")
    assert [shot.target for shot in shots(player)] == [unit(player, "n").id]


def test_the_rows_hold_still_as_each_is_pointed_at_with_the_working_open(take):
    player = take()
    player.press("action:attack")
    player.press("working")
    rows = {id: player.place_of(id) for id in player.buttons() if id.startswith("attack:")}
    for pixel in rows.values():
        player.point(pixel)
        assert {id: player.place_of(id) for id in rows} == rows
    player.point(rows["attack:burst"])
    assert "Base | 14 | Burst | +2 | Target number | 16" in player.reads()


@pytest.mark.parametrize(
    ("hands", "presses"),
    [(Keyboard, ["Tab", "3", "Enter"]), (Pad, ["RB", "LB", "A"]), (Pad, ["RB", "X", "Down", "A"])],
)
def test_keys_and_a_pad_fire_a_row(take, hands, presses):
    player = take(hands)
    player.hit(*presses)
    assert [shot.mode for shot in shots(player)] == [FireMode.BURST]


def test_a_pad_steps_round_every_row_and_remembers_only_the_one_that_it_fires(take):
    player = take(Pad)
    planner, seen = player.top_screen.orders.planner, []
    player.hit("RB")
    for _ in range(8):
        player.hit("LB")
        seen.append(planner.selected)
    assert seen == ["burst", "full-auto", "aim", "suppress", "throw-frag-grenade", "move", "fire", "burst"]
    assert planner.last_attack is None
    player.hit("A")
    assert ([shot.mode for shot in shots(player)], planner.last_attack.action) == ([FireMode.BURST], "burst")


def test_a_finger_chooses_a_row_and_then_fires_it(take):
    player = take(Finger)
    player.click(player.pixel_of((14, 6)))
    player.press("attack:full-auto")
    assert not shots(player)
    player.press("attack:full-auto")
    assert [(shot.target, shot.mode) for shot in shots(player)] == [
        (unit(player, "n").id, FireMode.FULL_AUTO)
    ]


def test_a_unit_remembers_its_mode_and_falls_back_when_it_cannot_afford_it(take):
    player = take(drawing=ground(24, 14, a=(4, 4), m=(10, 4)))
    player.key(pygame.K_4)
    for turn in ("full auto", "burst"):
        for _ in "am":
            player.end_turn()
        if turn == "burst":
            for cell in ((4, 9), (4, 4)):
                player.click(player.find(cell))
                player.wait()
        assert player.top_screen.orders.planner.selected == "move"
        player.click(player.find((10, 4)))
        player.wait()
    assert [shot.mode for shot in shots(player)] == [FireMode.FULL_AUTO, FireMode.BURST]


def test_a_parts_bar_aims_there_and_the_aim_is_remembered(take):
    player = take(drawing=ground(24, 14, a=(4, 4), m=(10, 4)))
    player.press("action:attack")
    player.press("part:left-leg")
    for _ in "am":
        player.end_turn()
    player.click(player.find((10, 4)))
    assert [shot.location for shot in shots(player)] == [Location.LEFT_LEG]


def test_the_last_column_and_the_area_previews_say_what_happens_to_the_danger(take):
    drawing = ground(24, 14, a=(4, 4), d=(10, 6), m=(11, 6), n=(11, 7))
    player = take(drawing=drawing, d=sheet(AGI=1, AWR=1), m="pack-hunter", n="pack-hunter", sides=PACK)
    forecast, friend, target = (
        player.top_screen.player.forecast(player.top_screen.viewport.forecast_source.opposition),
        unit(player, "d").id,
        unit(player, "m").id,
    )
    burst, suppress = Attack(target, mode=FireMode.BURST), Suppress((11, 6))
    now, *after = (
        percent(each[friend]) for each in (forecast.dangers, *map(forecast.dangers_after, (burst, suppress)))
    )
    assert now not in after
    player.point(player.pixel_of((11, 6)))
    assert f"D DOWN | {now} now" in player.reads()
    assert f"Burst | {row(player.top_screen.player.preview(burst))} | {after[0]}" in player.reads()
    player.send()
    assert f"Suppress | 3 | – | – | {after[1]}" in player.reads()
    player.key(pygame.K_6)
    assert f"d: {now} to {after[1]}" in player.reads()
    assert f"{after[1]} | DOWN, FROM {now}" in player.reads()
    player.key(pygame.K_7)
    thrown = player.top_screen.orders.preview(player.top_screen.player).command
    assert f"d: {now} to {percent(forecast.dangers_after(thrown)[friend])}" in player.reads()


def test_enter_never_moves_a_soldier_who_has_chosen_an_attack(take):
    player = take()
    player.point(player.pixel_of((4, 8)))
    player.key(pygame.K_3)
    player.key(pygame.K_RETURN)
    player.wait()
    assert unit(player, "a").footprint.cell == (4, 4)


def test_the_column_is_for_the_soldier_who_is_helped_and_a_line_names_one_who_is_worse_off(take, monkeypatch):
    drawing = ground(24, 14, a=(4, 4), d=(10, 6), m=(11, 6), n=(11, 7))
    player = take(drawing=drawing, d=sheet(AGI=1, AWR=1), m="pack-hunter", n="pack-hunter", sides=PACK)
    shifted = {unit(player, "d").id: 0.0, unit(player, "a").id: 1.0}
    monkeypatch.setattr(AegisForecast, "dangers_after", lambda *_: shifted)
    player.point(player.pixel_of((11, 6)))
    assert "D DOWN" in player.reads() and re.search(r"Single raises a from \S+% to 100% down", player.reads())


@pytest.mark.parametrize(("change", "line"), [(0, "no attack on it helps d"), (0.1, "raises d from")])
def test_a_line_says_when_an_attack_is_no_help(take, monkeypatch, change, line):
    def dangers_after(forecast, command):
        return {id: danger + change * (danger > 0.2) for id, danger in forecast.dangers.items()}

    monkeypatch.setattr(AegisForecast, "dangers_after", dangers_after)
    drawing = ground(24, 14, a=(0, 0), d=(10, 6), m=(11, 6), n=(11, 7))
    player = take(drawing=drawing, d=sheet(AGI=1, AWR=1), m="pack-hunter", n="pack-hunter", sides=PACK)
    player.point(player.pixel_of((11, 6)))
    assert line in player.reads()


def test_the_column_is_for_the_target_s_victim_though_another_is_helped_more(take, monkeypatch):
    def dangers_after(forecast, command):
        return {id: each - (0.1 if each > 0.2 else 0.5) for id, each in forecast.dangers.items()}

    monkeypatch.setattr(AegisForecast, "dangers_after", dangers_after)
    drawing = ground(24, 14, a=(0, 0), d=(10, 6), m=(11, 6), n=(11, 7))
    player = take(drawing=drawing, d=sheet(AGI=1, AWR=1), m="pack-hunter", n="pack-hunter", sides=PACK)
    player.point(player.pixel_of((11, 6)))
    assert "D DOWN" in player.reads()
