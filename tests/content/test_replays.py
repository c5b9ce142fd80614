import errno
import json
import os
import re
from pathlib import Path

import pytest

from game.api import Battle
from game.content.replays import Replay, read_replay, write_replay
from game.content.scenarios import load_scenario
from game.engine.bots.play_out import play_out
from game.engine.match_config import default_bot
from game.files.reading import BadInput
from game.files.writing import write_whole
from game.rulesets import make_bot
from tests.support.examples import EXAMPLES

FILE = Path("raid.jsonl")


@pytest.fixture
def replay():
    battle = Battle(load_scenario("raid.toml"), 3)
    bots = {side.id: make_bot(default_bot(side), side.id, 3) for side in battle.setup.scenario.sides}
    list(play_out(battle, bots))
    write_replay(FILE, replay := Replay.of(battle.setup, 3, battle.steps))
    return replay


def lines(kind=None):
    rows = [json.loads(line) for line in FILE.read_text().splitlines()]
    return [row for row in rows if kind in (None, row.get("event"))]


def test_the_header_stands_alone(replay):
    header = lines()[0]
    assert (header["format"], header["seed"], header["setup"]["map"]["name"]) == (1, 3, "Yard")
    assert header["setup"]["sheets"]["vega.toml"]["gear"] == ["Assault Rifle", "Tactical Vest", "Helmet"]
    assert header["setup"]["options"] == {"aimed-head": "4"}


def test_an_attack_shows_its_chance_and_its_dice(replay):
    assert lines("attack")
    for attack in lines("attack"):
        need = attack["tn"] - attack["bonus"]
        assert attack["hit"] == (sum(attack["dice"]) >= need)
        ways = sum(a + b >= need for a in range(1, 11) for b in range(1, 11))
        assert attack["chance"] == pytest.approx(ways / 100, abs=0.0101)


def test_there_is_a_snapshot_each_round(replay):
    rounds = list(range(1, lines()[-1]["outcome"]["rounds"] + 1))
    assert len(rounds) > 1
    assert [row["round"] for row in lines("snapshot")] == [row["round"] for row in lines("round")] == rounds


@pytest.mark.parametrize(("start", "line_end"), [(b"", b"\n"), (b"\xef\xbb\xbf", b"\r\n")])
def test_a_replay_reads_back_without_the_files_it_came_from(replay, start, line_end):
    for name in EXAMPLES:
        Path(name).unlink()
    FILE.write_bytes(start + FILE.read_bytes().replace(b"\n", line_end))
    assert read_replay(FILE) == replay


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda rows: [*rows[:4], rows[4][:20]], "line 5: .*truncated"),
        (lambda rows: [rows[0], '{"event": "dance"}'], "line 2: .*'dance'"),
        (lambda rows: rows[1:], "line 1: .*format"),
        (lambda rows: ['{"format": 2}'], "format: this version of the game reads format 1, not 2"),
    ],
)
def test_a_spoilt_replay_is_refused_by_line(replay, spoil, message):
    FILE.write_text("\n".join(spoil(FILE.read_text().splitlines())))
    with pytest.raises(BadInput, match=f"^raid.jsonl: {message}"):
        read_replay(FILE)


def test_a_failed_write_keeps_the_old_file_and_leaves_no_litter(monkeypatch):
    def fill_the_disk(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_whole(FILE, b"old")
    before = set(Path().iterdir())
    monkeypatch.setattr(os, "fsync", fill_the_disk)
    with pytest.raises(BadInput, match=r"^raid\.jsonl: No space left on device$"):
        write_whole(FILE, b"half")
    assert (FILE.read_bytes(), set(Path().iterdir())) == (b"old", before)


@pytest.mark.parametrize("kind", ["snapshot", "changes"])
def test_a_replay_that_has_lost_a_whole_line_is_refused(replay, kind):
    rows = FILE.read_text().splitlines()
    for lost in [index for index, row in enumerate(rows) if f'"event":"{kind}"' in row][::3]:
        FILE.write_text("\n".join(rows[:lost] + rows[lost + 1 :]))
        with pytest.raises(BadInput):
            read_replay(FILE)


def test_a_replay_opens_after_a_tool_has_laid_it_out_but_not_once_a_die_is_changed(replay):
    rows = lines()
    FILE.write_text("\n".join(json.dumps(dict(reversed(row.items()))) for row in rows))
    assert read_replay(FILE) == replay
    as_javascript_writes, changed = re.subn(r"(?<=\d)\.0(?=[,\]}])", "", FILE.read_text())
    FILE.write_text(as_javascript_writes)
    assert changed and read_replay(FILE) == replay
    next(row for row in rows if row.get("event") == "attack")["dice"][0] += 1
    FILE.write_text("\n".join(map(json.dumps, rows)))
    with pytest.raises(BadInput, match="this replay is damaged"):
        read_replay(FILE)
