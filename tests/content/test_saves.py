import errno
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.content.save_format import read_save, write_save
from game.content.scenarios import load_scenario
from game.content.shipped import shipped_scenarios
from game.engine.commands import Answer
from game.engine.match_config import MatchConfig, default_bot
from game.engine.scenario import Controller
from game.files.player_folder import SAVE, SAVES, newest_first
from game.files.reading import BadInput
from game.match.match import Match
from game.rulesets import make_bot

FILE = Path("raid.save")


def among_bots(name, seed):
    config = MatchConfig.of(load_scenario(name), seed=seed)
    for side in config.setup.scenario.sides:
        config = config.with_controller(side.id, default_bot(side))
    return config


def reloaded(match):
    write_save(FILE, match.save())
    return Match.resume(read_save(FILE))


def finish(match, between=lambda match: match):
    while not match.battle.outcome:
        match.play_bot()
        match = between(match)
    return match.battle.history()


@pytest.mark.parametrize(
    "name",
    [
        "raid.toml",
        *(pytest.param(each, marks=pytest.mark.soak) for each in shipped_scenarios()),
    ],
)
def test_saving_and_loading_after_every_command_changes_no_event(name):
    config = among_bots(name, 2)
    assert finish(Match(config), reloaded) == finish(Match(config))


def test_the_random_bots_own_dice_are_saved_too():
    config = among_bots("raid.toml", 5).with_controller("squad", Controller.RANDOM)
    assert finish(Match(config), reloaded) == finish(Match(config))


def test_a_save_made_between_two_typed_dice_asks_for_the_second():
    config = replace(MatchConfig.of(load_scenario("raid.toml"), seed=3), table_dice=True)
    histories = []
    for between in (reloaded, lambda match: match):
        match, adviser, typed = Match(config), make_bot("greedy", "squad", 3), 0
        while not match.battle.outcome:
            if match.bot_to_act:
                match.play_bot()
            elif (decision := match.player.decision) and not decision.offer:
                match.play(Answer(decision.choices[(typed := typed + 7) % len(decision.choices)]))
            else:
                match.play(adviser.decide(match.player))
            match = between(match)
        histories.append(match.battle.history())
    assert typed > 70
    assert histories[0] == histories[1]


@pytest.fixture
def match():
    match = Match(among_bots("raid.toml", 3))
    for _ in range(6):
        match.play_bot()
    write_save(FILE, match.save())
    return match


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: text[:-1], "cut short"),
        (lambda text: "", "empty"),
        (lambda text: text.replace('"seed":3', '"seed":4'), "damaged"),
        (lambda text: text[:900] + "\0" * 512 + text[1412:], "damaged"),
        (lambda text: text.replace('"format":1', '"format":2', 1), "reads format 1, not 2; a newer version"),
        (lambda text: "name = 'Yard'", "not a save"),
        (lambda text: "[]", "not a save"),
    ],
)
def test_a_spoilt_save_is_named_and_left_as_it_is(match, spoil, message):
    FILE.write_text(spoilt := spoil(FILE.read_text()))
    with pytest.raises(BadInput, match=f"raid.save: .*{message}"):
        read_save(FILE)
    assert FILE.read_text() == spoilt


def test_a_save_opens_after_an_editor_has_laid_it_out_and_its_sources_are_gone(match):
    for path in Path().glob("*.toml"):
        path.unlink()
    text = json.dumps(json.loads(FILE.read_text()), indent=2, ensure_ascii=False)
    FILE.write_text(text, "utf-8-sig", newline="\r\n")
    assert read_save(FILE).snapshot == match.battle.snapshot()


def test_a_full_disk_loses_no_earlier_save(match, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    earlier, before = FILE.read_bytes(), set(Path().iterdir())
    match.play_bot()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadInput, match="No space left"):
        write_save(FILE, match.save())
    assert (FILE.read_bytes(), set(Path().iterdir())) == (earlier, before)


KILLED_HALF_WAY = """
import resource, signal, sys
from pathlib import Path
from game.files.writing import write_whole
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
write_whole(Path(sys.argv[1]), b"x" * 2000)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a POSIX signal")
def test_a_process_killed_half_way_through_a_save_loses_no_earlier_one(match, home):
    (home / SAVES).mkdir()
    write_save(path := home / SAVES / FILE, match.save())
    killed = subprocess.run([sys.executable, "-B", "-c", KILLED_HALF_WAY, path])
    assert killed.returncode == -signal.SIGXFSZ
    assert sorted(each.stat().st_size for each in path.parent.iterdir())[0] == 1000
    assert newest_first(SAVES, SAVE) == [path]
    assert read_save(path).snapshot == match.battle.snapshot()
