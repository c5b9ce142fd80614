"""A side with fog numbers its enemies as it meets them, and is told who was who once the battle is over."""

import re
from pathlib import Path

import pytest

from game.aegis.commands import Steer, Urge
from game.aetherfall.commands import Defend
from game.api import Battle, load_scenario
from game.content.save_format import read_save
from game.engine.commands import Answer, Attack, Concede, Move
from game.engine.events import Acted
from game.engine.organiser_edits import Relocate
from game.engine.scenario import Force
from game.grid.areas import cells_within
from game.ui.board.camera import Camera
from game.ui.screens.debrief.screen import DebriefScreen
from game.ui.screens.replay.playback import RENUMBERED
from game.ui.screens.replay.screen import ReplayScreen
from rules.aetherfall.terms import Guard
from tests.cli.test_secrets import match_of, store
from tests.support import secret_pairs
from tests.support.aegis_battle import BOTH, AegisBattle, of
from tests.support.aetherfall_battle import AetherfallBattle
from tests.support.player import Player
from tests.support.units import sheet

GUARDS = tuple(Force("n", at, "Guard") for at in ((17, 4), (11, 3), (1, 0), (8, 0)))
"""Blue sees only the third."""
LEADER = sheet("Pistol", talents=("Voice of Command",))


def guarded(game=AegisBattle, **details):
    return secret_pairs.yards(game, red={"units": GUARDS}, **details)


def names(battle, side):
    return [
        (unit.name, unit.identity.number) for unit in battle.view(side).units.values() if unit.side == "red"
    ]


@pytest.mark.parametrize("game", [AegisBattle, AetherfallBattle])
def test_enemies_are_numbered_as_they_are_met_and_keep_their_names(game):
    battle = guarded(game)
    first = battle["Guard 1"].id
    assert names(battle, "blue") == [("Guard", 1)]
    battle.edit(Relocate(first, (4, 4)))
    assert names(battle, "blue") == [("Guard 2", 2), ("Guard", 1)]
    battle.edit(Relocate(first, (17, 4)))
    assert [each.identity.name for each in battle.view("blue").last_known] == ["Guard 2"]
    battle = game.resume(battle.snapshot(), battle.steps)
    battle.edit(Relocate(first, (4, 4)))
    assert names(battle, "blue") == [("Guard 2", 2), ("Guard", 1)]
    assert names(battle, "red") == names(battle, None) == [(f"Guard {n}", n) for n in (1, 2, 3, 4)]


@pytest.mark.parametrize("side", ["squad", None])
def test_a_kind_that_a_director_may_send_several_of_is_numbered_from_the_first(side):
    views = (Battle(load_scenario("first-contact"), seed).view(side) for seed in range(4))
    beasts = [each for view in views for each in view.units.values() if each.side != "squad"]
    assert beasts and all(each.name == f"{each.identity.group} {each.identity.number}" for each in beasts)


def test_a_side_without_fog_uses_the_true_names():
    battle = AegisBattle(secret_pairs.YARDS, sides={"red": {"units": GUARDS}}, open_table=BOTH)
    assert names(battle, "blue") == names(battle, None)


def test_each_side_hears_its_own_name_for_the_second_unit_in_a_deed():
    battle = secret_pairs.yards(AegisBattle, m=LEADER, red={"units": (*GUARDS, Force("m", (2, 0), "m"))})
    battle.turn_of("m").play(Urge(battle["Guard 3"].id))
    deeds = {side: of(Acted, battle.history(side))[-1].deed for side in (*BOTH, None)}
    assert deeds == {"blue": "urges Guard on", "red": "urges Guard 3 on", None: "urges Guard 3 on"}


def test_a_deed_does_not_name_an_unseen_unit():
    battle = secret_pairs.yards(AegisBattle, "a...n...m", n=LEADER, sight=5)
    battle.turn_of("n").play(Urge(battle["m"].id))
    deeds = [of(Acted, battle.history(side))[-1].deed for side in BOTH]
    assert deeds == ["urges someone on", "urges m on"]


