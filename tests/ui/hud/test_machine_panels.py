"""The cards of Frames and vehicles, the Vitality bar, and the offer of a reroll."""

import pygame

from game.engine.events import Attacked
from tests.support.aegis_battle import of
from tests.support.machines import card, ground, pilot
from tests.support.units import sheet

SLOW = sheet(AGI=1, AWR=1)


def piloting(seat, **details):
    details = {"a": card(AWR=30, redundancy=1), "m": SLOW, "crews": {"a": [pilot()]}} | details
    return seat(ground(40, 12, a=(2, 2), m=(24, 2)), **details)


def whole_card(player):
    player.key(pygame.K_F7)
    return player.reads()


def test_a_frames_card_shows_its_systems_link_and_bleed(seat):
    reads = whole_card(piloting(seat))
    for word in ("Sensors", "Comms", "Reactor", "Link", "Bleed", "DR 12"):
        assert word.lower() in reads.lower()


def test_a_vehicles_card_shows_its_integrity_and_who_sits_where(seat):
    player = piloting(seat, a="hover-apc", crews={"a": ["driver", "trooper"]})
    player.click(player.find((3, 3)), 3)
    reads = player.reads().lower()
    assert all(word in reads for word in ("integrity", "driver | a1", "gunner | a2"))


def test_a_behemoths_vitality_is_always_on_show(seat):
    player = piloting(seat, m="behemoth")
    meter = next(
        player.top_screen.view.card(each.id).meter
        for each in player.top_screen.view.units.values()
        if each.name == "m"
    )
    assert f"{meter.full}/{meter.full}" in player.reads()


def test_a_miss_stops_the_battle_with_the_offer_of_a_reroll(seat):
    for seed in range(30):
        player = piloting(seat, m=sheet(AGI=1, AWR=1, FOR=30), a=card(AWR=30, AGI=1), seed=seed, light="dark")
        player.key(pygame.K_TAB)
        player.key(pygame.K_RETURN)
        player.wait()
        if "to pass this time" in player.reads():
            break
    assert "Bleed would be 1" in player.reads()
    battle = player.top_screen.match.battle
    player.key(pygame.K_y)
    player.wait()
    assert not battle.view(None).decision
    assert of(Attacked, battle.history())
    frame = next(unit for unit in battle.view(None).units.values() if unit.name == "a")
    assert frame.state.mind.body.bleed == 1


def test_the_card_counts_siege_modes_dr(seat):
    assert "DR 14" in whole_card(piloting(seat, a=card("siege-mode", AWR=30)))


def test_a_frame_goes_to_the_nearest_place_that_covers_the_click(seat):
    player = seat(
        ground(40, 12, a=(2, 2), m=(34, 2), things=[("#", 10, 0, 1, 12)]),
        a=card(AWR=30),
        m=SLOW,
        crews={"a": [pilot()]},
    )
    player.click(player.find((9, 3)))
    player.wait()
    assert player.top_screen.player.actor.footprint.cell == (7, 2)


def test_a_jump_has_its_line_in_the_short_log(seat):
    player = piloting(seat, a=card(AWR=30, jumps=2))
    player.press("action:jump")
    player.click(player.find((13, 3)))
    player.wait()
    assert "a jumps · 10 m" in player.reads()
