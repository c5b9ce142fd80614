import json
from pathlib import Path

import pytest

from game.aegis.character_files import write_unit
from game.files.player_folder import CHARACTERS
from game.skirmish.own_units import with_own
from tests.support.strong_builds import ARMOURED_RIFLEMAN, CANNON_I_RIG
from tests.support.units import BOOK

HARDCASE = """
name = "Hardcase"
attributes = { AGI = 5, FOR = 5, AWR = 4, INT = 4 }
talents = ["Quick Draw", "Sure Footed", "Suppression Instinct", "Wardline Veteran", "Slow Starter"]
gear = ["Military Rifle", "Sidearm", "Military Body Armour"]
[skills]
"Firearms: Rifles" = 4
"Firearms: Pistols" = 2
"Tactics: CQB" = 3
"Tactics: Urban" = 2
Athletics = 3
Stealth = 2
Recon = 2
"Survival: Badlands" = 2
"Medicine: Field Care" = 2
"""
STITCH = """
name = "Stitch"
attributes = { INT = 6, AWR = 4, CHA = 4 }
talents = ["Field Medic", "Hardened Constitution"]
gear = ["Professional Medkit", "Trauma Kit", "Pistol"]
[skills]
"Medicine: Trauma" = 4
"Medicine: Field Care" = 4
"Medicine: Surgery" = 3
"Medicine: Pharma" = 2
"Engineering: Mechanical" = 3
"Engineering: Field Fabrication" = 2
"Systems: Diagnostics" = 3
Influence = 3
Investigation = 3
"""


@pytest.mark.parametrize(
    ("text", "xp", "reason"),
    [
        (HARDCASE, 503, "503 XP is 3 over the budget of 500"),
        (STITCH, 496, "7 skills are above rank 2, and the limit is 5"),
    ],
)
def test_the_books_builds_as_printed(run, text, xp, reason):
    Path("build.toml").write_text(text)
    (line,) = run("check build.toml --json").json
    assert (line["xp"], line["legal"], line["broken_rules"]) == (xp, False, [reason])
    assert run("check build.toml").rows[1:] == [f"- {reason}"]


def test_the_builds_that_ship_are_legal_and_cascade_is_as_printed(run):
    lines = run("check hardcase cascade stitch jack --json").json
    assert [(line["xp"], line["legal"]) for line in lines] == [
        (499, True),
        (490, True),
        (484, True),
        (441, True),
    ]


def test_gear_that_cant_be_worn_is_bad_input_and_every_other_broken_rule_is_still_listed(run):
    Path("tank.toml").write_text(
        'name = "Tank"\ntalents = ["Athlete"]\n'
        'gear = ["Full Combat Armour", "Heavy Assault Armour", "LMG", "Anti-Material"]'
    )
    code, out, err = run("check tank.toml")
    assert (code, "tank.toml: gear: " in err) == (2, True)
    assert out.splitlines()[:2] == [
        "tank.toml: a character, 'Tank', 220 XP, not legal:",
        "  - Athlete needs AGI 4",
    ]
    assert "too bulky" in out and "Unwieldy" in out


def test_a_character_or_a_frame_has_the_points_that_a_skirmish_charges(run, home):
    (home / CHARACTERS).mkdir(exist_ok=True)
    for name, build in (("tank", ARMOURED_RIFLEMAN), ("cannon", CANNON_I_RIG)):
        write_unit(home / CHARACTERS / f"{name}.toml", build.sheet)
    costs = with_own(BOOK).costs
    lines = run("check tank cannon trooper line-rig --json").json
    assert [(line["kind"], line["points"]) for line in lines] == [
        ("character", costs["own/tank"]),
        ("frame", costs["own/cannon"]),
        ("character", costs["trooper"]),
        ("frame", costs["line-rig"]),
    ]


def test_one_that_cannot_be_fielded_has_no_points(run):
    Path("tank.toml").write_text('name = "Tank"\ngear = ["Full Combat Armour", "Heavy Assault Armour"]')
    code, out, _ = run("check tank.toml --json")
    assert (code, "points" in json.loads(out)) == (2, False)
