import io
import json
import re
import struct
import tomllib
from itertools import pairwise
from pathlib import Path

import pytest

from game.aegis.commands import Launch
from tests.support.aegis_battle import AegisBattle
from tests.support.examples import DOCS, FORMAT_1, edit
from tests.support.units import BOOK

CASES = tomllib.loads((Path(__file__).parents[1] / "rules/aegis" / "attack_cases.toml").read_text())["case"]
SESSIONS = re.findall(r"^\$ ashaegis (.*)\n(.*)", (DOCS / "commands.md").read_text("utf-8"), re.MULTILINE)


@pytest.mark.parametrize(("line", "printed"), SESSIONS)
def test_the_manual_shows_what_is_printed(run, line, printed):
    assert run(line).rows == [printed]


@pytest.mark.parametrize(
    ("subject", "heading", "entry"),
    [
        (
            "scenarios",
            "Id Name Ruleset Sides Players",
            {"id": "ward-duel", "ruleset": "aegis", "sides": ["kestrel", "jackal"], "players": "versus"},
        ),
        ("scenarios", "Id Name Ruleset Sides Players", {"id": "first-contact", "players": "solo"}),
        ("Maps", "Id Name Theme Width Height", {"id": "ward-nine", "width": 80, "height": 60}),
        ("units", "Id Name Kind Ruleset Gear", {"id": "stalker", "kind": "chimera"}),
        (
            "options",
            "Id Ruleset Default Values Summary",
            {"id": "spill", "default": "on", "values": ["on", "off"]},
        ),
    ],
)
def test_list(run, subject, heading, entry):
    [listed] = run(f"list {subject} --json").json
    assert any(entry.items() <= each.items() for each in listed)
    top, *rows = run(f"list {subject}").rows
    assert (top, list(listed[0])) == (heading, heading.lower().split())
    assert [row.split()[0] for row in rows] == [each["id"] for each in listed]


@pytest.mark.parametrize("case", CASES[:10], ids=lambda case: f"{case['weapon']}-{case['mode']}")
def test_odds_gives_the_worked_figures(run, case):
    skill = BOOK.weapons[case["weapon"]].skill
    Path("a.toml").write_text(
        f"name = 'A'\nattributes.AGI = {case['AGI']}\nskills.'{skill}' = {case['rank']}"
    )
    Path("b.toml").write_text(f"name = 'B'\nattributes.FOR = {case['target_FOR']}\ngear = {case['armour']}")
    flags = [f"--{flag}={case[flag]}" for flag in ("weapon", "range", "cover", "mode", "aim") if flag in case]
    flags += [f"--option={option}" for option in case["options"]]
    assert run("odds a.toml b.toml --json", *flags).json == [pytest.approx(case["expect"], abs=1e-6)]


def test_the_odds_of_a_launcher_are_those_of_its_preview_on_open_ground(run):
    rows = ["." * 50] * 15
    field = AegisBattle("\n".join([*rows, "a" + "." * 29 + "m" + "." * 19, *rows]), a="grenadier").turn_of(
        "a"
    )
    plan = field.preview(Launch(field.marks["m"]))
    (risk,) = plan.risks
    (figures,) = run("odds grenadier rifleman --weapon grenade-launcher --range 30 --json").json
    assert [figures[key] for key in ("hit", "drop", "damage")] == pytest.approx(
        [plan.check.chance, risk.drop, risk.damage]
    )


def test_the_odds_table_explains_the_roll(run):
    assert run("odds vega.toml RIFLEMAN --weapon pistol --range 500").rows[:6] == [
        "Pistol",
        "Base 14",
        "Untrained +2",
        "Long range +6",
        "Target number 22",
        "Roll 2d10+6 (AGI 5, EquipMod 1)",
    ]
    assert "To hit 15.0%" in run("odds vega.toml rifleman --weapon pistol --range 500").rows


@pytest.mark.parametrize(
    ("terrain", "reading", "row"),
    [
        (".....", (4, 4, True, "none"), "4.0 m 4.0 m yes none"),
        ("..,..", (4, 5, True, "none"), "4.0 m 5.0 m yes none"),
        ("...=.", (4, None, True, "partial"), "4.0 m none yes partial"),
        ("..#..", (4, None, False, "full"), "4.0 m none no full"),
        ("..+..", (4, 4, False, "full"), "4.0 m 4.0 m no full"),
        ("..|..", (4, None, True, "none"), "4.0 m none yes none"),
    ],
)
def test_measure(run, terrain, reading, row):
    Path("lane.toml").write_text(f"name = 'Lane'\nterrain = '{terrain}'")
    expected = dict(zip(("range", "path", "sight", "cover"), reading, strict=True))
    assert run("measure lane.toml 0 0 4 0 --json").json == [expected]
    assert run("measure lane.toml 0 0 4 0").rows == ["Cells Range Path Sight Cover", f"0 0 4 0 {row}"]