def test_a_behemoth_keeps_a_grudge_that_its_side_is_not_shown():
    battle = secret_pairs.yards(AegisBattle, a="behemoth", sizes={"a": 1}, sight=5)
    culprit = battle["p"].id
    battle.turn_of("a").become("a", lambda state: state.with_stance(grudge=culprit, battered_by=(culprit,)))
    assert battle.view("blue").actor.state.stance.battered_by == ()
    battle.play(Steer((0, 4)))
    assert (battle["a"].state.stance.grudge, battle["a"].state.stance.battered_by) == (culprit, (culprit,))


def test_a_charm_keeps_a_caster_that_its_bearer_is_not_shown():
    battle = secret_pairs.who_laid_a_charm_unseen(AetherfallBattle, secret=True)
    battle.turn_of("a").play(Defend(Guard.EVERYTHING))
    assert battle.view("blue").units[battle["a"].id].state.stance.enchantments[0].caster == 0
    assert [each.caster for each in battle["a"].state.stance.enchantments] == [battle["m"].id]


def test_the_count_does_not_tell_when_an_unseen_unit_declares():
    shown = []
    for to in ((11, 1), (7, 0)):
        battle = secret_pairs.yards(AetherfallBattle, secret_pairs.YARDS.replace("m", ".").replace("n", "."))
        battle.become("a", lambda state: state.with_stance(delay=3)).turn_of("a").play(Move((4, 4)))
        battle.turn_of("p").play(Move(to))
        battle.turn_of("p")
        shown.append((battle.view(None).count, battle.view("blue").count))
    assert shown[0][0] != shown[1][0]
    assert shown[0][1] == shown[1][1]


@pytest.mark.parametrize("name", ["raid.save", "duel.save"])
def test_a_save_from_before_aliases_goes_on_with_the_true_names(name):
    save = read_save(Path(__file__).parents[1] / "fixtures/format-1" / name)
    battle = Battle.resume(save.snapshot, save.steps)
    while battle.view(None).decision:
        battle.apply(Answer())
    side = save.config.people[0]
    last = [unit for unit in battle.view(None).units.values() if unit.side != side][-1]
    battle.edit(Relocate(last.id, next(beside(battle.view(None), battle.view(side).allies[0]))))
    assert last.id in battle.view(side).units
    for id, unit in battle.view(side).units.items():
        assert unit.identity == battle.view(None).units[id].identity


def beside(view, unit):
    taken = {each.footprint.cell for each in view.units.values()}
    cells = cells_within(view.terrain, unit.footprint, 2)
    return ((x, y) for x, y in cells if (x, y) not in taken and view.terrain.standable[y, x])


def test_a_transcript_has_a_sides_own_names_or_a_key_to_them(run):
    battle = guarded().turn_of("Guard 3")
    battle.play(Move((2, 0)))
    move = " · Walk from 1, 0 to 2, 0"
    for terms in ({}, {"hot_seat": True, "secrets": True}):
        store(match_of(battle, **terms))
        assert f"Guard{move}" in run("replay battle.jsonl --text").rows
    battle.apply(Concede("blue"))
    store(match_of(battle))
    assert f"Guard{move}" in run("replay battle.jsonl --text --side blue").rows
    assert {f"Guard 3{move}", "Blue knew Guard 3 as Guard."} <= set(run("replay battle.jsonl --text").rows)


def test_a_debrief_and_a_replay_keep_the_names_that_a_lone_player_saw(monkeypatch):
    monkeypatch.setattr("game.ui.board.terrain.TerrainView.draw", lambda *_: None)
    battle, player = guarded(), Player()
    battle.turn_of("a").play(Attack(battle["Guard 3"].id))
    battle.apply(Concede("blue"))

    def debrief(**terms):
        player.window.show(
            DebriefScreen(player.window, match_of(battle, **terms), Camera((640, 360), 0, 0, 20))
        )
        player.send()
        player.press("tab:dice")
        return re.findall(r"(?:Seen as )?Guard(?: \d)?", player.reads())

    assert debrief() == ["Guard", "Guard 2", "Guard 3", "Guard 4"]
    assert debrief(hot_seat=True, secrets=True) == [
        "Guard 1",
        "Guard 2",
        "Guard 3",
        "Seen as Guard",
        "Guard 4",
    ]
    player.window.show(ReplayScreen(player.window, match_of(battle).replay()))
    assert player.top_screen.view.side == "blue"
    player.top_screen.playback.view_as(None)
    player.send()
    assert RENUMBERED in player.reads()
    player.leave()
