"""The command line, with Aetherfall's units and scenarios."""

from pathlib import Path

import pytest
from pypdf import PdfReader

IDA = """
name = "Ida"
Ruleset = "Aetherfall"
stats = { pc = 2 }
skills = { Firearms = 3, "Scholarly Casting" = 1 }
weapons = ["shotgun (sawn-off)"]
armour = ["trench-coat"]
spells = ["sense life"]
"""
SCENARIO = """
name = "Mixed"
map = "ley-cross"
{top}
[[sides]]
id = "a"
units = [{{ unit = "{unit}", at = [3, 17]{more} }}]
[[sides]]
id = "b"
units = [{{ unit = "{other}", at = [46, 20] }}]
"""


def test_the_odds_of_a_shot(run):
    (odds,) = run("odds kael sera --weapon revolver --range 20 --cover full --balance 4 --json").json
    assert (odds["tn"], odds["counts"], odds["malfunction"]) == (36, 3, 0.13)
    assert odds["hit"] == pytest.approx(0.87 * 0.36)
    assert odds["damage"] == pytest.approx(0.87 * (0.35 * 7 + 0.01 * 14))
    assert "Roll d100 at or under 76" in run("odds kael sera --weapon revolver --range 5 --mode aimed").rows


def test_the_odds_of_a_spell(run):
    (odds,) = run("odds aldric kael --weapon force --range 5 --json").json
    assert [odds[each] for each in ("misfire", "weak", "standard", "strong", "spectacular")] == [
        0.37,
        0.11,
        0.2,
        0.2,
        0.12,
    ]
    assert odds["damage"] == pytest.approx(0.11 * 2.5 + 0.2 * 7 + 0.2 * 13.5 + 0.12 * 22)
    assert odds["backlash"] == pytest.approx(0.48 * 0.05 + 0.2 * 0.1 + 0.2 * 0.15 + 0.12 * 0.25)


def test_a_unit_file_is_read_as_it_is_typed_checked_and_printed(run):
    Path("ida.toml").write_text(IDA)
    (report,) = run("check ida.toml --json").json
    assert (report["kind"], report["legal"], report["skill_points"]) == (
        "character",
        True,
        {"physical": 3, "mental": 1},
    )
    assert run("odds ida.toml kael --weapon shotgun --range 5 --json").json[0]["counts"] == 3
    assert run("sheet ida.toml force-generator the-generator -o ida.pdf").code == 0
    printed = " ".join(page.extract_text() for page in PdfReader("ida.pdf").pages)
    assert all(
        each in printed for each in ("Ida", "3d4", "Sense Life", "Trench Coat", "Galvanist", "starts at +2")
    )
    Path("ida.toml").write_text(IDA.replace("pc = 2", "pc = 3"))
    assert "- The stats add up to 3, and the most is 2" in run("check ida.toml").rows


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('Ruleset = "Aetherfall"', "", 'needs the line ruleset = "aetherfall"'),
        ("Aetherfall", "etherfal", "did you mean 'aetherfall'"),
        ("pc = 2", "pc = 9", "stats.PC"),
        ("sawn-off", "sawn", "did you mean 'Sawn off'"),
        ('"trench-coat"', '"leather", "scale"', "one armour and one shield"),
        ("Scholarly", "Wild", "a wild caster has 'schools'"),
    ],
)
def test_a_faulty_unit_is_refused_with_its_cause(run, old, new, complaint):
    Path("ida.toml").write_text(IDA.replace(old, new))
    result = run("check ida.toml")
    assert result.code == 2 and complaint in result.err


@pytest.mark.parametrize(
    ("top", "unit", "more", "other", "complaint"),
    [
        (
            'ruleset = "aetherfall"',
            "rifleman",
            "",
            "kael",
            "'rifleman' is a unit of Ash & Aegis, not of Aetherfall",
        ),
        ("", "kael", "", "rifleman", "'kael' is a unit of Aetherfall, not of Ash & Aegis"),
        (
            'ruleset = "aetherfall"',
            "kael",
            ", hidden = true",
            "sera",
            "hidden: this means nothing in Aetherfall",
        ),
        ("baseline = 3", "medic", "", "rifleman", "baseline: this means nothing in Ash & Aegis"),
        (
            'ruleset = "aetherfall"\noptions = { spill = "off" }',
            "kael",
            "",
            "sera",
            "'spill' is not an option of Aetherfall",
        ),
    ],
)
def test_the_two_games_never_meet(run, top, unit, more, other, complaint):
    Path("mixed.toml").write_text(SCENARIO.format(top=top, unit=unit, more=more, other=other))
    result = run("check mixed.toml")
    assert result.code == 2 and complaint in result.err
    assert "not of Aetherfall" in run("odds kael rifleman --weapon revolver").err


def test_a_tables_own_rules_change_a_weapon_and_add_a_unit(run):
    Path("house").mkdir()
    Path("house/aetherfall.toml").write_text(
        '[weapons.revolver]\nspeed = 1\n[units.ida]\nname = "Ida"\nskills = { firearms = 1 }\n'
    )
    (odds,) = run("odds ida kael --weapon revolver --range 5 --rules house --json").json
    assert (odds["counts"], odds["tn"]) == (1, 40)
    Path("house/aetherfall.toml").write_text('[weapons.revolver]\ndamage = "lots"\n')
    result = run("odds kael kael --weapon revolver --rules house")
    assert result.code == 2 and "weapons.Revolver.damage" in result.err


def test_the_lab_compares_an_option_and_credits_spells(run):
    rows = run("simulate alley-ambush --games 1 --jobs 1 --compare crit-range=from-one,from-target").rows
    assert any(row.startswith("Force company") for row in rows)
    listed = {
        each["id"]: each["ruleset"]
        for kind in ("scenarios", "units", "options")
        for each in run(f"list {kind} --json").json[0]
    }
    assert {listed[each] for each in ("the-generator", "sera", "crit-range")} == {"aetherfall"}


def test_the_odds_of_a_mend_give_its_healing(run):
    # At 63: 11 Weak, 20 Standard, 20 Strong and 12 Spectacular faces.
    mean = 0.11 * 2.5 + 0.2 * 7 + 0.2 * 13.5 + 0.12 * 22
    (row,) = [each for each in run("odds aldric kael --weapon mend").rows if "healing" in each]
    assert float(row.split()[-1]) == pytest.approx(mean, abs=0.0051)
