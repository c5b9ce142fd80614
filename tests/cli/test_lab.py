import csv
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from game.content.scenarios import load_scenario
from game.lab import charts, workers
from game.lab.series import Series
from game.lab.trial import run_trial
from tests.support.examples import DOCS, edit
from tests.support.soaks import some_soaking

RAID = "simulate raid.toml --jobs 1"


def table(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_figures_agree_with_the_rows_and_the_replays(run):
    [report] = run(f"{RAID} --games 5 --csv games.csv --replays out --json").json
    rows = table("games.csv")
    lines = [
        json.loads(line) for path in Path("out").iterdir() for line in path.read_text("utf-8").splitlines()
    ]
    net = sum(wound["net"] for line in lines if line.get("event") == "wound" for wound in line["wounds"])
    assert [row["seed"] for row in rows] == list("12345")
    assert sum(each["damage"] + each["friendly"] for each in report["damage"]) == net
    assert report["rounds"]["longest"] == max(int(row["rounds"]) for row in rows)
    for side, rate in report["win_rates"].items():
        assert rate["low"] <= rate["value"] == sum(row["winner"] == side for row in rows) / 5 <= rate["high"]
        fallen = sum(int(row[f"fallen_{side}"]) for row in rows)
        assert report["casualties"][side]["fallen"]["value"] == fallen / 5


def test_a_comparison_is_two_plain_runs_on_the_same_seeds(run):
    [both] = run(f"{RAID} --games 2 --compare Squad=greedy,RANDOM --json").json
    [plain] = run(f"{RAID} --games 2 --bot squad=random --json").json
    first, second = both["compare"]["settings"]
    assert (both["compare"]["name"], second.pop("value"), both["wins"]) == ("squad", "random", first["wins"])
    assert second.items() <= plain.items()
    change = both["compare"]["difference"]["win_rates"]["squad"]
    assert change["low"] <= change["value"] == (second["wins"]["squad"] - first["wins"]["squad"]) / 2 < 0


def test_options_and_difficulty_can_be_compared(run):
    rows = run(f"{RAID} --games 1 --compare aimed-head=0,2 --replays out").rows
    assert "aimed-head=2 less aimed-head=0 Difference 95% interval" in rows
    header = json.loads(Path("out/raid-aimed-head-2-1.jsonl").read_text("utf-8").splitlines()[0])
    assert header["setup"]["options"] == {"aimed-head": "2"}
    assert Series.of(load_scenario("raid.toml")).varied("Difficulty", "HARD").difficulty == "hard"


def test_one_sides_bots_are_not_compared_while_they_are_swapped(run):
    result = run(f"{RAID} --games 1 --swap --compare squad=greedy,veteran:bold")
    assert result.code == 2 and "while they are swapped" in result.err


def test_swapping_gives_wins_by_bot(run):
    [report] = run(f"{RAID} --games 1 --swap --bot squad=random --csv games.csv --json").json
    seats = [(row["seed"], row["bot_squad"], row["bot_pack"]) for row in table("games.csv")]
    assert seats == [("1", "random", "chimera"), ("1", "chimera", "random")]
    assert (report["wins"], report["bot_wins"]) == ({"squad": 1, "pack": 1}, {"random": 0, "chimera": 2})


def test_no_more_workers_start_than_there_are_games(run, monkeypatch):
    monkeypatch.setattr(workers, "ProcessPoolExecutor", None)
    assert run("simulate raid.toml --games 1 --jobs 8").code == 0


def test_names_stay_text_in_a_spreadsheet_and_a_chart(run):
    name = r"=SUM(1) $\oops{$"
    edit("raid.toml", '"Raid"', f"'{name}'")
    assert run(f"{RAID} --games 1 --seed -1 --csv games.csv --report report.PDF").rows
    assert [(row["scenario"], row["seed"]) for row in table("games.csv")] == [(f"'{name}", "-1")]
    assert Path("report.PDF").read_bytes().startswith(b"%PDF")


def test_the_map_marks_each_place_where_units_fell(run):
    trial = run_trial(Series.of(load_scenario("raid.toml")), games=2)
    dots = charts.page(trial).axes[-1].collections[-1].get_offsets()
    assert set(map(tuple, dots)) == {
        fall.at for game in trial.results[0].games for fall in game.damage_record.falls
    }
    assert charts.as_picture(trial, "png").startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--compare spil=on,off", "--compare: unknown option or side 'spil'; did you mean 'spill'?"),
        ("--compare spill=on", "with two values"),
        ("--compare spill=on,ON", "are the same"),
        ("--compare spill=on,of", "did you mean 'off'?"),
        ("--compare spill=on,off --compare aimed-head=0,2", "one thing"),
        ("--csv nowhere/games.csv", "--csv: nowhere/games.csv: there is no folder 'nowhere'"),
        ("--csv .", "this is a folder"),
        ("--csv a.png --report a.png", "this file too"),
        ("--report report.jpg", "should end in .png or .pdf"),
        ("--report report.png", "install the 'charts' extra"),
    ],
)
def test_bad_flags_are_refused_before_any_game(run, monkeypatch, flags, message):
    monkeypatch.setattr(Series, "play", None)
    if "extra" in message:
        monkeypatch.setitem(sys.modules, "matplotlib", None)
    code, out, err = run(f"{RAID} {flags}")
    assert (code, out) == (2, "")
    assert message in err


@pytest.mark.skipif(os.name != "posix", reason="it signals a process group")
@pytest.mark.parametrize("jobs", some_soaking([1, 2], quick=(2,)))
def test_ctrl_c_reports_the_games_that_finished_as_one_job_would_play_them(run, jobs):
    Path("house").mkdir()
    Path("house/weapons.toml").write_text("bite.base = 9")
    flags = "simulate raid.toml --rules house --json"
    line = f"{flags} --games 9999 --jobs {jobs} --csv cut.csv --replays out"
    process = subprocess.Popen(
        [sys.executable, "-c", "from game.cli import main; main()", *line.split()],
        env=os.environ | {"PYTHONPATH": str(DOCS.parent)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    try:
        deadline = time.monotonic() + 90
        while not all(Path(f"out/raid-{seed}.jsonl").exists() for seed in (1, 2, 3)):
            assert process.poll() is None and time.monotonic() < deadline
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=30)
    finally:
        process.kill()
    report = json.loads(out)
    assert (process.returncode, report["interrupted"]) == (130, True)
    assert err == f"ashaegis: stopped after {report['games']} of 9,999 games\n"
    assert not list(Path().rglob("*.partial"))
    [whole] = run(f"{flags} --games {report['games']} --jobs 1 --csv whole.csv").json
    assert (table("cut.csv"), report["damage"]) == (table("whole.csv"), whole["damage"])
