"""The score's samples, its fades, and which mood a battle has."""

from concurrent.futures import Future
from contextlib import closing

import numpy as np
import pytest
from pygame.mixer import Channel

from game.ui.shared.battle_mood import LINGER_SECONDS, BattleMood
from game.ui.sound import Cue, Mood, Speaker
from game.ui.sound.recipes import PIECES
from game.ui.sound.sound_cache import load_piece, load_sounds
from game.ui.sound.speaker import VOICES
from game.ui.sound.synth import SAMPLE_RATE
from tests.support.aegis_battle import BOTH, AegisBattle

FRAME = 1 / 60


@pytest.fixture
def asked(monkeypatch):
    """The pieces that were asked for. Each is a minute of silence, ready at once."""
    asked, piece = [], Future()
    piece.set_result(np.zeros((60 * SAMPLE_RATE, 2), np.int16))
    monkeypatch.setattr("game.ui.sound.score_player.load_piece", lambda mood: asked.append(mood) or piece)
    return asked


@pytest.fixture
def speaker(monkeypatch, asked):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    with closing(Speaker()) as speaker:
        speaker.set_volumes(1, 1, 0, 1)
        yield speaker


def levels(speaker, mood, seconds):
    """Each mood's level in each frame."""
    channels, frames = [Channel(VOICES + 1 + index) for index in range(len(Mood))], []
    for _ in range(round(seconds / FRAME)):
        speaker.update_score(mood, FRAME)
        frames.append([each.get_volume() * each.get_busy() for each in channels])
    return np.array(frames)


@pytest.mark.soak
@pytest.mark.parametrize("mood", Mood)
def test_a_piece_is_quiet_and_has_no_click_where_it_ends_or_loops(mood):
    wave = load_piece(mood).result() / 32768
    assert 0.04 < abs(wave).max() < 0.3
    assert abs(wave.mean()) < 1e-4
    join = np.concatenate([wave[-2:], wave[:2] * PIECES[mood].loops])
    assert abs(np.diff(join, 2, axis=0)).max() <= np.percentile(abs(np.diff(wave, 2, axis=0)), 99)
    assert PIECES[mood].loops or not wave[[0, -1]].any()


def test_one_mood_fades_into_the_next_with_no_jump_and_no_gap(speaker):
    calm, contact = levels(speaker, Mood.CALM, 4), levels(speaker, Mood.CONTACT, 4)
    silence = levels(speaker, None, 4)
    assert [each[-1].tolist() for each in (calm, contact, silence)] == [[1, 0, 0, 0], [0, 1, 0, 0], [0] * 4]
    assert abs(np.diff(np.concatenate([[[0] * 4], calm, contact, silence]), axis=0)).max() < 0.02
    assert contact.sum(axis=1).min() > 0.95


def test_the_score_has_its_own_volume_and_is_not_even_made_while_that_is_off(speaker, asked):
    speaker.set_volumes(1, 1, 1, 0)
    assert (levels(speaker, Mood.CALM, 1).max(), asked) == (0, [])
    speaker.set_volumes(0.5, 0, 0, 0.5)
    assert levels(speaker, Mood.CALM, 4).max() == 0.25


def test_a_fall_sounds_at_the_score_s_volume_and_the_rest_makes_way(speaker):
    load_sounds().variants[Cue.CASUALTY].result()
    speaker.set_volumes(1, 0, 0, 0.5)
    levels(speaker, Mood.CONTACT, 2)
    speaker.play(Cue.CASUALTY)
    assert Channel(0).get_sound().get_volume() == 0.5
    contact = levels(speaker, Mood.CONTACT, 5)[:, 1]
    assert (contact.min() < 0.2, contact[-1]) == (True, 0.5)


def test_with_no_audio_device_no_piece_is_made(monkeypatch, asked):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    with closing(Speaker()) as speaker:
        speaker.set_volumes(1, 1, 1, 1)
        speaker.update_score(Mood.CALM, FRAME)
    assert asked == []


@pytest.mark.parametrize(
    ("drawing", "details", "mood"),
    [
        ("a" + "." * 40 + "m", {}, Mood.CONTACT),
        ("a..#..m", {}, Mood.CALM),
        ("a.........m", {"hidden": "m"}, Mood.CALM),
        ("a..#..m", {"open_table": BOTH}, Mood.CONTACT),
        ("a..#" + "." * 40 + "m", {"open_table": BOTH}, Mood.CALM),
    ],
)
def test_contact_goes_by_what_the_side_knows(drawing, details, mood):
    assert BattleMood().at(AegisBattle(drawing, **details).view("blue"), 0) is mood


def test_contact_lingers_once_the_enemy_is_out_of_sight():
    mood, seen, unseen = BattleMood(), AegisBattle("a....m").view("blue"), AegisBattle("a.#..m").view("blue")
    moments = (seen, 0), (unseen, LINGER_SECONDS - 1), (unseen, LINGER_SECONDS + 1)
    assert [mood.at(*each) for each in moments] == [Mood.CONTACT, Mood.CONTACT, Mood.CALM]