def test_measure_answers_each_line_of_its_input_up_to_a_bad_one(run, monkeypatch):
    typed = "0 0 3 0\r\n\r\n0,0, 1,1\r\n0 0 1\r\n".encode("utf-8-sig")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed)))
    code, out, err = run("measure yard.toml --json")
    assert [json.loads(line)["range"] for line in out.splitlines()] == [3, 1.4142]
    assert code == 2
    assert "standard input, line 4: '0 0 1' should be four whole numbers" in err


def replays(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_simulate_reports_what_its_replays_hold(run):
    [report] = run("simulate raid.toml --jobs 1 --games 6 --seed 5 --replays out/deep --json").json
    games = replays("out/deep")
    assert set(games) == {f"raid-{seed}.jsonl" for seed in range(5, 11)}
    outcomes = [json.loads(game.splitlines()[-1])["outcome"] for game in games.values()]
    winners = [outcome["winner"] for outcome in outcomes]
    assert report.pop("games_per_second") > 0
    assert {key: report[key] for key in ("games", "wins", "draws", "mean_rounds")} == {
        "games": 6,
        "wins": {side: winners.count(side) for side in ("squad", "pack")},
        "draws": winners.count(None),
        "mean_rounds": pytest.approx(sum(outcome["rounds"] for outcome in outcomes) / 6, abs=1e-3),
    }
    rows, wins = run("simulate raid.toml --jobs 1 --games 6 --seed 5").rows, winners.count("squad")
    assert rows[0] == "Side Bot Wins Share 95% interval Fallen"
    assert rows[1].startswith(f"squad veteran {wins} {wins / 6:.0%}")
    assert rows[-1].startswith(f"6 games, {report['mean_rounds']:.1f} rounds on average")
    assert run("check out/deep/raid-5.jsonl").rows == ["out/deep/raid-5.jsonl: a sound replay, 'Raid'"]


@pytest.mark.parametrize(
    ("flags", "same"),
    [
        ("", True),
        ("--jobs 2", True),
        ("--bot SQUAD=Veteran", True),
        ("--bot squad=greedy", False),
        ("--bot squad=random", False),
        ("--difficulty hard", False),
        ("--option aimed-head=0", False),
    ],
)
def test_simulate_repeats_unless_the_game_is_changed(run, flags, same):
    assert run("simulate raid.toml --jobs 1 --games 4 --replays a").code == 0
    assert run(f"simulate raid.toml --jobs 1 --games 4 --replays b {flags}").code == 0
    assert (replays("a") == replays("b")) == same


def test_check_names_each_kind(run):
    assert run("check vega.toml yard.toml raid.toml stalker --json").json == [
        {
            "file": "vega.toml",
            "kind": "character",
            "name": "Vega",
            "xp": 321,
            "points": 17,
            "costs": {"attributes": 220, "skills": 36, "talents": 20, "gear": 45, "returned": 0},
            "legal": True,
            "broken_rules": [],
        },
        {"file": "yard.toml", "kind": "map", "name": "Yard"},
        {"file": "raid.toml", "kind": "scenario", "name": "Raid"},
        {"file": "stalker", "kind": "chimera", "name": "Stalker"},
    ]


def test_check_goes_on_after_a_bad_file(run):
    assert run("check absent.toml yard.toml") == (
        2,
        "yard.toml: a sound map, 'Yard'\n",
        "ashaegis: there is no file 'absent.toml'\n",
    )


def test_render_paints_a_map_and_adds_a_scenarios_forces(run):
    assert run("render yard.toml -o map.png").code == run("render raid.toml -o raid.PNG").code == 0
    bare, peopled = Path("map.png").read_bytes(), Path("raid.PNG").read_bytes()
    for picture in (bare, peopled):
        assert (picture[:4], struct.unpack(">II", picture[16:24])) == (b"\x89PNG", (12 * 24, 3 * 24))
    assert bare != peopled


def test_play_seats_the_players_as_asked(run, monkeypatch):
    seatings = []
    monkeypatch.setattr("game.ui.launch.launch", lambda start, _: seatings.append(start.keywords["config"]))
    run("play raid.toml")
    run("play raid.toml --seed 7 --hot-seat --secrets --difficulty HARD --option aimed-head=2")
    assert [(s.people, s.seed, s.secrets, s.difficulty, s.setup.options) for s in seatings] == [
        (["squad"], None, False, "normal", {"aimed-head": "4"}),
        (["squad", "pack"], 7, True, "hard", {"aimed-head": "2"}),
    ]


@pytest.mark.parametrize("line", ["", "play raid.toml"])
@pytest.mark.parametrize("driver", ["offscreen", None])
def test_with_no_display_it_names_what_works_without_one(run, monkeypatch, line, driver):
    import pygame

    def start():
        if driver is None:
            raise pygame.error("No available video device")

    monkeypatch.delenv("SDL_VIDEODRIVER")
    monkeypatch.setattr(pygame.display, "init", start)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: driver)
    code, _, err = run(line)
    assert code == 2
    assert re.search("no display.*list, odds, measure, simulate, check, render", err)


