"""Aetherfall in the window."""

import pygame
import pytest
from msgspec.structs import replace

from game.aetherfall.commands import Cast
from game.api import Battle, events
from game.content.scenarios import load_scenario
from game.engine.commands import Move
from game.engine.match_config import Difficulty, MatchConfig
from game.match.match import Match
from game.rulesets import make_bot
from game.text.aetherfall.reference_articles import articles
from game.text.glossary import explain
from game.text.glossary_entries import UNKNOWN
from game.ui.board.out_of_sight import Concern
from game.ui.board.plan_overlay import PlanOverlay
from game.ui.rulesets import PRESENTATIONS
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.debrief.screen import DebriefScreen
from game.ui.screens.kiosk.attract_loop import exhibition
from game.ui.screens.replay.screen import ReplayScreen
from game.ui.screens.replay.transcript import transcript
from game.ui.toolkit.input.key_bindings import HINT
from rules.aetherfall.terms import Tag
from tests.support.aetherfall_battle import AETHER, duel_setup, profile
from tests.support.layout_checks import assert_tidy
from tests.support.player import Player
from tests.support.soaks import some_soaking
from tests.ui.screens.battle.test_whole_game import carry_out

YARD = """
..............
.da........m..
..............
"""


def seated(a="aldric", size=(1280, 720), table_dice=False, **units):
    """Everyone is a person at an open table, and `a` declares first."""
    nimble = profile("Revolver", PC=3, wounds=6)
    setup = duel_setup(YARD, a=a, **{"d": nimble, "m": nimble} | units)
    player = Player.seated(replace(MatchConfig.of(setup, seed=1), table_dice=table_dice), size)
    player.ids = {unit.name: unit.id for unit in player.top_screen.view.units.values()}
    return player


def point_at(player, mark):
    player.point(player.find(player.top_screen.view.units[player.ids[mark]].footprint.cell))


def column_of(player, label):
    """The heading over the rightmost token of a label."""
    layer = player.layer
    track = next(box for spot, box in layer.hotspots() if spot.id == "term:Balance" and box.width > 500)
    placed = ((text, box.move(at)) for canvas, at in layer.placed for text, box in canvas.words)
    words = [
        (text, box)
        for text, box in placed
        if box.bottom < track.top and track.left < box.centerx < track.right
    ]
    x = max(box.centerx for text, box in words if text == label)
    return min((abs(box.centerx - x), text) for text, box in words if box.bottom < layer.area.top + 30)[1]


def test_pointing_at_an_enemy_shows_the_odds_and_where_the_shot_would_land(unpainted):
    player = seated("mira")
    point_at(player, "m")
    assert all(
        each in player.reads()
        for each in ("57%", "Malfunction 10%, at Reliability 90", "Balance −2", "WOUNDS", "28/28")
    )
    assert column_of(player, "Arc Pistol") == "3"
    player.point(player.place_of("action:aim"))
    assert column_of(player, "Aimed shot") == "5"
    player.leave()


def test_a_spell_shows_each_tier_and_backlash_and_can_be_cast_on_a_friend(unpainted):
    player = seated()
    player.press("action:spells-aid")
    player.press("action:spell-shield")
    point_at(player, "d")
    shown = player.reads()
    assert "Weak | 3 EP · 5% backlash | 11%" in shown and "Misfire | 3 EP · 5% backlash | 37%" in shown
    assert "63% | TO CAST | 10% | BACKLASH" in shown and "EXHAUSTION" in shown
    player.click(player.window.pointer)
    player.wait()
    assert player.top_screen.view.units[player.ids["a"]].token.command == Cast("Shield", player.ids["d"])
    assert column_of(player, "Shield") == "3"
    player.leave()


def test_real_dice_are_typed_as_tens_and_units_and_the_spell_can_then_be_pushed(unpainted):
    player = seated(table_dice=True)
    player.press("action:spells-harm")
    point_at(player, "m")
    player.click(player.window.pointer)
    player.wait()
    while not player.top_screen.view.decision:
        player.end_turn()
    assert "Casting, tens" in player.reads()
    for face in (4, 10):
        player.press(f"answer:{face}")
        player.wait()
    assert all(
        each in player.reads()
        for each in ("Force on m is Standard", "Lower to Weak", "Push to Strong", "8 EP", "30% backlash")
    )
    assert_tidy(player)
    player.key(pygame.K_3)
    player.wait()
    (loosed,) = (
        each for each in player.top_screen.match.battle.history() if isinstance(each, events.SpellLoosed)
    )
    assert (loosed.tier, loosed.pushed) == (3, True)
    player.leave()


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_a_casters_screen_is_tidy_and_every_term_on_it_is_explained(size, unpainted):
    player = seated("hexer", size, m="enforcer")
    while player.top_screen.player.actor.name != "a":
        player.end_turn()
    for button, mark in (("spells-harm", "m"), ("spells-aid", "d"), ("spells-weave", "m"), ("fire", "m")):
        player.press(f"action:{button}")
        point_at(player, mark)
        assert_tidy(player)
        assert not [spot.tip for spot, _ in player.layer.hotspots() if UNKNOWN in spot.tip]
    player.leave()


