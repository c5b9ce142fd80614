"""What the cues sound like, which is chosen, and what reaches the mixer."""

import math
import subprocess
import sys
from concurrent.futures import Future
from contextlib import closing
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from pygame.mixer import Channel

from game.aegis.unit import AegisUnit
from game.ui.aegis.event_sounds import attack_cue, blast_cue, movement_cue
from game.ui.sound import Cue, Speaker
from game.ui.sound.recipes import synthesise
from game.ui.sound.sound_cache import SoundCache, load_sounds
from game.ui.sound.speaker import VOICES
from game.ui.sound.synth import SAMPLE_RATE
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.terms import Payload
from rules.terms import AttackKind, FireMode, Pace
from tests.support.units import BOOK

REPORTS = {
    Cue.PISTOL: {"Pistol", "Heavy Pistol", "SMG"},
    Cue.SHOTGUN: {"Shotgun"},
    Cue.RIFLE: {"Assault Rifle", "Battle Rifle", "Marksman Rifle", "LMG", "Anti-Material"},
    Cue.CANNON: {"Grenade Launcher", "Light Autocannon", "Medium Cannon", "Heavy Ordnance"},
    Cue.SWING: {"Knife", "Bite", "RIG Blade"},
}


def heard(cue):
    return load_sounds().variants[cue].result()[0].mean(axis=1) / 32768


def rms(wave):
    return np.sqrt(np.mean(np.square(wave, dtype=float)))


def pitch(wave):
    return abs(np.fft.rfft(wave * np.hanning(len(wave)), SAMPLE_RATE)).argmax()


def attack(name, mode=FireMode.SINGLE, manner=AttackKind.STANDARD):
    melee = name in BOOK.weapons and BOOK.weapons[name].melee and manner is not AttackKind.THROWN
    return SimpleNamespace(weapon=name, melee=melee, mode=mode, manner=manner)


def playing():
    return [Channel(voice).get_sound() for voice in range(VOICES) if Channel(voice).get_busy()]


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1.0)
    monkeypatch.setattr("game.ui.sound.speaker.monotonic", lambda: clock.now)
    return clock


@pytest.fixture
def gains(monkeypatch):
    """The left and right of each cue played, which pygame can't be asked for."""
    gains = []

    class Watched(Channel):
        def set_volume(self, left, right):
            gains.append((left, right))
            super().set_volume(left, right)

    monkeypatch.setattr("game.ui.sound.speaker.Channel", Watched)
    return gains


