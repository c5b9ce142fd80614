from datetime import date
from pathlib import Path

import pytest

from game.contracts.terms import Contract, Kind


def test_it_writes_a_scenario_and_its_map_that_pass_check_and_play(run):
    (row,) = run("contract -o job.toml --seed 9 --threat 1 --kind Hunt").rows
    assert row.endswith(f"(hunt, threat 1, seed 9, code {Contract(9, 1, Kind.HUNT).code})")
    assert [each["kind"] for each in run("check job.toml job-map.toml --json").json] == ["scenario", "map"]
    assert run("simulate job.toml --games 1 --bot squad=rush").code == 0


def test_a_code_and_the_date_give_the_same_files_as_their_terms(run):
    today = Contract.of_day(date.today())
    written = []
    for flags in (f"--seed {today.seed} --threat {today.threat}", f"--code {today.code.lower()}", "--today"):
        assert run(f"contract -o job.toml --force {flags}").code == 0
        written.append((Path("job.toml").read_text(), Path("job-map.toml").read_text()))
    assert written[0] == written[1] == written[2]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("-o job.toml --threat 5", "--threat"),
        ("-o job.toml --seed -1", "--seed"),
        ("-o job.toml --kind hlod", "hold"),
        ("-o job.toml --code AAA-AAB", "slip"),
        ("-o job.toml --today --seed 0", "gives the seed"),
        ("-o job.txt", ".toml"),
        ("-o mine.toml", "--force"),
    ],
)
def test_bad_flags_are_refused_and_nothing_is_written(run, flags, words):
    Path("mine-map.toml").write_text("mine")
    result = run(f"contract {flags}")
    assert result.code == 2 and words in result.err
    assert (
        not [*Path().glob("job*"), *Path().glob("mine.toml")] and Path("mine-map.toml").read_text() == "mine"
    )


def test_a_kiosk_draws_on_the_days_contracts(run, monkeypatch):
    opened = []
    monkeypatch.setattr(
        "game.ui.screens.kiosk.launch.open_kiosk", lambda _, setups, __: opened.append(setups)
    )
    run("kiosk --contracts 3")
    run("kiosk undercut --contracts 3")
    assert [each.scenario.threat for each in opened[0]] == [1, 2, 3]
    assert opened[1][0].scenario.name == "Undercut" and opened[1][1:] == opened[0]
    assert "1 to 12" in run("kiosk --contracts 13").err