@pytest.mark.parametrize("name", some_soaking(["the-generator", "alley-ambush", "spark-and-spell"], quick=()))
def test_all_that_the_veteran_would_do_can_be_done_through_the_window_and_watched_again(name, unpainted):
    setup = load_scenario(name)
    player = Player.seated(MatchConfig.of(setup, seed=2), (960, 540))
    match, advisers = (
        player.top_screen.match,
        {side.id: make_bot("veteran", side.id, 2) for side in setup.scenario.sides},
    )
    battle = match.battle
    while isinstance(player.top_screen, BattleScreen):
        twin, told = Battle.resume(battle.snapshot()), len(battle.history())
        happened = twin.apply(command := advisers[battle.to_act].decide(view := battle.view(battle.to_act)))
        assert all(
            explain(each, view.book)[1] != UNKNOWN for id in view.units for each in view.card(id).conditions
        )
        # With the pace fixed, a figure doesn't hide the cell behind it.
        carry_out(
            player, Move(command.to, view.preview(command).pace) if isinstance(command, Move) else command
        )
        assert battle.history()[told : told + len(happened)] == happened, command
        player.wait()
    assert isinstance(player.top_screen, DebriefScreen)
    loosed = sum(isinstance(event, events.SpellLoosed) for event in battle.history())
    assert sum(" casts " in line or " pushes " in line for line in transcript(match.replay())) == loosed > 0
    player.window.show(ReplayScreen(player.window, match.replay(), side=setup.scenario.sides[-1].id))
    while not player.top_screen.playback.finished:
        player.send(seconds=2)
    player.leave()


def test_the_booth_captions_its_rolls():
    match, look = (
        Match(replace(exhibition(load_scenario("spark-and-spell"), Difficulty.NORMAL), seed=1)),
        PRESENTATIONS["aetherfall"],
    )
    rolls = {}
    while len(rolls) < 2:
        rolls |= {
            type(each): each
            for each in match.play_bot()
            if isinstance(each, events.Attacked | events.SpellCast)
        }
    for roll in rolls.values():
        assert f"It needs {roll.check.target} or less" in look.caption(roll, str).text


def test_the_reference_has_both_books_and_an_article_for_every_row():
    assert {*AETHER.spells, *AETHER.weapons, *AETHER.armour, *(tag.label for tag in Tag)} <= {
        each.title for each in articles(AETHER)
    }
    player = Player()
    player.window.go_home()
    player.send()
    for id in ("rules", "book:aetherfall", "section:Spells"):
        player.press(id)
    assert "Strong, 6 EP: 3d8 damage, 2 m radius." in player.reads()
    assert_tidy(player)
    player.leave()


def test_the_labels_of_declared_actions_keep_off_the_figures_and_the_rings(monkeypatch):
    player = Player.seated(MatchConfig.of(load_scenario("alley-ambush"), seed=1))
    while not player.top_screen.player.count:
        player.key(HINT)
        player.key(HINT)
        player.wait()
        while player.top_screen.runner.waiting_on_person.decision:
            player.key(pygame.K_RETURN)
            player.wait()
    monkeypatch.setattr(PlanOverlay, "draw_labels", lambda *_: None)
    player.send()
    drawn = player.top_screen.viewport.labels.drawn
    chests = [
        each.chest(player.top_screen.viewport.camera)
        for each in player.top_screen.viewport.animator.visible_sprites.values()
    ]
    assert len(drawn) >= 4
    assert all(
        len(box.collidelistall(drawn)) == 1 and not any(map(box.collidepoint, chests)) for box in drawn
    )


def test_an_objective_under_the_track_is_pointed_to(unpainted):
    player = Player.seated(MatchConfig.of(load_scenario("the-generator"), seed=1), (1920, 1080))
    viewport = player.top_screen.viewport
    viewport.camera.x, viewport.camera.y = 48, 9 + 470 / viewport.camera.zoom
    player.send()
    assert Concern.OBJECTIVE in [marker.members[0].concern for marker in viewport.markers.shown]


@pytest.mark.parametrize("caster", ["sera", "aldric", "wardwright"])
def test_a_group_of_spells_is_on_the_same_key_for_every_caster(caster, unpainted):
    player = seated(caster)
    keys = {spot.id: spot.keys for spot, _ in player.layer.hotspots()}
    groups = [keys[f"action:spells-{each}"] for each in ("harm", "aid", "weave")]
    assert groups == [(pygame.K_3,), (pygame.K_4,), (pygame.K_6,)]
    player.leave()