@pytest.fixture
def speaker(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    for variants in load_sounds().variants.values():
        variants.result()
    speaker = Speaker()
    yield speaker
    speaker.close()


def test_the_title_screen_can_import_it_without_the_battle():
    code = "import sys, game.ui.sound; assert not {'numba', 'scipy', 'game.engine.battle'} & {*sys.modules}"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_every_take_is_audible_with_room_to_spare_and_no_click_at_either_end():
    for cue in Cue:
        for take in load_sounds().variants[cue].result():
            assert 0.04 < abs(take / 32768).max() < 0.6, cue
            assert abs(take[[0, -1]]).max() <= 1, cue
            assert abs(take[-SAMPLE_RATE // 500 :]).max() < 30, cue


def test_a_take_is_the_same_every_time_and_unlike_its_variants():
    first, second, *_ = load_sounds().variants[Cue.STEP].result()
    assert np.array_equal(first, synthesise(Cue.STEP, 0))
    assert not np.array_equal(first[:1000], second[:1000])


def test_friendly_fire_is_two_falling_notes():
    wave, window = heard(Cue.FRIENDLY_FIRE), SAMPLE_RATE // 20
    notes = [round(12 * math.log2(pitch(wave[at * window :][:window]) / 440)) for at in range(12)]
    assert len(set(notes)) == 2
    assert notes == sorted(notes, reverse=True)


def test_armour_rings_high_and_long_and_a_wound_thumps():
    armour, wound = heard(Cue.ARMOUR), heard(Cue.WOUND)
    assert pitch(wound) < 200 < 800 < pitch(armour)
    assert len(armour) > 2 * len(wound)


def test_the_dice_settle_as_they_do_on_screen():
    assert 0.41 < len(heard(Cue.DICE)) / SAMPLE_RATE < 0.46


def test_bigger_things_are_louder():
    order = (Cue.STEP, Cue.PISTOL, Cue.RIFLE, Cue.CANNON, Cue.EXPLOSION)
    levels = [rms(heard(cue)[: SAMPLE_RATE // 5]) for cue in order]
    assert rms(load_sounds().wind.result() / 32768) < levels[0]
    assert levels == sorted(levels)


def test_the_wind_loops_without_a_jump_or_a_lull():
    wind = load_sounds().wind.result().astype(float)
    seam = np.concatenate([wind[-SAMPLE_RATE // 4 :], wind[: SAMPLE_RATE // 4]])
    bends = abs(np.diff(seam, 2, axis=0))
    assert bends[SAMPLE_RATE // 4 - 2 : SAMPLE_RATE // 4].max() < 4 * rms(bends)
    assert 0.7 < rms(wind[-SAMPLE_RATE // 4 :]) / rms(wind[: SAMPLE_RATE // 4]) < 1.4
    assert rms(seam) > 0.4 * rms(wind)


def test_every_shipped_weapon_has_a_report():
    found = {cue: set() for cue in REPORTS}
    for weapon in BOOK.weapons.values():
        found[attack_cue(BOOK, attack(weapon.name))].add(weapon.name)
        for mode in set(weapon.modes) - {FireMode.SINGLE}:
            assert attack_cue(BOOK, attack(weapon.name, mode)) is Cue.AUTOMATIC
    assert all(names <= found[cue] for cue, names in REPORTS.items())
    assert attack_cue(BOOK, attack("Knife", manner=AttackKind.THROWN)) is Cue.THROW
    assert attack_cue(BOOK, attack("Blunderbuss")) is Cue.RIFLE


def test_each_kind_of_unit_has_its_own_footfall():
    def unit(id):
        return AegisUnit(0, None, None, state=build_combatant(BOOK, BOOK.units[id]))

    frame = next(id for id, sheet in BOOK.units.items() if sheet.platform)
    for who, pace, cue in (
        (unit("rifleman"), Pace.RUN, Cue.STEP),
        (unit("stalker"), Pace.WALK, Cue.CHIMERA),
        (unit("burrower"), Pace.BURROW, Cue.BURROW),
        (unit("behemoth"), Pace.WALK, Cue.TREAD),
        (unit("hover-apc"), Pace.DRIVE, Cue.HOVER),
        (unit("heavy-hauler"), Pace.DRIVE, Cue.WHEELS),
        (unit(frame), Pace.WALK, Cue.RIG_STEP),
        (unit(frame), Pace.JUMP, Cue.JETS),
        (None, Pace.WALK, Cue.STEP),
        (None, Pace.DRIVE, Cue.WHEELS),
        (None, Pace.TREAD, Cue.TREAD),
    ):
        assert movement_cue(who, pace) is cue


def test_only_what_explodes_sounds_like_an_explosion():
    others = {
        payload.name: blast_cue(payload).name
        for payload in Payload
        if blast_cue(payload) is not Cue.EXPLOSION
    }
    assert others == {"SMOKE": "SMOKE", "EMP": "EMP", "ACID": "ACID", "SURGE": "RUBBLE"}


def test_volumes_reach_what_is_playing_and_what_plays_next(speaker):
    speaker.play(Cue.VICTORY)
    speaker.set_volumes(0.5, 0.5, 1)
    speaker.play(Cue.DEFEAT)
    assert [sound.get_volume() for sound in playing()] == [0.25, 0.25]
    assert Channel(VOICES).get_sound().get_volume() == 0.5


def test_the_wind_blows_only_while_it_can_be_heard(speaker):
    assert not Channel(VOICES).get_busy()
    for master, ambience in ((1, 1), (1, 0), (1, 0.2), (0, 1)):
        speaker.set_volumes(master, 1, ambience)
        assert Channel(VOICES).get_busy() == bool(master * ambience)


def test_a_pan_favours_its_own_side(speaker, clock, gains):
    for cue, pan in zip(Cue, (-1, 0, 7, math.nan), strict=False):
        speaker.play(cue, pan)
        clock.now += 1
    faint = gains[0][1]
    assert 0 < faint < 0.4
    assert gains == [(1, faint), (1, 1), (faint, 1), (1, 1)]


def test_a_flood_neither_piles_up_nor_cuts_off_the_wind(speaker, clock, gains):
    speaker.set_volumes(1, 1, 1)
    wind = Channel(VOICES).get_sound()
    for _ in range(100):
        speaker.play(Cue.EXPLOSION)
    assert len(playing()) == 1
    for cue in [*Cue] * 20:
        speaker.play(cue)
    assert Channel(VOICES).get_sound() is wind
    assert max(sound.get_length() for sound in playing()) > 2
    assert max(gains[-1]) < 0.4


def test_every_round_of_a_burst_sounds_and_differs_from_the_last(speaker, clock):
    for _ in range(10):
        speaker.play(Cue.AUTOMATIC)
        clock.now += 1 / 30
    rounds = playing()
    assert len(rounds) == 10
    assert all(one is not other for one, other in pairwise(rounds))


def test_a_cue_not_yet_made_is_skipped_and_the_wind_starts_once_it_is(monkeypatch):
    bank = SoundCache(Future(), {Cue.PRESS: Future()})
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr("game.ui.sound.speaker.load_sounds", lambda: bank)
    with closing(Speaker()) as speaker:
        speaker.set_volumes(1, 1, 1)
        speaker.play(Cue.PRESS)
        assert not pygame.mixer.get_busy()
        bank.wind.set_result(np.zeros((SAMPLE_RATE, 2), np.int16))
        assert Channel(VOICES).get_busy()


@pytest.mark.parametrize("stop", [Speaker.close, lambda _: pygame.mixer.quit()])
def test_it_is_harmless_once_the_mixer_has_gone(speaker, stop):
    speaker.set_volumes(1, 1, 1)
    speaker.play(Cue.RIFLE)
    stop(speaker)
    speaker.set_volumes(1, 1, 1)
    speaker.play(Cue.PISTOL)
    assert pygame.mixer.get_init() is None


def test_with_no_audio_device_it_does_nothing(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    with closing(Speaker()) as speaker:
        speaker.set_volumes(1, 1, 1)
        speaker.play(Cue.RIFLE)
        assert pygame.mixer.get_init() is None