@pytest.mark.parametrize(
    ("old", "line"),
    [
        ('"Raid"', "check raid.toml"),
        ('"squad"', "simulate raid.toml --games 1"),
        ('"medic"', "check raid.toml"),
    ],
)
def test_control_characters_and_markup_in_a_name_stay_text(run, old, line):
    edit("raid.toml", old, r'"[bold]\u001b[2J\u0007x"')
    _, out, err = run(line)
    assert ("bold-2j-x" if "simulate" in line else r"[bold]\x1b[2J\x07x") in out + err
    assert (out + err).replace("\n", "").isprintable()


def test_a_name_that_the_terminal_cannot_encode_is_spelt_out(run, monkeypatch):
    edit("vega.toml", "Vega", "Véga")
    terminal = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
    monkeypatch.setattr("sys.stdout", terminal)
    assert run("check vega.toml").code == 0
    assert rb"'V\xe9ga'" in terminal.buffer.getvalue()


def test_a_replay_prints_every_attack_with_its_dice_and_a_side_sees_less(run):
    file = FORMAT_1 / "raid.jsonl"
    attacks = [
        row for row in map(json.loads, file.read_text("utf-8").splitlines()) if row.get("event") == "attack"
    ]
    rows = run("replay --text", str(file)).rows
    assert [re.findall(r"\[(\d+)\]", row) for row, under in pairwise(rows) if under.endswith("% to hit")] == [
        list(map(str, each["dice"])) for each in attacks
    ]
    assert "Round 2" in rows
    assert 10 < len(run("replay --text --side Squad", str(file)).rows) < len(rows)


def test_a_save_is_played_checked_and_rendered(run, monkeypatch):
    starts, file = [], str(FORMAT_1 / "raid.save")
    monkeypatch.setattr("game.ui.launch.launch", lambda start, _: starts.append(start))
    run("play", file)
    assert starts[0].keywords["save"].config.name_of(0) == "Zoë"
    assert "takes no flags" in run("play --seed 0", file).err
    assert run("check --json", file).json[0]["kind"] == "save"
    for name, source in (("then", "raid.toml"), ("now", file)):
        run(f"render -o {name}.png", source)
    assert Path("then.png").read_bytes() != Path("now.png").read_bytes()


def test_a_kiosks_flags_are_laid_over_its_playlist(run, monkeypatch):
    opened = []
    monkeypatch.setattr("game.ui.screens.kiosk.launch.open_kiosk", lambda *given: opened.append(given))
    Path("hall").mkdir()
    Path("hall/day.toml").write_text('Scenarios = ["../raid.toml", "Ward Duel"]\nminutes = 8\nidle = 60')
    run("kiosk --playlist hall/day.toml --idle 20 --chord Alt+F9")
    run("kiosk undercut")
    assert [
        (plan.minutes, plan.idle, plan.chord, [each.scenario.name for each in setups])
        for plan, setups, _ in opened
    ] == [
        (8, 20, "Alt+F9", ["Raid", "Ward Duel"]),
        (None, 90, "ctrl+shift+k", ["Undercut"]),
    ]
    assert run("check --json hall/day.toml").json[0]["kind"] == "playlist"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("kiosk first-contcat", "first-contact"),
        ("kiosk --minutes 0", "--minutes: expected a number from"),
        ("kiosk --idle nan", "--idle: expected a number from"),
        ("kiosk --chord k", "--chord: 'k' should be ctrl"),
        ("kiosk --chord ctlr+k", "ctrl"),
        ("kiosk --playlist raid.toml", "belongs in a scenario"),
        ("replay missing.jsonl", "no file"),
        ("replay raid.toml", "raid.toml: line 1"),
        ("play game.jsonl", "ashaegis replay"),
        ("kiosk --chord shift+k", "add ctrl or alt"),
        ("play missing.save", "no file"),
    ],
)
def test_a_booths_bad_input_is_named_before_any_window_opens(run, line, message):
    code, _, err = run(line)
    assert code == 2
    assert message in err
