"""Each ending is worded from the reader's side."""

import pytest

from game.engine.commands import Attack, Concede, Extract, Move
from game.engine.organiser_edits import CallTime
from game.engine.scenario import Controller, Goal, Objective
from game.grid.cells import Area
from game.match.outcome_text import describe_ending
from game.ui.screens.debrief.screen import DebriefScreen
from game.ui.screens.replay.transcript import transcript
from rules.aegis.health import injury
from rules.aegis.units.body import Life
from tests.support.aegis_battle import AegisBattle, setup
from tests.support.kiosk import booth, sit_down
from tests.support.units import sheet

GATE = Area(2, 0, 1, 1)
REACH = Objective(Goal.REACH, area=GATE, place="the gate")
KILLER = sheet("Battle Rifle", AGI=20, AWR=20)
HUNTERS = {"red": {"controller": Controller.GREEDY}}


def aiming(drawing, *objectives, **details):
    return AegisBattle(drawing, sides={"blue": {"objectives": objectives}}, **details)


def played(field, mark, *commands):
    field.turn_of(mark)
    for command in commands:
        field.play(command)
    return field


def after_falls(field, *marks, life=Life.DYING):
    for mark in marks:
        field.become(mark, lambda who: injury.fall(who).with_body(life=life))
    return called(field)


def called(field):
    field.edit(CallTime())
    return field


def shot_down():
    field = AegisBattle("a...m", a=sheet(FOR=1), m=KILLER, typing_dice=["red"]).turn_of("m")
    field.play(Attack(field["a"].id), 9, 4, 8)
    return field


ENDINGS = {
    "wiped out": (shot_down, "Your squad fell", "Objective met: Drop every enemy", "Blue fell"),
    "both wiped out": (
        lambda: after_falls(AegisBattle("a#m"), "a", "m"),
        "Your squad and Red fell together",
        "Your squad and Blue fell together",
        "Blue and Red fell together",
    ),
    "an objective": (
        lambda: played(aiming("a..#m", REACH), "a", Move((2, 0))),
        "Objective met: Reach the gate",
        "Blue met the objective: Reach the gate",
        "Blue met the objective: Reach the gate",
    ),
    "a named target": (
        lambda: after_falls(aiming("a#mn", Objective(Goal.ELIMINATE, target="m")), "m"),
        "Objective met: Drop m",
        "m fell",
        "m fell",
    ),
    "a concession": (
        lambda: played(AegisBattle("a#m"), "a", Concede("blue")),
        "You conceded",
        "Blue conceded",
        "Blue conceded",
    ),
    "too few": (
        lambda: after_falls(aiming("ad.#m", Objective(Goal.EXTRACT, area=GATE, count=2)), "d"),
        "Your squad had too few left to get out",
        "Blue had too few left to get out",
        "Blue had too few left to get out",
    ),
    "too late": (
        lambda: after_falls(
            aiming("ad.#m", Objective(Goal.RESCUE, area=GATE, target="d")), "d", life=Life.DEAD
        ),
        "Your squad came too late for d",
        "Blue came too late for d",
        "Blue came too late for d",
    ),
    "gone with work undone": (
        lambda: played(
            aiming("..a#m", Objective(Goal.EXTRACT, area=GATE), Objective(Goal.ELIMINATE)), "a", Extract()
        ),
        "Your squad had nobody left on the field",
        "Blue had nobody left on the field",
        "Blue had nobody left on the field",
    ),
    "out of rounds": (
        lambda: AegisBattle("a#m", rounds=1).until_round(2),
        *["Time is up, and nobody has won"] * 3,
    ),
    "called level": (lambda: called(AegisBattle("a#m")), *["Time is up, and nobody has won"] * 3),
    "called ahead": (
        lambda: called(aiming("a#m", Objective(Goal.SURVIVE, rounds=9)).until_round(3)),
        "Time is up, with your squad ahead",
        "Time is up, with Blue ahead",
        "Time is up, with Blue ahead",
    ),
    "one of three sides is left": (
        lambda: after_falls(AegisBattle("a#m#u"), "a", "u"),
        "Your squad fell",
        "Objective met: Drop every enemy",
        "Blue and Green fell",
    ),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_ending_reads_rightly_for_each_side_and_for_an_onlooker(ending):
    play, *expected = ENDINGS[ending]
    field = play()
    entities = field.snapshot().state.entities
    assert [describe_ending(field.setup, entities, reader) for reader in ("blue", "red", None)] == expected


@pytest.mark.parametrize(("victim", "bot"), [("a", "red"), ("m", "blue")])
def test_the_debrief_tells_a_wiped_out_player_that_their_squad_fell(seat, unpainted, victim, bot):
    units = {"a": KILLER, "m": KILLER, victim: sheet(FOR=1)}
    hunt = Objective(Goal.ELIMINATE, label="Hunt them down")
    player = seat("a...m", **units, sides={bot: {"controller": Controller.GREEDY, "objectives": (hunt,)}})
    assert isinstance(player.top_screen, DebriefScreen)
    player.send()
    assert "DEFEAT | Your squad fell" in player.reads()
    assert "Hunt them down" not in player.reads()


def test_a_replay_words_the_ending_for_the_side_that_is_watched(seat, unpainted):
    player = seat("a...m", a=sheet(FOR=1), m=KILLER, sides=HUNTERS)
    replay = player.top_screen.match.replay()
    told = [list(transcript(replay, side))[-2:] for side in ("blue", None)]
    assert told == [["  The battle is over", f"  {words}"] for words in ("Your squad fell", "Blue fell")]
    player.press("replay")
    player.wait()
    player.top_screen.playback.view_as("blue")
    player.top_screen.playback.seek_round(9)
    player.send()
    assert "Your squad fell" in player.reads()


def test_the_kiosks_score_tells_a_wiped_out_visitor_that_their_squad_fell(unpainted):
    player = sit_down(booth([setup("a...m", a=sheet(FOR=1), m=KILLER, sides=HUNTERS)]))
    player.send()
    words = player.reads()
    player.leave()
    assert "YOUR SCORE" in words and "Your squad fell" in words and "Objective met" not in words
